// The table of a match that has started: it joins the board, the controls and the panel.

import { createSharedControls } from "../../one_room/shared-device.js";
import { offerToKeepSeat } from "../../players/keep-seat.js";
import { asApiError, post } from "../../site/api.js";
import { byId, closest } from "../../site/dom.js";
import { closePopup } from "../../site/popups.js";
import { bindSoundSwitch, sound } from "../../site/sound.js";
import { showInTab } from "../../site/tab.js";
import { capitalised } from "../../site/text.js";
import { prefersStillness } from "../board/motion.js";
import { secondsUntil, showCountdowns, URGENT_SECONDS } from "./clock.js";
import { createDock } from "./dock.js";
import { createEnding } from "./ending.js";
import { createLeaving } from "./leaving.js";
import { Match } from "./match.js";
import { announce, createMoveList } from "./moves.js";
import { createNudge } from "./nudge.js";
import { createPlanButton } from "./orders.js";
import { showKeys } from "./panel.js";
import { listPlayers, offerToFollow } from "./players.js";
import { createOtherTurns } from "./turns.js";
import { createUndo } from "./undo.js";

/** @import { CommonState, Game, Guidance, LoggedEvent, Move, Setup, View } from "../types.js" */
/** @import { Shown } from "./connection.js" */
/** @import { SendMove } from "./match.js" */

/**
 * Posts to a route of this match, and shows any refusal.
 * @typedef {(route: string, body?: object) => Promise<View | void>} Ask
 */

const TICK_MS = 250;
const TALL = matchMedia("(min-height: 44rem)");
const FASTEST_WITH_MOTION = 2; // any faster, and cards would never land

/** @param {{ game: Game, setup: Setup, view: View, shown: Shown, sendMove: SendMove }} parts */
export function openTable({ game, setup, view, shown, sendMove }) {
  const { correspondence } = setup;
  const felt = byId("felt");
  const on = { event: showEvent, change: draw, refusal: showRefusal, withdrawal, decision };
  const undo = createUndo(() => match, { sendMove, redraw });
  /** @type {Match} */
  const match = new Match({ game, view, correspondence, sendMove: undo.sendMove, on });
  /** @type {LoggedEvent[]} */
  const whileHidden = [];
  /** @type {Guidance | null} */
  let remark = null; // said in place of the guidance, until the player does something else
  let [wasReady, wasUrgent] = [false, false];
  /** @type {Promise<void> | null} */
  let offered = null;
  let endsInSight = false; // until the result has been read out

  const { seat } = view;
  const createControls = match.isShared ? createSharedControls : game.createControls;
  const controls =
    seat !== null && match.isPlaying ? createControls(byId("controls"), { match, seat, felt, say, redraw }) : null;
  const board = game.createBoard(felt, controls?.board);
  const dock = createDock(match, controls, { ask });
  const sheet = game.createSheet(byId("sheet"));
  const sceneOf = () => ({ players: view.players, viewpoint: match.scene.viewpoint });
  const moves = createMoveList(game, sceneOf, (event) => match.isOrdered(event));
  const leaving = createLeaving(match, { ask, redraw });
  const ending = createEnding(match, () => draw(false));
  const orders = createPlanButton(match, controls);
  const ownTurnAtLoad = !setup.view.paused_until && setup.view.to_act.some((each) => setup.view.held.includes(each));
  const otherTurns = createOtherTurns(match, { ownTurnAtLoad, hasUndo: undo.isOn });
  const nudge = createNudge(match, say);
  const keepSeat = offerToKeepSeat(match);

  /** @param {boolean} animate */
  function draw(animate) {
    const hadFocus = felt.contains(document.activeElement);
    const glides = animate && match.speed <= FASTEST_WITH_MOTION;
    const scene = { ...match.scene, ...controls?.scene(), ...ending.scene, animate: glides };
    leaving.draw();
    undo.draw();
    dock.draw(undo.guidance() ?? remark, scene.result);
    controls?.draw();
    board.draw(match.shown, scene);
    sheet.draw(match.state, scene);
    for (const part of [moves, ending, orders, otherTurns, nudge, keepSeat]) part.draw();
    if (view.seat !== null) shown.reach(match.seq);
    showCountdowns(byId("table"));
    showInTab(callForAttention());
    if (hadFocus && !document.activeElement?.getClientRects().length)
      felt.focus({ preventScroll: true });
    if (controls && match.isReady && !wasReady && !controls.isAutomatic?.()) {
      announce(controls.advice());
      sound("turn");
    }
    wasReady = match.isReady;
    if (scene.result) offered ??= offerToFollow(view, setup);
    if (endsInSight && scene.result) {
      announce([scene.result.headline, scene.result.reasons.join(" ")].join(". "));
      endsInSight = false;
    }
  }

  function callForAttention() {
    if (match.isReady || (match.isOwnTurn && !match.playback.farBehind)) return gettext("Your turn");
    return match.owesVote ? gettext("Vote to cancel") : null;
  }

  function redraw() {
    remark = null;
    draw(true);
  }

  /** @param {string} text @param {boolean} [refused] @param {string} [detail] */
  function say(text, refused = false, detail = "") {
    remark = { text, refused, detail };
    announce(`${text} ${detail}`.trim());
    draw(true);
  }

  /** @param {LoggedEvent} event @param {CommonState} before */
  function showEvent(event, before) {
    const own = match.isOwn(event);
    if (!remark?.refused || own || !game.isMove(event)) remark = null;
    moves.add(event);
    if (document.hidden && view.seat !== null) whileHidden.push(event);
    endsInSight = match.isOver;
    if (match.playback.isRecap(event)) return; // the list of what was missed says it
    if (isOwnChoice(event)) moves.hideMissed();
    if (!match.playback.farBehind) announce(game.describe(event, match.scene, match.state));
    const tune = match.soundOf(event, before);
    if (tune) sound(tune);
  }

  function decision() {
    otherTurns.goOnSoon();
  }

  /** @param {Move} move */
  function withdrawal(move) {
    controls?.putBack?.(move);
    redraw();
  }

  /** @param {string} message @param {Move | null} move */
  function showRefusal(message, move) {
    if (move) controls?.putBack?.(move);
    otherTurns.stay();
    sound("refusal");
    say(capitalised(message), true);
  }

  /** @type {Ask} */
  async function ask(route, body) {
    closePopup();
    felt.focus({ preventScroll: true });
    try {
      return await post(`/matches/${view.id}/${route}`, body);
    } catch (error) {
      showRefusal(asApiError(error).message, null);
    }
  }

  /** @param {LoggedEvent} event */
  function isOwnChoice(event) {
    const isHeld = game.isMove(event) && match.view.held.some((each) => each === event.seat);
    return isHeld && !event.timeout && !match.isOrdered(event);
  }

  /** @param {LoggedEvent[]} events */
  function lastSeenAmong(events) {
    // A player who moved has seen the table, by whatever means. But a flip proves no visit by
    // correspondence, where orders make most of them.
    const made = correspondence && setup.pureChance ? null : events.findLast(isOwnChoice);
    return Math.max(shown.seq, made?.seq ?? 0);
  }

  /** @param {LoggedEvent[]} events */
  function listMissed(events) {
    const hasRoom = TALL.matches && !felt.classList.contains("is-crowded");
    const open = correspondence && hasRoom && match.view.status === "playing";
    moves.showMissed(events.filter((event) => !isOwnChoice(event)), { open });
  }

  function tick() {
    showCountdowns(byId("table"));
    leaving.draw();
    nudge.draw();
    const { deadline } = match.view;
    const urgent = match.isOwnTurn && deadline !== null && secondsUntil(deadline) <= URGENT_SECONDS;
    if (urgent && !wasUrgent) {
      announce(gettext("Your time is nearly up"));
      sound("urgent");
    }
    wasUrgent = urgent;
  }

  // Keys act only while the felt has the focus, so that they never get in a screen reader's way.
  felt.addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey || match.isOver) return;
    if (closest(event.target, "a")) return;
    const confirms = ["Enter", " "].includes(event.key) && !closest(event.target, ".dock, .tools");
    if (confirms && match.playback.isSkippable) match.playback.skip();
    else if (event.key === "Escape" && undo.undo()) draw(true);
    else if (!match.isPlaying || !controls?.press(event)) return;
    event.preventDefault();
  });
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) return;
    const missed = whileHidden.splice(0);
    if (correspondence) listMissed(missed);
  });
  if (controls?.keys.length) showKeys(controls.keys);
  listPlayers(view, setup);
  bindSoundSwitch(byId("sound", HTMLInputElement));
  setInterval(tick, TICK_MS);
  byId("table").hidden = false;
  felt.focus({ preventScroll: true });

  return {
    match,
    draw,
    redraw,

    /**
     * Shows a match that began before this page opened, and may have ended since.
     * @param {LoggedEvent[]} events
     */
    resume(events) {
      const isNewPractice = view.practice && !shown.seq; // it begins with copied moves
      const returns = view.seat !== null && !isNewPractice;
      const seen = returns ? lastSeenAmong(events) : view.seq;
      const playsBack = correspondence && !prefersStillness();
      const recap = playsBack ? events.filter(({ seq }) => seq > Math.max(seen, 1)) : [];
      const earlier = events.slice(0, events.length - recap.length);
      match.recall(earlier);
      earlier.forEach(moves.add);
      if (recap.length) match.playback.recap(recap);
      else draw(false);
      listMissed(events.filter(({ seq }) => seq > seen));
    },
  };
}
