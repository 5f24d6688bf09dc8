// Choosing cards, and the buttons and keys that play them.

import { mountHint } from "../../coach/hint.js";
import { closest, findAll, html, required, setAttributes, setText } from "../../site/dom.js";
import { fill } from "../../site/text.js";
import { advice, aside, primer } from "./advice.js";
import { codeOf, keyed, keysOf, LARGEST_SET, orderIn, rankOf } from "./cards.js";
import { createPlanner } from "./planner.js";
import { owed, topPlay } from "./state.js";
import { setName } from "./words.js";

/** @import { Controls, Table } from "../types.js" */
/** @import { KeyedCard, PresidentView, State } from "./types.js" */

/** @param {string[]} one @param {string[]} other */
const sameCards = (one, other) => String(one.toSorted()) === String(other.toSorted());

// By its place too, for keyboards that have no Latin letters.
/** @param {string} key @param {string} code */
const isP = (key, code) => (/^[a-z]$/i.test(key) ? key.toLowerCase() === "p" : code === "KeyP");

/** @param {HTMLElement} element @param {Table<State, PresidentView>} table @returns {Controls} */
export function createControls(element, table) {
  const { match, seat, felt, say, redraw } = table;
  const hintSlot = html("span.hint-slot");
  const pass = html("button.button.pass", { type: "button", onclick: makePass }, gettext("Pass"));
  const play = html("button.button.primary.main-action", { type: "button", onclick: makePlay });
  element.append(hintSlot, pass, play);
  const planner = createPlanner(element, table);
  /** @type {{ handNumber: number, keys: string[] }} */
  let selection = { handNumber: 0, keys: [] };

  const hand = () => keyed(match.shown.hands[seat] ?? []);
  const topCard = () => orderIn(match.shown).topCard;
  const tribute = () => owed(match.shown, seat);
  const legal = () => (match.isReady ? match.view.legal : []);
  const playable = () => legal().flatMap((move) => move.cards ?? []);
  const cardButtons = () => findAll(felt, "button.hand-card");

  /** An update never clears a selection; only losing a card, or a new deal, takes it out. */
  function selected() {
    if (selection.handNumber !== match.state.handNumber) return [];
    return selection.keys.filter((key) => hand().some((card) => card.key === key));
  }

  const selectedCards = () =>
    hand()
      .filter(({ key }) => selected().includes(key))
      .map(({ code }) => code);
  const chosenMove = () => legal().find(({ cards }) => cards && sameCards(cards, selectedCards()));
  const passMove = () => legal().find(({ type }) => type === "pass");

  /** @param {string[]} keys */
  function keep(keys) {
    selection = { handNumber: match.state.handNumber, keys };
  }

  /** @param {string} key @param {string[]} from */
  function afterTap(key, from) {
    const top = topPlay(match.shown);
    const owing = tribute();
    if (owing) return pickGift(from, key, owing.count);
    if (top) return pickAnswer(hand(), from, key, top.cards.length, topCard());
    return pickLead(hand(), from, key, topCard());
  }

  /** @param {string} key */
  function pick(key) {
    if (match.playback.isRecapping) match.playback.skip();
    const { code } = hand().find((card) => card.key === key) ?? {};
    if (!code) return; // played in what was skipped
    if (planner.isOpen) return planner.tap(key);
    if (match.isReady && !playable().includes(code) && !selected().includes(key)) return explain();
    keep(afterTap(key, selected()));
    redraw();
  }

  function explain() {
    say(match.isReady ? currentAdvice() : gettext("It is not your turn yet."));
  }

  function makePlay() {
    const move = chosenMove();
    if (!move) return explain();
    keep([]);
    match.move(move);
  }

  function makePass() {
    const move = passMove();
    if (move) match.move(move);
    else explain();
  }

  function currentAdvice() {
    return advice(match, { tribute: tribute(), selected: selectedCards().length });
  }

  function mainLabel() {
    const cards = selectedCards();
    const count = tribute()?.count;
    if (count) {
      return fill(ngettext("Give back %(count)s card", "Give back %(count)s cards", count), {
        count,
      });
    }
    const isSet = new Set(cards.map(rankOf)).size === 1;
    return isSet
      ? fill(gettext("Play %(cards)s"), { cards: setName(cards) })
      : pgettext("cards", "Play");
  }

  /** @param {number} step */
  function moveFocus(step) {
    const buttons = cardButtons();
    const index = buttons.findIndex((button) => button === document.activeElement);
    const first = buttons.find((button) => button.ariaDisabled !== "true") ?? buttons[0];
    (index < 0 ? first : buttons.at((index + step) % buttons.length))?.focus();
  }

  /**
   * Selects the next rank, up or down, that can be played.
   * @param {number} step
   */
  function cycle(step) {
    if (tribute()) return moveFocus(step);
    /** @param {KeyedCard} card */
    const group = ({ code }) => (code === topCard() ? code : rankOf(code));
    const able = hand().filter(({ code }) => !match.isReady || playable().includes(code));
    const heads = able.filter(
      (card, index) => index === 0 || group(card) !== group(able[index - 1]),
    );
    if (!heads.length) return explain();
    const held = hand().find(({ key }) => key === selected()[0]);
    const index = held ? heads.findIndex((card) => group(card) === group(held)) : -1;
    const { key } = required(heads.at(index < 0 ? Math.min(step, 0) : (index + step) % heads.length));
    keep(afterTap(key, []));
    redraw();
    cardButtons()
      .find((button) => button.dataset.key === key)
      ?.focus();
  }

  /** @param {EventTarget | null} target */
  function confirm(target) {
    const key = closest(target, "[data-key]")?.dataset.key;
    if (!selected().length && key) pick(key);
    else makePlay();
  }

  /** @param {KeyboardEvent} event */
  function press({ key, code, target, repeat }) {
    if (closest(target, ".plan-trick") && key !== "Escape") return false;
    /** @param {() => unknown} act */
    const onEnter = (act) => !closest(target, ".dock, .tools, .plan-panel") && (() => repeat || act());
    const inPlay = {
      ArrowUp: () => cycle(1),
      ArrowDown: () => cycle(-1),
      Escape: () => select([]),
      Enter: onEnter(() => confirm(target)),
      p: () => repeat || makePass(),
    };
    /** @type {Record<string, false | (() => unknown) | undefined>} */
    const actions = {
      ArrowLeft: () => moveFocus(-1),
      ArrowRight: () => moveFocus(1),
      Home: () => cardButtons().at(0)?.focus(),
      End: () => cardButtons().at(-1)?.focus(),
      ...(planner.isOpen ? { Escape: planner.close, Enter: onEnter(planner.save) } : inPlay),
    };
    const action = actions[isP(key, code) ? "p" : key];
    if (action) action();
    return Boolean(action);
  }

  /** @param {string[]} cards */
  function select(cards) {
    keep(keysOf(cards));
    redraw();
  }

  const hint = mountHint(hintSlot, {
    get view() {
      return match.view;
    },
    select,
    say,
  });

  return {
    board: { onPick: pick },
    press,
    keys: [
      [["↑", "↓"], gettext("Choose the next cards that can be played")],
      [["←", "→"], gettext("Move along your hand")],
      [[pgettext("key", "Space")], gettext("Select a card, or let it go")],
      [["Enter"], gettext("Play the selected cards")],
      [["P"], gettext("Pass")],
    ],
    advice: currentAdvice,
    primer: () => primer(match.state),
    aside: () => aside(match, seat),
    putBack: ({ cards }) => cards && keep(keysOf(cards)),
    openPlan: planner.open,
    planning: planner.guidance,
    scene: () => ({
      selected: selected(),
      playable: match.isReady ? playable() : null,
      ...planner.scene(),
    }),
    draw() {
      planner.draw();
      hint.draw();
      const stuck = legal().length === 1 && Boolean(passMove());
      pass.hidden = Boolean(tribute());
      const isWilful = Boolean(passMove()) && !stuck && match.correspondence;
      pass.classList.toggle("primary", stuck);
      pass.classList.toggle("is-wilful", isWilful);
      setText(pass, isWilful ? gettext("Pass anyway") : gettext("Pass"));
      setAttributes(pass, { "aria-disabled": !passMove() });
      setAttributes(play, { "aria-disabled": !chosenMove() });
      setText(play, mainLabel());
    },
  };
}

// What a tap on a card selects. A selection is a list of the cards' keys.

/**
 * In the exchange any `count` cards will do, and one too many lets go of the first.
 * @param {string[]} selected
 * @param {string} key
 * @param {number} count
 */
function pickGift(selected, key, count) {
  return selected.includes(key)
    ? selected.filter((each) => each !== key)
    : [...selected, key].slice(-count);
}

/**
 * One tap takes the whole rank, and further taps add or drop single cards.
 * @param {KeyedCard[]} hand
 * @param {string[]} selected
 * @param {string} key
 * @param {string | null} topCard
 */
function pickLead(hand, selected, key, topCard) {
  if (selected.includes(key)) return selected.filter((each) => each !== key);
  const same = sameRank(hand, key);
  if (selected.length && selected.every((each) => same.some((card) => card.key === each))) {
    return [...selected, key].slice(-LARGEST_SET);
  }
  // The top card is too dear to be taken along unasked.
  return pickAnswer(
    hand.filter((card) => card.code !== topCard || card.key === key),
    [],
    key,
    LARGEST_SET,
    topCard,
  );
}

/**
 * One tap takes as many of the rank as the trick needs.
 * @param {KeyedCard[]} hand
 * @param {string[]} selected
 * @param {string} key
 * @param {number} size
 * @param {string | null} topCard
 */
function pickAnswer(hand, selected, key, size, topCard) {
  if (selected.includes(key)) return [];
  if (codeOf(key) === topCard) return [key];
  const same = sameRank(hand, key).map((card) => card.key);
  return [...new Set([key, ...selected.filter((each) => same.includes(each)), ...same])].slice(
    0,
    size,
  );
}

/** @param {KeyedCard[]} hand @param {string} key */
function sameRank(hand, key) {
  const rank = rankOf(codeOf(key));
  return hand.filter((card) => rankOf(card.code) === rank);
}
