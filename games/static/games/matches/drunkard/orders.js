import { html } from "../../site/dom.js";
import { choice, choose, chosenIn } from "../../site/fields.js";

/** @import { OrderFields } from "../types.js" */
/** @import { DrunkardView, State } from "./types.js" */

const USUAL_BATTLES = 25;
const MOST_BATTLES = 5000;

/** @param {HTMLElement} element @returns {OrderFields<State, DrunkardView>} */
export function createOrders(element) {
  const battles = html("input", {
    type: "number",
    min: 1,
    max: MOST_BATTLES,
    required: "",
    "aria-label": gettext("Number of battles"),
  });
  const flip = html(
    "fieldset",
    html("legend", gettext("Flip for me, even when I am away")),
    choice("flip", "", gettext("No, I flip myself")),
    choice("flip", "battles", gettext("For this many battles"), battles),
    choice("flip", "dispute", gettext("Until the next dispute")),
    choice("flip", "end", gettext("To the end of the match")),
  );
  element.append(flip, html("p.helptext", gettext("Nobody else sees your plan.")));

  return {
    show({ orders }) {
      battles.valueAsNumber = orders.battles ?? USUAL_BATTLES;
      choose(flip, orders.flip ?? "");
    },

    read() {
      const kind = chosenIn(flip);
      if (kind === "battles") return { flip: kind, battles: battles.valueAsNumber };
      return kind ? { flip: kind } : {};
    },
  };
}
