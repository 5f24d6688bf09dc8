// The queue as the site last told it, shared by whatever on the page shows it.

import { request } from "../site/api.js";

const BEATS_WHILE = { offered: 1, accepted: 1, waiting: 2 }; // between two questions to the site
const BEATS_WHILE_LOOKING = 5;

const listeners = [];
let state = null;
let sent = 0;
let shown = 0;
let beats = 0;
let polling = false;
let looking = false;

/** The player's live ticket, if there is one. */
export const liveTicket = (queues) => queues?.tickets.find(({ pace }) => pace === "live");

/** Calls `listener(state, asked)` with every answer; `asked` if the player's own act brought it. */
export function follow(listener) {
  listeners.push(listener);
  if (state) listener(state, false);
}

/** Keeps the counts fresh even with no ticket, while the page is visible. */
export function keepLooking() {
  looking = true;
}

/** Calls a route under /queue for the player. Throws an ApiError if it is refused. */
export const act = (method, path, body) => ask(method, path, body, true);

async function ask(method, path, body, asked) {
  const number = ++sent;
  const answer = await request(method, `/queue${path}`, body);
  if (number < shown) return; // overtaken by a later answer
  [state, shown] = [answer, number];
  for (const listener of listeners) listener(state, asked);
}

async function poll() {
  if (polling) return;
  polling = true;
  beats = 0;
  try {
    await (liveTicket(state) ? ask("POST", "/heartbeat", {}, false) : ask("GET", "", undefined, false));
  } catch (error) {
    if (error.code === "unauthenticated") state = null; // signed out in another tab
    else if (!error.code) throw error; // any other refusal is tried again at the next beat
  } finally {
    polling = false;
  }
}

function beatsBetweenPolls() {
  const idle = state === null || (looking && !document.hidden) ? BEATS_WHILE_LOOKING : Infinity;
  return BEATS_WHILE[liveTicket(state)?.status] ?? idle;
}

new Worker(new URL("metronome.js", import.meta.url), { type: "module" }).onmessage = () => {
  if (++beats >= beatsBetweenPolls()) poll();
};
poll().then(() => liveTicket(state) && poll()); // someone who only ever clicks on is still there
