import { showHalfLoaded } from "../site/half-loaded.js";

// Each game is a folder with an index.js and a board.css, and one line here.
const GAMES = {
  drunkard: () => import("./drunkard/index.js"),
  president: () => import("./president/index.js"),
};

const MOVES = new Set(["play", "pass", "give", "flip"]);

export const isMove = (event) => MOVES.has(event.type);

/** The renderer of a game, once its code and its styles have arrived. */
export async function loadGame(name) {
  const code = GAMES[name]();
  code.catch(showHalfLoaded);
  const [game] = await Promise.all([code, loadStyles(`./${name}/board.css`)]);
  return game;
}

/** Who is to act before `events[index]`. Events do not say so, but the next move shows it. */
export function nextToAct(events, index) {
  const next = events[index];
  return next && isMove(next) ? [next.seat] : [];
}

function loadStyles(path) {
  const href = new URL(path, import.meta.url).href;
  return new Promise((resolve, reject) => {
    const link = document.createElement("link");
    Object.assign(link, { rel: "stylesheet", href, onload: resolve, onerror: reject });
    document.head.append(link);
  });
}
