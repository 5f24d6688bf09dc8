// A game is the folder of its name: index.js and board.css, and replay.js for the replay page.

import { loadStyles } from "../site/dom.js";
import { showHalfLoaded } from "../site/half-loaded.js";

/** The renderer of a game, once its code and its styles have arrived. */
export async function loadGame(name) {
  const styles = new URL(`./${name}/board.css`, import.meta.url);
  const [game] = await Promise.all([load(`./${name}/index.js`), loadStyles(styles)]);
  return game;
}

/** The jumps and the chart by which one finds one's way round a replay of this game. */
export const loadReplayGuide = (name) => load(`./${name}/replay.js`);

/** Who is to act before `event`. Events do not say so, but the next move shows it. */
export const toActBefore = (game, event) => (event && game.isMove(event) ? [event.seat] : []);

function load(path) {
  const code = import(path);
  code.catch(showHalfLoaded);
  return code;
}
