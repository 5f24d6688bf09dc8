import { inExchange, summary } from "./state.js";

const BEFORE = { play: 420, pass: 320, give: 500, tribute: 700, trick: 650, score: 900 };

/** How long, in milliseconds, `state` should be seen before `event` changes it. */
export function pause(state, event) {
  if (event.type === "play" && inExchange(state)) return 1800;
  return BEFORE[event.type] ?? 0;
}

/** Whether `state` is there to be read, so that the reader says when to go on. */
export const isInterval = (state, { type }) =>
  ["deal", "end"].includes(type) && Boolean(summary(state));

/** Whether an event belongs in a short account of the match. */
export const isNotable = () => true;
