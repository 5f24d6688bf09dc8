import { inExchange, summary } from "./state.js";

const BEFORE = { play: 420, pass: 320, give: 500, tribute: 700, trick: 650, score: 900 };
const TO_READ_MS = 2400;

/** How long, in milliseconds, `state` should be seen before `event` changes it. */
export function pause(state, { type }) {
  const isTurn = type === "play" || type === "pass";
  return isTurn && (inExchange(state) || explainsARule(state)) ? TO_READ_MS : (BEFORE[type] ?? 0);
}

/** Whether the felt has just begun to say why a seat lost its turn, or a trick ended at once. */
function explainsARule({ skip, trick, tricks }) {
  const ended = trick.length ? undefined : tricks.at(-1);
  const lastTurn = (ended?.turns ?? trick).at(-1);
  return Boolean((skip && lastTurn?.cards) || ended?.event?.cut || ended?.event?.top_card);
}

/** Whether `state` is there to be read, so that the reader says when to go on. */
export const isInterval = (state, { type }) =>
  type === "play" ? inExchange(state) : ["deal", "end"].includes(type) && Boolean(summary(state));

/** Whether an event belongs in a short account of the match. */
export const isNotable = () => true;
