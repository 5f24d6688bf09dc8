/** @import { GameEvent } from "../types.js" */
/** @import { State } from "./types.js" */

/** @type {Record<string, number>} */
const BEFORE = { dispute: 400, drop: 400, battle: 450, end: 1200 };

/** @param {State} state @param {GameEvent} event */
export function pause(state, event) {
  if (event.type !== "flip") return BEFORE[event.type] ?? 0;
  if (state.table.length) return state.disputes ? 520 : 260;
  // A dispute has just shown what lay face down, which takes longer to look at.
  return state.last?.table.some((lay) => lay.down) ? 1700 : 750;
}

export const isInterval = () => false;

/** @param {GameEvent} event */
export const isNotable = (event) => event.type !== "flip" || Boolean(event.timeout);
