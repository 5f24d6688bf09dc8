// "Nudge": a ready line for any chat app, and one notice to whoever is to move.

import { post } from "../../site/api.js";
import { byId } from "../../site/dom.js";
import { fill, listOf } from "../../site/text.js";
import { secondsUntil } from "./clock.js";

/** @import { Match } from "./match.js" */

const IDLE_SECONDS = 120; // at a table with no clock, where people may well be playing live

/** @param {Match} match @param {(text: string, refused?: boolean, detail?: string) => void} say */
export function createNudge(match, say) {
  const button = byId("nudge");

  function waitedFor() {
    const { to_act: toAct, held, players, turn_seconds: clock, paused_until: paused } = match.view;
    if (!match.isPlaying || !match.isCaughtUp || paused || toAct.some((seat) => held.includes(seat))) return [];
    /** @param {string | null} since */
    const isLong = (since) => match.correspondence || (!clock && since !== null && -secondsUntil(since) > IDLE_SECONDS);
    return toAct.map((seat) => players[seat]).filter((each) => !each.bot && !each.left && isLong(each.waiting_since));
  }

  button.addEventListener("click", async () => {
    const text = fill(gettext("%(names)s, it is your turn!"), { names: listOf(waitedFor().map(({ name }) => name)) });
    const url = byId("table").dataset.link;
    post(`/matches/${match.view.id}/nudge`).catch(() => {}); // the line is worth sending all the same
    if (navigator.share) return navigator.share({ text, url }).catch(() => {});
    const copied = await navigator.clipboard?.writeText(`${text} ${url}`).then(() => true, () => false);
    say(copied ? gettext("Nudged. This line is copied, for your chat:") : gettext("Nudged. Here is a line for your chat:"), false, `${text} ${url}`);
  });

  return { draw: () => (button.hidden = !waitedFor().length) };
}
