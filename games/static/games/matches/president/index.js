/** @import { GameEvent } from "../types.js" */
/** @import { PresidentEvent } from "./types.js" */

export { createBoard, isInterval, isNotable, pause } from "./board.js";
export { createControls } from "./controls.js";
export { createSheet } from "./sheet.js";
export { advance, foresee, start } from "./state.js";
export { describe } from "./words.js";

/** @param {GameEvent} event */
export const isMove = ({ type }) => ["play", "pass", "give"].includes(type);

export const forcedOrders = { pass_when_stuck: true };

/** @param {PresidentEvent} event */
export function soundOf(event) {
  if (event.type === "trick") return event.cut || event.top_card ? "cut" : null;
  return event.type === "skip" ? "skip" : null;
}
