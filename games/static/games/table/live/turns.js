// The player's other matches: the count in the header, and the way to the next one.

import { byId, setText } from "../../site/dom.js";
import { followMe } from "../../site/me.js";

export function createOtherTurns(match, { ownTurnAtLoad }) {
  const header = byId("turns-waiting");
  const next = byId("next-match");
  if (!header) return { draw() {} };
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

  followMe((me) => {
    others = me.matches.filter((id) => id !== match.view.id).length;
    draw();
  });

  return { draw };
}
