// The replay page: one cursor, and everything that follows it.

import { loadGame, loadReplayGuide, toActBefore } from "../matches/games.js";
import { offerToShare } from "../sharing/share.js";
import { get } from "../site/api.js";
import { byId, findAll, html } from "../site/dom.js";
import { showHalfLoaded } from "../site/half-loaded.js";
import { addressOf, readAddress, showAddress } from "./address.js";
import { createChart } from "./chart.js";
import { wireControls, wireKeys } from "./controls.js";
import { createCursor } from "./cursor.js";
import { wireDealCheck } from "./fairness.js";
import { createMarks } from "./marks.js";
import { createMoveList } from "./moves.js";
import { createPlayOn } from "./play-on.js";
import { createTimeline } from "./timeline.js";

/** @import { LoggedEvent, Scene } from "../matches/types.js" */
/** @import { ReplayData } from "./types.js" */

const [root, sight] = [byId("replay"), byId("sight", HTMLSelectElement)];
/** @type {ReplayData} */
const match = JSON.parse(byId("replay-data").textContent);
const [game, guide, events] = await Promise.all([
  loadGame(match.game),
  loadReplayGuide(match.game),
  match.events ?? eventsOfTheRecord(),
]);
const { id, reviewed, players, options, proof, pack } = match;

const timeline = createTimeline(game, guide, { events, players, options });
const cursor = createCursor(game, timeline);
const board = game.createBoard(byId("board"));
const marks = createMarks(byId("ticks"), game, timeline);
const moves = createMoveList(byId("moves"), { cursor, events, words, addressOf: linkTo });
const playOn = createPlayOn(findAll(document, "#play-on", HTMLDialogElement).at(0), {
  cursor,
  until: match.playOnUntil,
  usualSeat: () => scene().viewpoint ?? toActBefore(game, events[cursor.seq])[0] ?? 0,
});
/** @type {Map<number, string[]>} */
const liftedCards = new Map(); // by seq: a review's better move, in the reviewed hand

/** A long log is not in the page. The browser keeps the record, and only asks if it may use it. */
async function eventsOfTheRecord() {
  try {
    /** @type {{ events: LoggedEvent[] }} */
    const record = await get(`/matches/${match.id}/record`);
    return record.events;
  } catch (error) {
    showHalfLoaded();
    throw error;
  }
}

/**
 * The reader's choice of whose cards to see is "open", "spectator" or a seat's number.
 * @returns {Scene}
 */
function scene() {
  /** @type {Record<string, number | null>} */
  const named = { open: match.seat, spectator: null };
  const viewpoint = sight.value in named ? named[sight.value] : Number(sight.value);
  return {
    players,
    result: match.result,
    viewpoint,
    open: sight.value === "open",
    seated: viewpoint !== null && viewpoint === match.seat,
  };
}

/**
 * A timeout gets a badge here, in place of the table's words for it.
 * @param {LoggedEvent} event
 */
function words(event) {
  return [game.describe({ ...event, timeout: false }, scene()), ...marks.badges(event)];
}

/** @param {number} seq */
function linkTo(seq) {
  return addressOf(seq, sight.selectedIndex === 0 ? null : sight.value);
}

function takeTheTableBack() {
  const lent = byId("lent-table");
  if (lent.hidden) return;
  const hadFocus = lent.contains(document.activeElement);
  [byId("board").hidden, lent.hidden] = [false, true];
  lent.replaceChildren();
  if (hadFocus) byId("board").focus({ preventScroll: true });
}

function draw({ animate = false, afresh = false } = {}) {
  const { seq } = cursor;
  const marked = scene().viewpoint === reviewed ? liftedCards.get(seq) : undefined;
  const toAct = toActBefore(game, events[seq]);
  board.draw(timeline.stateAt(seq), { ...scene(), animate, marked, toAct });
  // A screen reader could not keep up with a replay that runs by itself.
  byId("now").ariaLive = cursor.playing ? "off" : "polite";
  byId("now").replaceChildren(html("span", seq > 0 && words(events[seq - 1])));
  byId("count").textContent = `${seq} / ${timeline.last}`;
  byId("link", HTMLInputElement).value = linkTo(seq);
  moves.follow({ afresh });
}

/** @param {string | number} choice */
function showAs(choice) {
  if ([...sight.options].some(({ value }) => value === String(choice))) sight.value = String(choice);
  draw({ afresh: true });
}

let pendingRedraw = 0;

/** Many marks may come at once, and one redraw does for them all. */
function redrawSoon() {
  cancelAnimationFrame(pendingRedraw);
  pendingRedraw = requestAnimationFrame(() => draw({ afresh: true }));
}

/** @param {HTMLElement} element @param {string} matchId @param {number} seat */
async function offerReview(element, matchId, seat) {
  const { mountReview } = await import("../coach/review.js");
  mountReview(element, {
    matchId,
    seat,
    whose: seat === match.seat ? null : players[seat].name,
    players,
    options,
    events,
    get seq() {
      return cursor.seq;
    },
    last: timeline.last,
    dock: byId("coach"),
    say(text) {
      byId("coach").hidden = false;
      byId("coach").replaceChildren(html("p.guidance", text));
    },
    show(seq) {
      showAs(seat);
      cursor.seek(seq);
      byId("board").scrollIntoView({ block: "nearest" });
    },
    onSeek: (listener) => cursor.listen(() => listener(cursor.seq)),
    scoreBefore: (seq) => guide.chart.values(timeline.stateAt(seq - 1))[seat],
    lendTable() {
      cursor.seek(cursor.seq);
      [byId("board").hidden, byId("lent-table").hidden] = [true, false];
      return byId("lent-table");
    },
    mark(seq, label, tone) {
      marks.add(seq, label, tone);
      redrawSoon();
    },
    markCards: (seq, cards) => liftedCards.set(seq, cards),
  });
}

const parts = { cursor, timeline, jumps: guide.jumps };
wireControls(root, parts);
wireKeys(root, parts);
createChart(byId("chart"), { cursor, timeline, players, title: guide.chart.title });
offerToShare({ cursor, seat: match.seat, mover: () => toActBefore(game, events[cursor.seq])[0] });
if (proof && pack) wireDealCheck(byId("check-deals"), byId("verdict"), { id, proof, pack, events });
cursor.listen(takeTheTableBack);
cursor.listen(draw);

const asked = readAddress();
cursor.seek(asked.seq);
if (asked.sight) showAs(asked.sight);
const reviewPanel = document.getElementById("findings");
if (reviewPanel && id && reviewed !== null) await offerReview(reviewPanel, id, reviewed);

// Only from here on, so that an address stays as it was typed until the reader moves.
cursor.listen(() => showAddress(linkTo(cursor.seq)));
sight.addEventListener("change", () => {
  showAs(sight.value);
  showAddress(linkTo(cursor.seq));
});
root.inert = false;
playOn.resume();
