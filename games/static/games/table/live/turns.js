// The player's other matches: the count in the header, and the way to the next one.

import { get } from "../../site/api.js";
import { byId, setText } from "../../site/dom.js";

export function createOtherTurns(match, { ownTurnAtLoad }) {
  const header = byId("turns-waiting");
  const next = byId("next-match");
  if (!header) return { draw() {}, refresh() {} };
  const count = header.querySelector("b");
  let others = Math.max(0, Number(count.textContent) - Number(ownTurnAtLoad));

  header.search = `?after=${match.view.id}`;

  function draw() {
    // A live table says whose turn it is itself, and would only make the header blink.
    const all = others + Number(match.correspondence && match.isOwnTurn);
    header.firstChild.data = `${all > others ? gettext("Your turn") : gettext("Next match")} `;
    setText(count, String(all));
    // Nor does it lure away a player whose clock is about to run.
    const pinned = !match.correspondence && match.view.turn_seconds !== null;
    header.hidden = all === 0 || (pinned && match.isPlaying && !match.isOver);
    next.hidden = !(match.correspondence && match.view.seat !== null && others && !match.isOwnTurn);
  }

  async function refresh() {
    const answer = await get("/me/turns").catch(() => null); // the old count will do
    if (answer) others = answer.matches.filter(({ id }) => id !== match.view.id).length;
    draw();
  }

  // The header was counted a moment after the view was taken, and may have this match in it.
  if (others) refresh();

  return { draw, refresh };
}
