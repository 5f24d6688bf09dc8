// What stood out in a match: the longest dispute, the biggest swing and the deepest comeback.

import { fill } from "../../site/text.js";
import { battlesOf, sheds } from "./state.js";

/** @import { Story } from "../types.js" */
/** @import { State } from "./types.js" */

const SWING_BATTLES = 10;

/** @param {State} state @param {string[]} names @returns {Story} */
export function storyOf(state, names) {
  const battles = [...battlesOf(state)].reverse();
  const counts = [state.dealt ?? [], ...battles.map((battle) => battle.counts)];
  const lines = [longestDispute(battles), biggestSwing(counts, names), deepestComeback(state, counts, names)];
  return { lines: lines.flatMap((line) => line || []) };
}

/**
 * Gives the first of the items that measures most.
 * @template T
 * @param {T[]} items
 * @param {(item: T) => number} measure
 */
const most = (items, measure) => items.reduce((best, each) => (measure(each) > measure(best) ? each : best), items[0]);

/** @param {NonNullable<State["last"]>[]} battles */
function longestDispute(battles) {
  /** @param {(typeof battles)[number]} battle */
  const rounds = ({ table, laid }) => Math.max(...laid.map((_, seat) => table.filter((lay) => lay.seat === seat).length)) - 1;
  const longest = most(battles, (battle) => rounds(battle) + battle.laid.flat().length / 100);
  if (!longest || !rounds(longest)) return null;
  const count = longest.laid.flat().length;
  const template = ngettext(
    "The longest dispute, in battle %(number)s, was over %(count)s card.",
    "The longest dispute, in battle %(number)s, was over %(count)s cards.",
    count,
  );
  return fill(template, { number: longest.number, count });
}

/** @param {number[][]} counts By battle, then by seat. @param {string[]} names */
function biggestSwing(counts, names) {
  const swings = counts.flatMap((before, number) =>
    counts.slice(number + 1, number + 1 + SWING_BATTLES).flatMap((after, step) =>
      after.map((count, seat) => ({ seat, from: before[seat], to: count, first: number + 1, last: number + 1 + step })),
    ),
  );
  const swing = most(swings.filter(({ first, last }) => first < last), ({ from, to }) => to - from);
  if (!swing) return null;
  const template = gettext("The biggest swing: in battles %(first)s to %(last)s, %(name)s went from %(from)s cards to %(to)s.");
  return fill(template, { ...swing, name: names[swing.seat] });
}

/** @param {State} state @param {number[][]} counts @param {string[]} names */
function deepestComeback(state, counts, names) {
  const seat = state.places?.indexOf(1) ?? -1;
  if (seat < 0 || state.places?.lastIndexOf(1) !== seat) return null;
  const sign = sheds(state) ? 1 : -1;
  const count = most(counts, (each) => sign * each[seat])[seat];
  const fell = sheds(state) ? count >= 1.5 * counts[0][seat] : 3 * count <= counts[0][seat]; // as the ladder counts one
  if (!fell || count === state.counts[seat]) return null;
  const template = ngettext(
    "The deepest comeback: %(name)s won after holding %(count)s card.",
    "The deepest comeback: %(name)s won after holding %(count)s cards.",
    count,
  );
  return fill(template, { name: names[seat], count });
}
