/** @import { GameEvent } from "../types.js" */

export { createBoard, isInterval, isNotable, pause } from "./board.js";
export { createControls } from "./controls.js";
export { createOrders } from "./orders.js";
export { createSheet } from "./sheet.js";
export { advance, foresee, start } from "./state.js";
export { describe, sumUp } from "./words.js";

/** @param {GameEvent} event */
export const isMove = ({ type }) => type === "flip";

export const onlyMove = { type: "flip" };

/** @param {GameEvent} event */
export const soundOf = ({ type }) => (type === "dispute" ? "dispute" : null);
