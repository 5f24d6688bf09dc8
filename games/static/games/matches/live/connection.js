// The socket of a match, which mends itself and carries on from the last event that it got.
// It tells the site whether anyone is looking, and how much they have seen: the site writes to a
// player who is not, and later plays back what they missed.

import { byId } from "../../site/dom.js";
import { preference } from "../../site/preference.js";

/** @import { Line } from "../../site/answers.js" */
/** @import { Heartbeat, LoggedEvent, Move, Refusal, TableMessage, View } from "../types.js" */

const SILENCE_MS = 13000; // more than two heartbeats
const ANSWER_MS = 6000;
const BANNER_DELAY_MS = 1200; // a connection that mends sooner is not worth a word
const RETRY_MS = { first: 300, longest: 4000, throttled: 12000 };
const THROTTLED = 4429;
// Signed out, no such match, and a site restored from a backup: only a fresh page can tell.
const START_AFRESH = [4401, 4404, 4409];

/**
 * @typedef {object} Listeners
 * @property {(events: LoggedEvent[], view: View) => void} update
 * @property {(error: Refusal) => void} refusal
 * @property {(heartbeat: Heartbeat) => void} heartbeat
 * @property {(line: Line) => void} [chat]
 * @property {() => void} [chatChanged]
 * @property {() => void} [claimsChanged]
 * @property {() => void} [screenIsOn]
 * @property {(wasCutOff: boolean) => void} [connected]
 */

/**
 * Asks for the events after `seq`, and tells the server how many the player has been `shown`.
 * @param {string} matchId
 * @param {number} seq
 * @param {{ seq: number }} shown
 * @param {Listeners} on
 * @param {"covered" | "screen"} [sight] A page is sent no hand while its player has companions.
 */
export function connect(matchId, seq, shown, on, sight = "covered") {
  /** @type {WebSocket | null} */
  let socket = null;
  let greeted = false; // this socket has brought a view
  let [failures, isClosed] = [0, false];
  let reported = 0; // the last `shown.seq` that this socket has told
  let timer = 0; // the watchdog while there is a socket, and the next try while there is none
  let banner = 0;
  const isWatching = watchAttention(() => send({ watching: isWatching() }));

  function open() {
    if (isClosed) return;
    const query = `after=${seq}&pieces=1&${sight}=1&shown=${shown.seq}`;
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
      clearTimeout(banner);
      byId("offline").hidden = true;
      on.connected?.(banner > 0);
      banner = 0;
    };
    wait(drop, SILENCE_MS);
  }

  /** @param {TableMessage} message */
  function receive({ events = [], view, error, heartbeat, chat, ...news }) {
    if (view && view.seq < seq) return location.reload(); // restored while this page was cut off
    if (view) {
      seq = events.at(-1)?.seq ?? seq;
      on.update(events, view);
    }
    if (error) on.refusal(error);
    if (heartbeat) on.heartbeat(heartbeat);
    if (chat) on.chat?.(chat);
    if (news.chat_removed || news.chat_changed) on.chatChanged?.();
    if (news.claims_changed) on.claimsChanged?.();
    if (news.screen) on.screenIsOn?.();
  }

  /** @param {number} [code] */
  function drop(code) {
    if (!socket) return;
    socket.onclose = socket.onmessage = null;
    socket.close();
    [socket, greeted] = [null, false];
    if (isClosed) return;
    banner ||= setTimeout(() => (byId("offline").hidden = false), BANNER_DELAY_MS);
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

    close() {
      isClosed = true;
      drop();
    },

    /**
     * Until the socket is greeted a move goes nowhere: send it again once `connected`.
     * @param {Move & { seq: number }} move
     */
    sendMove(move) {
      if (!greeted) return;
      send(move);
      wait(drop, ANSWER_MS);
    },
  };
}

/** @typedef {ReturnType<typeof trackShown>} Shown */

const UNTOUCHED_MS = 2 * 60 * 1000;
const SIGNS_OF_LIFE = ["pointerdown", "pointermove", "keydown", "wheel", "focus"];
const REPORT_EVERY_MS = 2000;

/**
 * Calls `changed()` whenever the answer of the function that it returns has changed.
 * @param {() => void} changed
 */
function watchAttention(changed) {
  let watching = !document.hidden;
  let timer = 0;

  /** @param {boolean} now */
  function set(now) {
    if (now === watching) return;
    watching = now;
    changed();
  }

  function notice() {
    clearTimeout(timer);
    timer = setTimeout(set, UNTOUCHED_MS, false);
    set(!document.hidden);
  }

  for (const type of SIGNS_OF_LIFE) addEventListener(type, notice, { passive: true });
  document.addEventListener("visibilitychange", notice);
  notice();
  return () => watching;
}

/**
 * Tracks how far the player has been shown the match. An event that has only arrived is not yet seen.
 * `seenSeq` is what the server knew as it wrote the page, and `report()` tells it more.
 * @param {string} matchId
 * @param {number | null} seenSeq
 * @param {() => void} report
 */
export function trackShown(matchId, seenSeq, report) {
  // A reload asks for the new page before the old one has said its last word.
  const inThisTab = preference(`shown-${matchId}`, 0, "sessionStorage");
  let seq = Math.max(seenSeq ?? 0, inThisTab.get());
  let timer = 0;

  function reportNow() {
    if (!timer) return;
    clearTimeout(timer);
    timer = 0;
    report();
  }

  addEventListener("pagehide", reportNow);
  document.addEventListener("visibilitychange", reportNow);

  return {
    get seq() {
      return seq;
    },
    /** @param {number} latest */
    reach(latest) {
      if (document.hidden || latest <= seq) return;
      inThisTab.set((seq = latest));
      timer ||= setTimeout(reportNow, REPORT_EVERY_MS);
    },
  };
}
