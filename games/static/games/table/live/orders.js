// The dialog of standing orders. Each game supplies its own fields.

import { put } from "../../site/api.js";
import { byId, setText } from "../../site/dom.js";
import { confirmIn } from "./confirm.js";

export function createOrdersDialog(match) {
  const [opener, dialog, problem] = ["orders", "orders-dialog", "orders-problem"].map(byId);
  const fields = match.game.createOrders(byId("orders-fields"));

  opener.addEventListener("click", () => {
    fields.show(match.view, match.state);
    setText(problem, "");
    dialog.showModal();
  });
  dialog.addEventListener("submit", async (event) => {
    if (event.submitter?.value !== "save") return;
    event.preventDefault();
    if (match.isOnVacation && !(await confirmIn("vacation-dialog"))) return;
    try {
      await put(`/matches/${match.view.id}/orders`, fields.read());
      dialog.close();
    } catch (error) {
      setText(problem, error.message);
    }
  });

  return {
    draw() {
      opener.hidden = !match.isPlaying || match.view.status !== "playing";
      opener.classList.toggle("is-set", Object.keys(match.view.orders).length > 0);
    },
  };
}
