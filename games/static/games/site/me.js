// The player's own socket, shared by whatever on the page shows turns, notices or the queue.

const QUIET_MS = 25000; // then the line is asked whether it is alive
const ANSWER_MS = 8000;
const RETRY_MS = { first: 500, longest: 15000 };
const SIGNED_OUT = 4401;

const { signedIn } = document.documentElement.dataset;
const followsLobby = document.querySelector("[data-follows-lobby]") !== null;
const listeners = [];
let [socket, state, failures, timer] = [null, null, 0, null];

/** Calls `listener(state, before)` with every message. `before` is null on a new connection. */
export function followMe(listener) {
  listeners.push(listener);
  if (state) listener(state, null);
}

function open() {
  if (socket || !(signedIn === "" || followsLobby)) return;
  const address = new URL(`/ws/v1/me${followsLobby ? "?follow=lobby" : ""}`, location);
  address.protocol = location.protocol === "https:" ? "wss:" : "ws:";
  let before = null;
  socket = new WebSocket(address);
  socket.onclose = ({ code }) => (code === SIGNED_OUT ? close() : drop());
  socket.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    if (message.error) return;
    [state, failures] = [message, 0];
    wait(check, QUIET_MS);
    for (const listener of listeners) listener(state, before);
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
