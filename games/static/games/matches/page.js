// The page of a match: a waiting room until the first deal, and a table from then on.

import { mountChat, watchUnread } from "../chat/chat.js";
import { offerBigScreen, watchForScreen } from "../one_room/big-screen.js";
import { noteCommitment } from "../replays/witness.js";
import { createClaims } from "../series/claims.js";
import { byId, find, html } from "../site/dom.js";
import { loadGame } from "./games.js";
import { setServerTime } from "./live/clock.js";
import { connect, trackShown } from "./live/connection.js";
import { bindNotes, createPanel } from "./live/panel.js";
import { openTable } from "./live/table.js";
import { withLocalNames } from "./words.js";

/** @import { LoggedEvent, Setup, View } from "./types.js" */

const MESSAGE_MS = 8000;

/** @type {Setup} */
const setup = JSON.parse(byId("setup").textContent);
const matchId = setup.view.id;
setServerTime(setup.now);
if (["open", "playing"].includes(setup.view.status)) noteCommitment(matchId, setup.view.commitment);
const cameForSeat = setup.view.seq === 0 || location.hash === "#join";
const room = setup.view.seq === 0 ? (await import("./live/room.js")).openRoom(setup) : null;
const game = await loadGame(setup.view.game);
let { seat } = setup.view;
createPanel();
const chatBox = byId("chat");
const chat = mountChat(chatBox, {
  matchId,
  canWrite: setup.view.may_chat,
  isPrivate: setup.view.private,
  onHeard: watchUnread(matchId, {
    readUpTo: setup.chatRead,
    openedAt: setup.now,
    isSeated: () => seat !== null,
  }),
});
const claimsBox = byId("claims");
const claims = createClaims(claimsBox, setup);
if (room) byId("room-chat").append(chatBox);
if (room) byId("room-claims").append(claimsBox);
offerBigScreen(matchId);
/** @type {ReturnType<typeof openTable> | null} */
let table = null;

const shown = trackShown(matchId, setup.seenSeq, () => connection.reportShown());
const connection = connect(matchId, setup.events.length, shown, {
  update(events, view) {
    ({ seat } = view);
    chat.setCanWrite(view.may_chat);
    claims?.update(withLocalNames(view));
    if (table && whoIsWho(withLocalNames(view)) !== whoIsWho(table.match.view)) location.reload();
    else if (table) table.match.update(events, withLocalNames(view));
    else if (view.seq === 0) room?.update(view);
    else sitDown(events, withLocalNames(view));
  },

  refusal: (error) => table?.match.refused(error),

  heartbeat({ now, present }) {
    setServerTime(now);
    if (!table) return room?.showPresent(present);
    table.match.present = present;
    table.draw(true);
  },

  chat: chat.receive,

  chatChanged: () => chat.refresh(),

  claimsChanged: () => claims?.refresh(),

  screenIsOn: watchForScreen(() => seat !== null),

  connected(wasCutOff) {
    if (wasCutOff) table?.redraw(); // or a complaint about the connection would outlast it
    table?.match.resend();
    chat.refresh();
    claims?.refresh();
  },
});

if (setup.events.length) sitDown(setup.events, withLocalNames(setup.view));
makeMessagesClosable();

/** @param {LoggedEvent[]} events @param {View} view */
function sitDown(events, view) {
  byId("page-chat").append(chatBox);
  byId("requests").after(claimsBox);
  find(byId("page-table"), "[data-for-players]").hidden = view.seat === null;
  room?.close();
  byId("table").classList.toggle("is-solitary", view.players.filter(({ bot, keeper }) => !bot && !keeper).length < 2);
  if (cameForSeat && view.seat === null && view.status === "playing") sayTheTableIsFull();
  if (view.seat !== null) bindNotes(matchId);
  table = openTable({ game, setup, view, shown, sendMove: connection.sendMove });
  // Someone who has seen nothing yet watches the deal, and whatever the bots did meanwhile.
  const justBegun = events.length < 2 * view.seats && !shown.seq;
  const fresh = view.status === "playing" && (room || justBegun);
  if (fresh) table.match.update(events, view);
  else table.resume(events);
}

/**
 * Sums up what the whole page is drawn from. It changes rarely: by a sign-in, a deletion or the
 * staff.
 * @param {View} view
 */
function whoIsWho(view) {
  return JSON.stringify([view.seat, Boolean(view.void), view.players.map(({ name }) => name)]);
}

function sayTheTableIsFull() {
  document.getElementById("sign-in-to-play")?.remove();
  byId("table-full").hidden = false;
}

/** The site's messages lie over the header here, so each can be closed, and mere news goes by itself. */
function makeMessagesClosable() {
  for (const message of document.querySelectorAll(".messages > .notice")) {
    const close = () => message.remove();
    const attributes = { type: "button", "aria-label": gettext("Dismiss"), onclick: close };
    message.append(html("button.icon-button", attributes, "✕"));
    if (message.matches(".info, .success")) setTimeout(close, MESSAGE_MS);
  }
}
