// The dialog of standing orders. Each game supplies its own fields.

import { asApiError } from "../../site/api.js";
import { byId, setText } from "../../site/dom.js";

/** @import { Controls } from "../types.js" */
/** @import { Match } from "./match.js" */

/** @param {Match} match @param {Controls | null} controls */
export function createOrdersDialog(match, controls) {
  const [opener, problem] = [byId("orders"), byId("orders-problem")];
  const dialog = byId("orders-dialog", HTMLDialogElement);
  const fields = match.game.createOrders(byId("orders-fields"));

  opener.addEventListener("click", () => {
    fields.show(match.view, match.state);
    setText(problem, "");
    dialog.showModal();
  });
  dialog.addEventListener("submit", async (event) => {
    const action = event.submitter?.getAttribute("value");
    if (action === "plan") {
      event.preventDefault();
      dialog.close();
      return controls?.openPlan?.();
    }
    if (action !== "save") return;
    event.preventDefault();
    try {
      if (await match.giveOrders(fields.read(match.view))) dialog.close();
    } catch (error) {
      setText(problem, asApiError(error).message);
    }
  });

  return {
    draw() {
      opener.hidden = !match.isPlaying || match.isShared || match.view.status !== "playing";
      opener.classList.toggle("is-set", Object.keys(match.view.orders).length > 0);
    },
  };
}
