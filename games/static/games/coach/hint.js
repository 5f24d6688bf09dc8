// The hint button of a table where one person plays against bots.

import { get } from "../site/api.js";
import { html } from "../site/dom.js";
import { hintFor } from "./words.js";

export function mountHint(slot, table) {
  const button = html("button.button", { type: "button", onclick: ask }, gettext("Hint"));
  let asking = false;

  const allowed = ({ status, rated, shared_deal, players, seat }) =>
    status === "playing" &&
    !rated &&
    !shared_deal &&
    players.every((player, each) => (each === seat ? !player.left : player.bot));
  const useful = () => !asking && table.view.legal.length > 0;

  function draw() {
    slot.hidden = !allowed(table.view);
    // Not `disabled`, which would throw the keyboard's focus off the button.
    button.ariaDisabled = !useful();
  }

  async function ask() {
    if (!useful()) return;
    asking = true;
    draw();
    try {
      const { seq, move } = await get(`/matches/${table.view.id}/hint`);
      if (isStillOpen(seq, move)) {
        table.select(move.cards ?? []);
        table.say(hintFor(move));
      }
    } catch (error) {
      table.say(error.message);
    } finally {
      asking = false;
      draw();
    }
  }

  // The other half of an exchange moves the seq on without ending this turn.
  const isStillOpen = (seq, { type }) =>
    seq === table.view.seq || (type === "give" && table.view.legal[0]?.type === "give");

  slot.append(button);
  table.onChange(draw);
  draw();
}
