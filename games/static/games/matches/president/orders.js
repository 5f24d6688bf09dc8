import { html } from "../../site/dom.js";
import { choice, choose, chosenIn } from "../../site/fields.js";
import { capitalised } from "../../site/text.js";
import { ranksInPack } from "./cards.js";
import { RANKS_KEPT_BACK } from "./plan.js";
import { rankName } from "./words.js";

/** @import { OrderFields } from "../types.js" */
/** @import { PresidentView, State } from "./types.js" */

/** @param {HTMLElement} element @returns {OrderFields<State, PresidentView>} */
export function createOrders(element) {
  const stuck = html("input", { type: "checkbox" });
  const upTo = html("select", { "aria-label": gettext("The highest rank to answer with") });
  const trick = html(
    "fieldset",
    html("legend", gettext("In this trick")),
    choice("trick", "", gettext("I choose each move")),
    choice("trick", "pass", gettext("Pass for the rest of it")),
    choice(
      "trick",
      "answer",
      gettext("Answer with my lowest set up to this rank, else pass"),
      upTo,
    ),
  );
  const note = gettext(
    "Nobody else sees your orders. An instant pass shows that some order was set, but never which, so it does not prove a weak hand.",
  );
  element.append(
    html("div", html("button.button", { value: "plan" }, gettext("Plan the rest of this hand"))),
    html("label.check", stuck, gettext("Pass whenever I cannot play")),
    trick,
    html("p.helptext", note),
  );

  // The trick on show as the dialog opened: once that is over, the server drops an order for it.
  let trickNumber = 0;

  return {
    show({ orders }, state) {
      trickNumber = state.trickNumber;
      const ranks = ranksInPack(state);
      /** @param {number} rank */
      const option = (rank) =>
        html("option", { value: rank }, `${capitalised(rankName(rank))} (${rank})`);
      upTo.replaceChildren(...ranks.map(option));
      upTo.value = String(orders.up_to ?? ranks.at(-1 - RANKS_KEPT_BACK));
      stuck.checked = Boolean(orders.pass_when_stuck);
      choose(trick, orders.trick ?? "");
    },

    /** Orders are replaced as a whole, so the plan goes back with them. */
    read({ orders, hand_number: handNumber }) {
      const kind = chosenIn(trick) || null;
      const limit = kind === "answer" ? Number(upTo.value) : null;
      return {
        ...orders,
        pass_when_stuck: stuck.checked,
        trick: kind,
        up_to: limit,
        trick_number: trickNumber,
        hand_number: handNumber,
      };
    },
  };
}
