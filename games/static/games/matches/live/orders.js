// The dialog of standing orders. Each game supplies its own fields.

import { byId, setText } from "../../site/dom.js";

export function createOrdersDialog(match, controls) {
  const [opener, dialog, problem] = ["orders", "orders-dialog", "orders-problem"].map(byId);
  const fields = match.game.createOrders(byId("orders-fields"));

  opener.addEventListener("click", () => {
    fields.show(match.view, match.state);
    setText(problem, "");
    dialog.showModal();
  });
  dialog.addEventListener("submit", async (event) => {
    if (event.submitter?.value === "plan") {
      event.preventDefault();
      dialog.close();
      return controls.openPlan();
    }
    if (event.submitter?.value !== "save") return;
    event.preventDefault();
    try {
      if (await match.giveOrders(fields.read(match.view))) dialog.close();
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
