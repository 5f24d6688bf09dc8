// The "Plan" button. It opens a game's own planner, or a dialog with the game's fields.

import { asApiError } from "../../site/api.js";
import { byId, setText } from "../../site/dom.js";

/** @import { Controls, OrderFields } from "../types.js" */
/** @import { Match } from "./match.js" */

/** @param {Match} match @param {Controls | null} controls */
export function createPlanButton(match, controls) {
  const opener = byId("orders");
  const fields = match.game.createOrders?.(byId("orders-fields"));
  const open = fields ? createDialog(match, fields) : controls?.openPlan;
  opener.addEventListener("click", () => open?.());

  return {
    draw() {
      opener.hidden = !open || !match.isPlaying || match.isShared || match.view.status !== "playing";
      opener.classList.toggle("is-set", Object.keys(match.view.orders).length > 0);
    },
  };
}

/** @param {Match} match @param {OrderFields} fields */
function createDialog(match, fields) {
  const [dialog, problem] = [byId("orders-dialog", HTMLDialogElement), byId("orders-problem")];
  dialog.addEventListener("submit", async (event) => {
    if (event.submitter?.getAttribute("value") !== "save") return;
    event.preventDefault();
    try {
      if (await match.giveOrders(fields.read(match.view))) dialog.close();
    } catch (error) {
      setText(problem, asApiError(error).message);
    }
  });
  return () => {
    fields.show(match.view, match.state);
    setText(problem, "");
    dialog.showModal();
  };
}
