// The story of a match on the result screen, from the player's own review.

import { tryToGet } from "../site/api.js";
import { fill } from "../site/text.js";
import { change, isFine, moveName, percent, totalsOf } from "./words.js";

/** @import { Story } from "../matches/types.js" */
/** @import { Review } from "../site/answers.js" */

const POLL_MS = 1500;
const PATIENCE = { unasked: 3, working: 60, failed: 0, done: 0 }; // polls

/**
 * Tells the story once the review is done, if it is done soon.
 * @param {string} matchId
 * @param {boolean} won
 * @param {(story: Story | undefined) => void} tell
 */
export async function awaitStory(matchId, won, tell, polls = 0) {
  /** @type {Review | null} */
  const review = await tryToGet(`/matches/${matchId}/review`);
  if (review?.status === "done") return tell(storyOf(review, won));
  if (polls >= PATIENCE[review?.status ?? "unasked"]) return tell(undefined);
  if (review?.status === "working") tell({ lines: [gettext("The coach is going over the match…")] });
  setTimeout(awaitStory, POLL_MS, matchId, won, tell, polls + 1);
}

/** @param {Review} review @param {boolean} won @returns {Story} */
function storyOf(review, won) {
  const moments = [...review.deals, ...review.decisions]
    .flatMap((each) => (each.chance === null ? [] : { ...each, chance: each.chance }))
    .sort((one, other) => one.seq - other.seq);
  const chances = [...moments.map(({ chance }) => chance), Number(won)];
  const [best] = review.decisions.filter(isFine).sort((one, other) => Number(other.gain) - Number(one.gain));
  const { luck, lost } = totalsOf(review);
  const lines = [
    moments.length > 1 && turningPoint(moments, chances),
    best &&
      fill(gettext("Your best move, in hand %(number)s: %(move)s."), { number: best.hand_number, move: moveName(best.move) }),
    fill(gettext("Luck of the deals: %(luck)s points. Mistakes: %(lost)s."), { luck: change(luck), lost: change(-lost) }),
  ];
  const curve = moments.length > 1 ? { label: gettext("Your chance of winning"), values: chances } : undefined;
  return { curve, lines: lines.flatMap((line) => line || []) };
}

/** @param {(Review["deals"] | Review["decisions"])[number][]} moments @param {number[]} chances */
function turningPoint(moments, chances) {
  const swings = moments.map((_, index) => Math.abs(chances[index + 1] - chances[index]));
  const at = swings.indexOf(Math.max(...swings));
  const [before, next] = [moments[at], moments.at(at + 1)];
  const values = { from: percent(chances[at]), to: percent(chances[at + 1]), number: before.hand_number };
  if (next && "luck" in next) {
    const template = gettext("The turning point: with the end of hand %(number)s and the next deal, your chance went from %(from)s to %(to)s.");
    return fill(template, values);
  }
  return fill(gettext("The turning point: in hand %(number)s your chance went from %(from)s to %(to)s."), values);
}
