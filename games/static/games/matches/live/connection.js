// The socket of a match, which mends itself and carries on from the last event that it got.

import { watchAttention } from "./attention.js";

/** @import { Line } from "../../site/answers.js" */
/** @import { Heartbeat, LoggedEvent, Move, Refusal, TableMessage, View } from "../types.js" */
/** @import { Shown } from "./attention.js" */

const SILENCE_MS = 13000; // more than two heartbeats
const ANSWER_MS = 6000;
const RETRY_MS = { first: 300, longest: 4000, throttled: 12000 };
const THROTTLED = 4429;
// Signed out, no such match, and a site restored from a backup: only a fresh page can tell.
const START_AFRESH = [4401, 4404, 4409];

/**
 * @typedef {object} Listeners
 * @property {(events: LoggedEvent[], view: View) => void} update
 * @property {(error: Refusal) => void} refusal
 * @property {(heartbeat: Heartbeat) => void} heartbeat
 * @property {(line: Line) => void} chat
 * @property {() => void} chatChanged
 * @property {(connected: boolean) => void} status
 */

/**
 * Asks for the events after `seq`, and tells the server how many the player has been `shown`.
 * @param {string} matchId
 * @param {number} seq
 * @param {Shown} shown
 * @param {Listeners} on
 */
export function connect(matchId, seq, shown, on) {
  /** @type {WebSocket | null} */
  let socket = null;
  let greeted = false; // this socket has brought a view
  let failures = 0;
  let reported = 0; // the last `shown.seq` that this socket has told
  let timer = 0; // the watchdog while there is a socket, and the next try while there is none
  const isWatching = watchAttention(() => send({ watching: isWatching() }));

  function open() {
    const query = `after=${seq}&pieces=1&shown=${shown.seq}`;
    const address = new URL(`/ws/v1/matches/${matchId}?${query}`, location.href);
    address.protocol = location.protocol === "https:" ? "wss:" : "ws:";
    reported = shown.seq;
    /** @type {LoggedEvent[][]} */
    let pieces = []; // of a long log, ahead of the view that ends it
    socket = new WebSocket(address);
    socket.onclose = ({ code }) => (START_AFRESH.includes(code) ? location.reload() : drop(code));
    socket.onmessage = ({ data }) => {
      /** @type {TableMessage} */
      const message = JSON.parse(data);
      wait(drop, SILENCE_MS);
      if (message.view) [message.events, pieces] = [[...pieces.flat(), ...(message.events ?? [])], []];
      else if (message.events) pieces.push(message.events);
      receive(message);
      if (greeted || !message.view) return;
      [greeted, failures] = [true, 0];
      if (!isWatching()) send({ watching: false });
      reportShown();
      on.status(true);
    };
    wait(drop, SILENCE_MS);
  }

  /** @param {TableMessage} message */
  function receive({ events = [], view, error, heartbeat, chat, chat_removed, chat_changed }) {
    if (view && view.seq < seq) return location.reload(); // restored while this page was cut off
    if (view) {
      seq = events.at(-1)?.seq ?? seq;
      on.update(events, view);
    }
    if (error) on.refusal(error);
    if (heartbeat) on.heartbeat(heartbeat);
    if (chat) on.chat(chat);
    if (chat_removed || chat_changed) on.chatChanged();
  }

  /** @param {number} [code] */
  function drop(code) {
    if (!socket) return;
    socket.onclose = socket.onmessage = null;
    socket.close();
    [socket, greeted] = [null, false];
    on.status(false);
    const backOff = Math.min(RETRY_MS.first * 2 ** failures++, RETRY_MS.longest);
    // Spread out, so that a restarted site is not met by every page at once.
    wait(open, code === THROTTLED ? RETRY_MS.throttled : backOff * (0.5 + Math.random()));
  }

  /** @param {() => void} action @param {number} milliseconds */
  function wait(action, milliseconds) {
    clearTimeout(timer);
    timer = setTimeout(action, milliseconds);
  }

  function reportShown() {
    if (greeted && shown.seq > reported) send({ shown: (reported = shown.seq) });
  }

  /** @param {object} message */
  function send(message) {
    if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
  }

  addEventListener("offline", () => drop());
  addEventListener("online", () => socket || open());
  document.addEventListener("visibilitychange", () => {
    if (!socket && !document.hidden) open();
  });
  open();

  return {
    reportShown,

    /**
     * Until the socket is greeted a move goes nowhere: send it again on `status(true)`.
     * @param {Move & { seq: number }} move
     */
    sendMove(move) {
      if (!greeted) return;
      send(move);
      wait(drop, ANSWER_MS);
    },
  };
}
