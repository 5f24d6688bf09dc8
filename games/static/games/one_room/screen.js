// The big screen: what a spectator sees, large, from the first seat taken to the series' next match.

import { portrait, whoPlays } from "../matches/board/seat.js";
import { loadGame } from "../matches/games.js";
import { setServerTime, showCountdowns } from "../matches/live/clock.js";
import { connect } from "../matches/live/connection.js";
import { Match } from "../matches/live/match.js";
import { absenceText, withLocalNames } from "../matches/words.js";
import { tryToGet } from "../site/api.js";
import { byId, findAll, html, refill, setText } from "../site/dom.js";
import { alwaysSound, sound } from "../site/sound.js";
import { fill, listOf } from "../site/text.js";

/** @import { Listeners } from "../matches/live/connection.js" */
/** @import { CommonState, LoggedEvent, View } from "../matches/types.js" */
/** @import { Result, ShownSeries } from "../site/answers.js" */

const INTERVAL_MS = 3500; // the players may be ready to go on, and nobody holds a remote
const RESULT_MS = 8000; // at the least, however soon the next table opens
const TICK_MS = 500;

/** @type {{ view: View, now: string, key: string | null }} */
const setup = JSON.parse(byId("setup").textContent);
const game = await loadGame(setup.view.game);
const key = `key=${setup.key ?? ""}`;
/** @type {Match | null} */
let match = null;
/** @type {Result | null} */
let result = null;
let [view, endedAt, skipping] = [withLocalNames(setup.view), Infinity, 0];
let board = game.createBoard(byId("felt"));
let connection = listenTo(view.id);

function drawLobby() {
  const { players, seats, status } = view;
  /** @param {View["players"][number]} player @param {number} number */
  const row = (player, number) =>
    html("li", html("span.seat-avatar", { "aria-hidden": "true", "data-colour": number }, portrait(player)), html("bdi", player.name), html("small", player.keeper && whoPlays(player, {})));
  const free = Array.from({ length: seats - players.length }, () => html("li.is-free", html("span.seat-avatar"), gettext("Free seat")));
  byId("lobby").hidden = status !== "open";
  refill(byId("joined"), [players, seats], () => [players.map(row), free]);
  setText(byId("turn"), status === "open" ? "" : gettext("This table is closed"));
  if (status !== "open") endedAt = 0;
}

/** @param {boolean} animate */
function draw(animate) {
  if (!match) return;
  const { scene, isOver, playback } = match;
  board.draw(match.shown, { ...scene, result, animate });
  const names = listOf(scene.toAct.map((seat) => scene.players[seat].name));
  const turn = view.paused_until ? gettext("The match is paused.") : names && fill(gettext("To play: %(names)s"), { names });
  if (turn || isOver || playback.atInterval) setText(byId("turn"), isOver || playback.atInterval ? "" : turn);
  showAbsence();
  showCountdowns(byId("felt"));
  clearTimeout(skipping);
  if (playback.atInterval) skipping = setTimeout(() => playback.skip(), INTERVAL_MS);
  if (isOver && endedAt === Infinity) {
    endedAt = performance.now();
    showResult();
  }
}

function showAbsence() {
  setText(byId("absent"), (match && absenceText(view, match.scene)) ?? "");
}

async function showResult() {
  result = await tryToGet(`/matches/${view.id}/result?screen=true&${key}`);
  setText(byId("score"), result?.series_score ?? "");
  draw(false);
}

/** @param {LoggedEvent} event @param {CommonState} before */
function showEvent(event, before) {
  if (!match || match.playback.farBehind) return;
  const tune = match.soundOf(event, before);
  if (tune) sound(tune);
  if (!game.isNotable(event)) return;
  setText(byId("latest"), game.describe(event, match.scene, match.state));
  byId("latest").classList.toggle("is-loud", Boolean(tune) && tune !== "card");
}

/** @param {LoggedEvent[]} events @param {number} known So many are not played out. */
function begin(events, known) {
  const on = { event: showEvent, change: draw, refusal() {}, withdrawal() {}, decision() {} };
  match = new Match({ game, view, correspondence: false, sendMove() {}, on });
  [byId("lobby").hidden, byId("felt").hidden] = [true, false];
  match.recall(events.slice(0, known));
  match.update(events.slice(known), view);
}

/** It keeps the page, since a new one would lose the full screen and the right to make a sound. */
async function followTheSeries() {
  if (!setup.key || performance.now() < endedAt + RESULT_MS) return;
  const { id } = view;
  /** @type {ShownSeries | null} */
  const series = await tryToGet(`/matches/${id}/series?${key}`);
  if (!series || series.current === id || view.id !== id) return;
  connection.close();
  [match, result, endedAt, view] = [null, null, Infinity, { ...view, id: series.current }];
  byId("felt").replaceWith(html("section", { id: "felt", hidden: "", "aria-label": gettext("The table") }));
  board = game.createBoard(byId("felt"));
  for (const line of ["turn", "latest"]) setText(byId(line), "");
  setText(byId("score"), series.score ?? "");
  for (const code of findAll(document, "#lobby img", HTMLImageElement)) code.src = `/m/${view.id}/code.svg`;
  for (const link of findAll(document, "#lobby figcaption")) setText(link, link.textContent.replace(id, view.id));
  history.replaceState(null, "", `/m/${view.id}/screen/?${key}`);
  connection = listenTo(view.id);
}

/** @param {string} id */
function listenTo(id) {
  let waited = false;
  /** @type {Listeners} */
  const on = {
    update(events, latest) {
      view = withLocalNames(latest);
      waited ||= view.seq === 0;
      if (match) match.update(events, view);
      else if (view.seq) begin(events, waited ? 0 : events.length);
      else drawLobby();
    },
    heartbeat({ now, present }) {
      setServerTime(now);
      if (match) match.present = present;
      showAbsence();
      if (match?.isOver && !result) showResult();
      followTheSeries();
    },
    refusal() {},
  };
  return connect(id, 0, { seq: 0 }, on, "screen");
}

function stayAwake() {
  if (!document.hidden) navigator.wakeLock?.request().catch(() => {});
}

setServerTime(setup.now);
alwaysSound();
if (!view.seq) drawLobby();
// A browser allows both only after a tap or a key.
byId("wake").addEventListener("click", () => {
  document.documentElement.requestFullscreen?.().catch(() => {});
  byId("wake").hidden = true;
  sound("turn");
  stayAwake();
});
document.addEventListener("visibilitychange", stayAwake);
stayAwake();
setInterval(showCountdowns, TICK_MS, document.body);
