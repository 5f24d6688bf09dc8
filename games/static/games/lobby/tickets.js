// The queue as the site last told it, shared by whatever on the page shows it.

import { request } from "../site/api.js";
import { followMe } from "../site/me.js";

const listeners = [];
let state = null;
let sent = 0;
let shown = 0;
let acting = 0;

/** The player's live ticket, if there is one. */
export const liveTicket = (queues) => queues?.tickets.find(({ pace }) => pace === "live");

/** Calls `listener(state, asked)` with every answer; `asked` if the player's own act brought it. */
export function follow(listener) {
  listeners.push(listener);
  if (state) listener(state, false);
}

/** Calls a route under /queue for the player. Throws an ApiError if it is refused. */
export function act(method, path, body) {
  acting++;
  return ask(method, path, body).finally(() => acting--);
}

async function ask(method, path, body) {
  const [number, asked] = [++sent, acting > 0];
  const answer = await request(method, `/queue${path}`, body);
  if (number < shown) return; // overtaken by a later answer
  [state, shown] = [answer, number];
  for (const listener of listeners) listener(state, asked);
}

// The socket keeps the ticket alive, and says when there is anything new to ask for.
followMe((me, before) => {
  if (before && me.ticket === before.ticket && me.lobby === before.lobby) return;
  ask("GET", "").catch(() => {}); // the next change asks again
});
