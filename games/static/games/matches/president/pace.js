import { inExchange, summary } from "./state.js";

/** @import { GameEvent } from "../types.js" */
/** @import { State } from "./types.js" */

/** @type {Record<string, number>} */
const BEFORE = { play: 420, pass: 320, give: 500, tribute: 700, trick: 650, score: 900 };
const TO_READ_MS = 2400;

/** @param {State} state @param {GameEvent} event */
export function pause(state, { type }) {
  const isTurn = type === "play" || type === "pass";
  return isTurn && (inExchange(state) || explainsARule(state)) ? TO_READ_MS : (BEFORE[type] ?? 0);
}

/**
 * Says whether the felt has just begun to tell why a seat lost its turn, or a trick ended at once.
 * @param {State} state
 */
function explainsARule({ skip, trick, tricks }) {
  const ended = trick.length ? undefined : tricks.at(-1);
  const lastTurn = (ended?.turns ?? trick).at(-1);
  return Boolean((skip && lastTurn?.type === "play") || ended?.event?.cut || ended?.event?.top_card);
}

/** @param {State} state @param {GameEvent} event */
export const isInterval = (state, { type }) =>
  type === "play" ? inExchange(state) : ["deal", "end"].includes(type) && Boolean(summary(state));

/** Every event of President belongs in a short account of the match. */
export const isNotable = () => true;
