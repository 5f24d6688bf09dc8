// A table for one learner, with no match behind it: a lesson, a puzzle, or a mistake tried again.
// On a shared device it also shows one player's hand, for one turn.

import { closest, find, findAll, html, refill, setChildren, setText } from "../site/dom.js";
import { Match } from "./live/match.js";
import { lowToHigh, orderIn } from "./president/cards.js";
import { drawOpenHand } from "./president/hand.js";
import * as president from "./president/index.js";
import { botAt } from "./words.js";

/** @import { Child } from "../site/dom.js" */
/** @import { PresidentView, State } from "./president/types.js" */
/** @import { Game, Guidance, LoggedEvent, Move, ShownPlayer, View } from "./types.js" */

/**
 * @typedef {object} Shown What the learner may see.
 * @property {Partial<View>} view The game's own part of it.
 * @property {LoggedEvent[]} events All of them, from the first deal.
 * @property {string[]} [unseen] The cards that the others hold between them.
 */

/**
 * @typedef {object} Exercise
 * @property {string} title
 * @property {Game<any, any>} [game] By default, President.
 * @property {Shown} shown
 * @property {number} known So many events are taken in at once, and the rest are played back.
 * @property {ShownPlayer[]} [players] By default the learner, among bots.
 * @property {(move: Move & { seq: number }) => void} [onMove] It must `update` or `refuse`.
 * @property {() => Partial<Guidance>} guide What to say once the table is still.
 * @property {(isStill: boolean) => [unknown, () => Child]} buttons What they depend on, and they.
 */

const INTERVAL_MS = 1500;
const PRESIDENT = /** @type {Game<State, PresidentView>} */ (/** @type {unknown} */ (president));

/** @param {HTMLElement} holder @param {Exercise} exercise */
export function openExercise(holder, { title, game = PRESIDENT, shown, known, players, onMove, guide, buttons }) {
  const seat = shown.view.seat ?? 0;
  /** @type {ShownPlayer[]} */
  const seated =
    players ?? (shown.view.counts ?? []).map((_, each) => (each === seat ? { name: gettext("You") } : botAt(each)));
  const inSentences = seated.map((player, each) => (each === seat ? { name: gettext("Player") } : player));
  const [text, detail, actions, others] = [html("span"), html("small"), html("div"), html("div.exercise-buttons")];
  const unseen = html("div.open-hand");
  const strip = html("div.unseen", { role: "group", "aria-label": gettext("Still unseen") }, [
    html("span", { "aria-hidden": "true" }, gettext("Still unseen")),
    unseen,
  ]);
  const spoken = html("div.visually-hidden", { "aria-live": "polite" });
  const dock = html("div.dock", html("p.guidance", { role: "status" }, text, " ", detail), html("div.actions", actions, others));
  const felt = html("section.exercise", { tabindex: -1, "aria-label": gettext("The table") }, dock, spoken);
  /** @type {Guidance | null} */
  let remark = null;
  let skipping = 0;

  /** @param {Shown} now */
  const viewOf = ({ view, events }) =>
    /** @type {PresidentView} */ ({ orders: {}, turn_seconds: null, ...view, held: [seat], players: seated, seq: events.length });
  /** @param {string} words @param {boolean} [refused] */
  function say(words, refused = false) {
    remark = { text: words, refused };
    draw(true);
  }
  function redraw() {
    remark = null;
    draw(true);
  }
  const match = new Match({
    game,
    view: viewOf(shown),
    correspondence: false,
    sendMove: (move) => setTimeout(() => onMove?.(move)),
    on: {
      event(event) {
        remark = null;
        spoken.append(html("p", game.describe(event, { ...match.scene, players: players ?? inSentences }, match.state)));
      },
      change: draw,
      refusal(message, move) {
        if (move) controls.putBack?.({ ...move, cards: [] });
        say(message, true);
      },
      withdrawal: redraw,
      decision: () => (remark = null),
    },
  });
  const controls = game.createControls(actions, { match, seat, felt, say, redraw });
  const board = game.createBoard(felt, controls.board);
  find(felt, ".felt-caption").after(strip);
  find(felt, ".felt-caption").prepend(html("b", title));

  /** @param {boolean} animate */
  function draw(animate) {
    const hadFocus = felt.contains(document.activeElement);
    const isStill = match.isCaughtUp && !match.isSending;
    const guidance = isStill || !onMove ? guide() : { text: gettext("Play goes on…") };
    setText(text, remark?.text ?? guidance.text ?? controls.advice());
    setText(detail, guidance.detail ?? "");
    felt.classList.toggle("is-own-turn", match.isReady);
    felt.classList.toggle("is-refused", Boolean(remark?.refused));
    actions.hidden = !onMove || (isStill && !match.isReady);
    refill(others, ...buttons(isStill));
    controls.draw();
    board.draw(match.shown, { ...match.scene, ...controls.scene(), animate });
    drawUnseen();
    // When there is nothing left to play, the keyboard goes to what comes next.
    const onward = actions.hidden && !others.contains(document.activeElement) && findAll(others, "button, a").at(0);
    const isLost = !felt.contains(document.activeElement) || !document.activeElement?.getClientRects().length;
    if (hadFocus && (onward || isLost)) (onward || felt).focus({ preventScroll: true });
    clearTimeout(skipping);
    if (match.playback.atInterval) skipping = setTimeout(() => match.playback.skip(), INTERVAL_MS);
  }

  /** The server's list is already short of the plays that are yet to be shown. */
  function drawUnseen() {
    strip.hidden = !shown.unseen;
    if (!shown.unseen) return;
    const ahead = /** @type {(LoggedEvent & Move)[]} */ (match.playback.waiting);
    const yetToShow = ahead.flatMap((event) => (event.type === "play" && event.seat !== seat && event.cards) || []);
    const order = orderIn(match.state);
    drawOpenHand(unseen, lowToHigh([...shown.unseen, ...yetToShow], order), order.topCard);
  }

  felt.addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey || closest(event.target, "a") || actions.hidden) return;
    if (controls.press(event)) event.preventDefault();
  });
  setChildren(holder, felt);
  match.recall(shown.events.slice(0, known));
  match.update(shown.events.slice(known), match.view);
  felt.focus({ preventScroll: true });

  return {
    /** @param {Shown} next */
    update(next) {
      const added = next.events.slice(shown.events.length);
      shown = next;
      match.update(added, viewOf(next));
    },
    /** @param {string} message */
    refuse: (message) => match.refused({ code: "illegal", message, seq: match.view.seq }),
  };
}

/** @param {Move} one @param {Move} other */
export const isSameMove = (one, other) => String(one.cards?.toSorted()) === String(other.cards?.toSorted());
