// The queue as the site last told it, shared by whatever on the page shows it.

import { request } from "../site/api.js";
import { followMe } from "../site/me.js";

/** @import { Queues } from "../site/answers.js" */

/** @type {((state: Queues, asked: boolean) => void)[]} */
const listeners = [];
/** @type {Queues | null} */
let state = null;
let sent = 0;
let shown = 0;
let acting = 0;

/**
 * Returns the player's live ticket, if there is one.
 * @param {Queues} queues
 */
export const liveTicket = (queues) => queues.tickets.find(({ pace }) => pace === "live");

/**
 * Calls `listener` with every answer. `asked` says that the player's own request brought it.
 * @param {(state: Queues, asked: boolean) => void} listener
 */
export function follow(listener) {
  listeners.push(listener);
  if (state) listener(state, false);
}

/**
 * Calls a route under /queue for the player. Throws an ApiError if it is refused.
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 */
export function act(method, path, body) {
  acting++;
  return ask(method, path, body).finally(() => acting--);
}

/** @param {string} method @param {string} path @param {object} [body] */
async function ask(method, path, body) {
  const [number, asked] = [++sent, acting > 0];
  /** @type {Queues} */
  const answer = await request(method, `/queue${path}`, body);
  if (number < shown) return; // overtaken by a later answer
  [state, shown] = [answer, number];
  for (const listener of listeners) listener(answer, asked);
}

// The socket keeps the ticket alive, and says when there is anything new to ask for.
followMe((me, before) => {
  if (before && me.ticket === before.ticket && me.lobby === before.lobby) return;
  ask("GET", "").catch(() => {}); // the next change asks again
});
