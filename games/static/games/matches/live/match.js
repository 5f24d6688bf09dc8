// A match in play as this page knows it: the server's latest view, the state on show, which may
// be some events behind it, and the player's own move while it is on its way.

import { put } from "../../site/api.js";
import { confirmIn } from "../../site/popups.js";
import { toActBefore } from "../games.js";
import { createPlayback } from "./playback.js";

const RESEND_MS = 1000;
const SLACK_SECONDS = 600; // a restart of the site also lengthens a turn a little

export class Match {
  seq = 0; // of the last event on show
  present = null; // the names of those at the table, once a heartbeat has told
  missedTurn = false; // whether the server had to make the player's latest move
  leftFor = null; // the reason, once the player has left
  owesVote = false; // whether a vote to cancel waits for the player's answer
  #unanswered = null; // the move that the server has yet to take or refuse
  #foreseen = null; // the same move, shown ahead of its event

  /**
   * `on` has `event(event, stateBefore)` as each is shown, `change(animate)`,
   * `refusal(message, move)`, `withdrawal(move)` when the player thinks better of one, and
   * `decision()` when they have sent a move or given orders.
   */
  constructor({ game, view, correspondence, sendMove, on }) {
    Object.assign(this, { game, view, correspondence, sendMove, on });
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

  /** Whether the viewer has a seat, and has not left it. */
  get isPlaying() {
    return this.view.seat !== null && !this.view.players[this.view.seat].left;
  }

  /** Whether the player is on a vacation that acting here would end. */
  get isOnVacation() {
    return this.correspondence && Boolean(this.view.players[this.view.seat]?.away_until);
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

  /** Whether it is the player's turn on the table that they see. */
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
      viewpoint: seat,
      seated: seat !== null,
      tracker: this.view.tracker,
      toAct: this.isCaughtUp
        ? toAct.filter((each) => each !== seat || !this.#unanswered)
        : toActBefore(this.game, this.playback.waiting[0]),
      players: players.map((player, number) => ({
        ...player,
        deadline: this.isCaughtUp && toAct.includes(number) ? player.deadline : null,
        overnight: this.spansNight(player),
        present:
          player.bot || !this.present
            ? undefined
            : number === seat || this.present.includes(player.name),
      })),
    };
  }

  /** Takes in what happened before this page was open, without playing it back. */
  recall(events) {
    for (const event of events) this.#fold(event);
  }

  update(events, view) {
    this.view = view;
    if (events.some((event) => this.isOwn(event))) this.#unanswered = null;
    else if (!view.legal.length) this.#unanswered = null; // left, or the match ended
    if (!this.#unanswered && ![...this.playback.waiting, ...events].some((e) => this.isOwn(e))) {
      this.#foreseen = null;
    }
    this.playback.add(events);
  }

  async move(move) {
    if (!this.isOwnTurn) return;
    const { seq } = this.view;
    if (this.isOnVacation && !((await confirmIn("vacation-dialog")) && this.isOwnTurn)) {
      return this.on.withdrawal(move);
    }
    if (this.isCaughtUp) this.#foreseen = { ...move, seat: this.view.seat };
    this.#unanswered = { ...move, seq };
    this.resend();
    this.on.decision();
    this.on.change(true);
  }

  /** Resolves to false if the player would rather stay on vacation. */
  async giveOrders(orders) {
    if (this.isOnVacation && !(await confirmIn("vacation-dialog"))) return false;
    await put(`/matches/${this.view.id}/orders`, orders);
    this.on.decision();
    return true;
  }

  /** The server makes one event of a move however often it is sent. */
  resend() {
    if (this.#unanswered) this.sendMove(this.#unanswered);
  }

  refused({ code, message, seq }) {
    if (code === "unavailable") return setTimeout(() => this.resend(), RESEND_MS);
    const move = this.#unanswered?.seq === seq ? this.#unanswered : null;
    if (move) this.#unanswered = this.#foreseen = null;
    this.on.refusal(message, move);
  }

  isOwn(event) {
    return this.game.isMove(event) && event.seat === this.view.seat;
  }

  /** Whether the player's own orders made this move. */
  isOrdered(event) {
    return this.view.ordered_moves.includes(event.seq);
  }

  #isForeseen(event) {
    return this.#foreseen !== null && this.isOwn(event);
  }

  /** Whether a night's pause lies within the turn of this player, and so lengthens it. */
  spansNight({ waiting_since: since, deadline }) {
    const seconds = (Date.parse(deadline) - Date.parse(since)) / 1000;
    return this.view.night_pause && seconds > this.view.turn_seconds + SLACK_SECONDS;
  }

  #apply(event) {
    if (this.isOwn(event)) this.#foreseen = null;
    const before = this.state;
    this.#fold(event);
    this.on.event(event, before);
  }

  #fold(event) {
    this.state = this.game.advance(this.state, event);
    this.seq = event.seq;
    if (this.isOwn(event)) this.missedTurn = Boolean(event.timeout);
    if (event.type === "leave" && event.seat === this.view.seat) this.leftFor = event.reason;
  }
}
