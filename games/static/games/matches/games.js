// A game is the folder of its name: index.js and board.css, and replay.js for the replay page.

import { loadStyles } from "../site/dom.js";
import { showHalfLoaded } from "../site/half-loaded.js";

/** @import { Game, GameEvent, ReplayGuide } from "./types.js" */

/**
 * Resolves to a game once its code and its styles have arrived.
 * @param {string} name
 */
export async function loadGame(name) {
  const styles = new URL(`./${name}/board.css`, import.meta.url);
  /** @type {Promise<Game>} */
  const code = load(`./${name}/index.js`);
  await Promise.all([code, loadStyles(styles)]);
  return code;
}

/**
 * Loads the jumps and the chart by which one finds one's way round a replay of this game.
 * @param {string} name
 * @returns {Promise<ReplayGuide>}
 */
export const loadReplayGuide = (name) => load(`./${name}/replay.js`);

/**
 * Says who is to act before `event`. Events do not say so, but the next move shows it.
 * @param {Pick<Game, "isMove">} game
 * @param {GameEvent | undefined} event
 */
export const toActBefore = (game, event) => (event?.seat !== undefined && game.isMove(event) ? [event.seat] : []);

/**
 * @template T
 * @param {string} path
 * @returns {Promise<T>}
 */
function load(path) {
  const code = import(path);
  code.catch(showHalfLoaded);
  return code;
}
