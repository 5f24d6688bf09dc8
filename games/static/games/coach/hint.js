// The hint button of a table where one person plays against bots.

import { cardsName, setName } from "../matches/president/words.js";
import { asApiError, get } from "../site/api.js";
import { html } from "../site/dom.js";
import { fill } from "../site/text.js";

/** @import { Move, View } from "../matches/types.js" */
/** @import { Hint } from "../site/answers.js" */

/** @typedef {{ readonly view: View, select(cards: string[]): void, say(text: string, refused?: boolean, detail?: string): void }} HintTable */

/** @param {HTMLElement} slot @param {HintTable} table */
export function mountHint(slot, table) {
  const button = html("button.button", { type: "button", onclick: ask }, gettext("Hint"));
  let asking = false;

  const useful = () => !asking && table.view.legal.length > 0;

  function draw() {
    slot.hidden = !table.view.against_bots;
    // Not `disabled`, which would throw the keyboard's focus off the button.
    button.ariaDisabled = String(!useful());
  }

  async function ask() {
    if (!useful()) return;
    asking = true;
    draw();
    try {
      /** @type {Hint} */
      const { seq, move, reason } = await get(`/matches/${table.view.id}/hint`);
      if (isStillOpen(seq, move)) {
        table.select(move.cards ?? []);
        table.say(`${hintFor(move)}.`, false, reason);
      }
    } catch (error) {
      table.say(asApiError(error).message);
    } finally {
      asking = false;
      draw();
    }
  }

  // The other half of an exchange moves the seq on without ending this turn.
  /** @param {number} seq @param {Move} move */
  const isStillOpen = (seq, { type }) =>
    seq === table.view.seq || (type === "give" && table.view.legal[0]?.type === "give");

  slot.append(button);
  return { draw };
}

/** @param {Move} move */
function hintFor({ type, cards = [] }) {
  if (type === "pass") return gettext("The hard bot would pass");
  if (type === "give") {
    return fill(gettext("The hard bot would give back %(cards)s"), { cards: cardsName(cards) });
  }
  return fill(gettext("The hard bot would play %(cards)s"), { cards: setName(cards) });
}
