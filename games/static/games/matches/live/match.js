// A match in play as this page knows it: the server's latest view, the state on show, which may
// be some events behind it, and the player's own move while it is on its way.

import { put } from "../../site/api.js";
import { confirmIn } from "../../site/popups.js";
import { toActBefore } from "../games.js";
import { createPlayback } from "./playback.js";

/** @import { CommonState, Game, GameEvent, LoggedEvent, Move, Refusal, View } from "../types.js" */

/** @typedef {(move: Move & { seq: number }) => void} SendMove */

const RESEND_MS = 1000;

/**
 * @typedef {object} Listeners
 * @property {(event: LoggedEvent, before: CommonState) => void} event It is called as each is shown.
 * @property {(animate: boolean) => void} change
 * @property {(message: string, move: Move | null) => void} refusal
 * @property {(move: Move) => void} withdrawal The player thought better of a move.
 * @property {() => void} decision The player sent a move or gave orders.
 */

/**
 * @template {CommonState} [S=CommonState]
 * @template {View} [V=View]
 */
export class Match {
  seq = 0; // of the last event on show
  /** @type {string[] | null} */
  present = null; // the names of those at the table, once a heartbeat has told
  missedTurn = false; // whether the server had to make the player's latest move
  /** @type {string | null | undefined} */
  leftFor = null; // the reason, once the player has left
  owesVote = false; // whether a vote to cancel waits for the player's answer
  /** @type {(Move & { seq: number }) | null} */
  #unanswered = null; // the move that the server has yet to take or refuse
  /** @type {(Move & { seat: number }) | null} */
  #foreseen = null; // the same move, shown ahead of its event

  /**
   * @param {{ game: Game<S, V>, view: V, correspondence: boolean, sendMove: SendMove, on: Listeners }} parts
   */
  constructor({ game, view, correspondence, sendMove, on }) {
    this.game = game;
    this.view = view;
    this.correspondence = correspondence;
    this.sendMove = sendMove;
    this.on = on;
    this.state = game.start(view);
    this.speed = 1;
    this.playback = createPlayback({
      pause: (event) => (this.#isForeseen(event) ? 0 : game.pause(this.state, event) / this.speed),
      isInterval: (event) => !this.#isForeseen(event) && game.isInterval(this.state, event),
      onTheClock: () => !correspondence && this.view.turn_seconds !== null && this.isOwnTurn,
      apply: (event) => this.#apply(event),
      show: (animate) => on.change(animate),
    });
  }

  /** Gives the viewer's own entry among the players. A spectator has none. */
  get player() {
    return this.view.seat === null ? null : this.view.players[this.view.seat];
  }

  /** Says whether the viewer, or a companion of theirs, has a seat and has not left it. */
  get isPlaying() {
    return this.view.held.some((seat) => !this.view.players[seat].left);
  }

  /** Says whether several people play on this device, so that the view has no hand. */
  get isShared() {
    return this.view.held.length > 1;
  }

  /** Says whether the player is on a vacation that acting here would end. */
  get isOnVacation() {
    return this.correspondence && Boolean(this.player?.away_until);
  }

  get isOwnTurn() {
    return this.view.legal.length > 0 && !this.#unanswered;
  }

  get isSending() {
    return this.#unanswered !== null;
  }

  get isCaughtUp() {
    return this.playback.waiting.length === 0;
  }

  /** Says whether it is the player's turn on the table that they see. */
  get isReady() {
    return this.isOwnTurn && this.isCaughtUp;
  }

  get isOver() {
    return Boolean(this.state.places) || this.state.cancelled;
  }

  get shown() {
    const { game, state } = this;
    return this.#foreseen ? game.advance(state, game.foresee(state, this.#foreseen)) : state;
  }

  get scene() {
    const { seat, players, to_act: toAct } = this.view;
    return {
      viewpoint: this.isShared && !this.game.onlyMove ? null : seat,
      seated: seat !== null && !this.isShared,
      tracker: this.view.tracker,
      toAct: this.isCaughtUp
        ? toAct.filter((each) => each !== seat || !this.#unanswered)
        : toActBefore(this.game, this.playback.waiting[0]),
      players: players.map((player, number) => ({
        ...player,
        deadline: this.isCaughtUp && toAct.includes(number) && !this.view.paused_until ? player.deadline : null,
        present:
          player.bot || !this.present
            ? undefined
            : number === seat || this.present.includes(player.name),
      })),
    };
  }

  /**
   * Takes in what happened before this page was open, without playing it back.
   * @param {LoggedEvent[]} events
   */
  recall(events) {
    for (const event of events) this.#fold(event);
  }

  /** @param {LoggedEvent[]} events @param {V} view */
  update(events, view) {
    this.view = view;
    if (events.some((event) => this.isOwn(event))) this.#unanswered = null;
    else if (!view.legal.length) this.#unanswered = null; // left, or the match ended
    if (!this.#unanswered && ![...this.playback.waiting, ...events].some((e) => this.isOwn(e))) {
      this.#foreseen = null;
    }
    this.playback.add(events);
  }

  /** @param {Move} move */
  async move(move) {
    const { seq, seat } = this.view;
    if (!this.isOwnTurn || seat === null) return;
    if (this.isOnVacation && !((await confirmIn("vacation-dialog")) && this.isOwnTurn)) {
      return this.on.withdrawal(move);
    }
    if (this.isCaughtUp) this.#foreseen = { ...move, seat };
    this.#unanswered = { ...move, seq };
    this.resend();
    this.on.decision();
    this.on.change(true);
  }

  /**
   * Resolves to false if the player would rather stay on vacation.
   * @param {object} orders
   */
  async giveOrders(orders) {
    if (this.isOnVacation && !(await confirmIn("vacation-dialog"))) return false;
    await put(`/matches/${this.view.id}/orders`, orders);
    this.on.decision();
    return true;
  }

  /** Forgets a move that was never sent. */
  takeBack() {
    const move = this.#unanswered;
    this.#unanswered = this.#foreseen = null;
    if (move) this.on.withdrawal(move);
  }

  /** The server makes one event of a move however often it is sent. */
  resend() {
    if (this.#unanswered) this.sendMove(this.#unanswered);
  }

  /** @param {Refusal} refusal */
  refused({ code, message, seq }) {
    if (code === "unavailable") return setTimeout(() => this.resend(), RESEND_MS);
    const move = this.#unanswered?.seq === seq ? this.#unanswered : null;
    if (move) this.#unanswered = this.#foreseen = null;
    this.on.refusal(message, move);
  }

  /** @param {GameEvent} event */
  isOwn(event) {
    return this.game.isMove(event) && event.seat === this.view.seat;
  }

  /**
   * Says whether the player's own orders made this move.
   * @param {LoggedEvent} event
   */
  isOrdered(event) {
    return this.view.ordered_moves.includes(event.seq);
  }

  /**
   * Names the sound of the event that has just been shown, if it has one.
   * @param {LoggedEvent} event
   * @param {CommonState} before
   */
  soundOf(event, before) {
    if (event.type === "end") return "end";
    const laysCards = event.seat !== undefined && this.state.counts[event.seat] < before.counts[event.seat];
    return laysCards ? "card" : this.game.soundOf?.(event);
  }

  /** @param {GameEvent} event */
  #isForeseen(event) {
    return this.#foreseen !== null && this.isOwn(event);
  }

  /** @param {LoggedEvent} event */
  #apply(event) {
    if (this.isOwn(event)) this.#foreseen = null;
    const before = this.state;
    this.#fold(event);
    this.on.event(event, before);
  }

  /** @param {LoggedEvent} event */
  #fold(event) {
    this.state = this.game.advance(this.state, event);
    this.seq = event.seq;
    if (this.isOwn(event)) this.missedTurn = Boolean(event.timeout);
    if (event.type === "leave" && event.seat === this.view.seat) this.leftFor = event.reason;
  }
}
