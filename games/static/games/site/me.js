// The player's own socket, shared by whatever on the page shows turns, notices or the queue.

/**
 * @typedef {object} Me
 * @property {string[]} matches The matches in which it is the player's turn.
 * @property {number} turns
 * @property {number} unread
 * @property {number | null} latest The id of the newest unread notice.
 * @property {string | null} ticket The status of the player's ticket in a live queue.
 * @property {number} [lobby] It goes up whenever the lobby changes.
 */

const QUIET_MS = 25000; // then the line is asked whether it is alive
const ANSWER_MS = 8000;
const RETRY_MS = { first: 500, longest: 15000 };
const SIGNED_OUT = 4401;

const { signedIn } = document.documentElement.dataset;
const followsLobby = document.querySelector("[data-follows-lobby]") !== null;
/** @type {((me: Me, before: Me | null) => unknown)[]} */
const listeners = [];
/** @type {WebSocket | null} */
let socket = null;
/** @type {Me | null} */
let state = null;
let [failures, timer] = [0, 0];

/**
 * Calls `listener` with every message. `before` is null on a new connection.
 * @param {(me: Me, before: Me | null) => unknown} listener
 */
export function followMe(listener) {
  listeners.push(listener);
  if (state) listener(state, null);
}

function open() {
  if (socket || !(signedIn === "" || followsLobby)) return;
  const address = new URL(`/ws/v1/me${followsLobby ? "?follow=lobby" : ""}`, location.href);
  address.protocol = location.protocol === "https:" ? "wss:" : "ws:";
  /** @type {Me | null} */
  let before = null;
  socket = new WebSocket(address);
  socket.onclose = ({ code }) => (code === SIGNED_OUT ? close() : drop());
  socket.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    if (message.error) return;
    [state, failures] = [message, 0];
    wait(check, QUIET_MS);
    for (const listener of listeners) listener(message, before);
    before = state;
  };
  wait(drop, ANSWER_MS);
}

function check() {
  if (socket?.readyState !== WebSocket.OPEN) return open();
  socket.send("{}");
  wait(drop, ANSWER_MS);
}

function close() {
  clearTimeout(timer);
  if (!socket) return;
  socket.onclose = socket.onmessage = null;
  socket.close();
  socket = null;
}

function drop() {
  close();
  // Spread out, so that a restarted site is not met by every page at once.
  wait(open, Math.min(RETRY_MS.first * 2 ** failures++, RETRY_MS.longest) * (0.5 + Math.random()));
}

/** @param {() => void} action @param {number} milliseconds */
function wait(action, milliseconds) {
  clearTimeout(timer);
  timer = setTimeout(action, milliseconds);
}

// A page that Back brings out of the browser's cache takes up where it was.
addEventListener("pagehide", close);
addEventListener("pageshow", open);
addEventListener("online", check);
document.addEventListener("visibilitychange", () => document.hidden || check());
open();
