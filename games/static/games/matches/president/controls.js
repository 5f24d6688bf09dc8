// Choosing cards, and the buttons and keys that play them.

import { mountHint } from "../../coach/hint.js";
import { html, setAttributes, setText } from "../../site/dom.js";
import { fill } from "../../site/text.js";
import { advice, aside, primer } from "./advice.js";
import { keyed, orderIn, rankOf } from "./cards.js";
import { createPlanner } from "./planner.js";
import { owed, topPlay } from "./state.js";
import { setName } from "./words.js";

const LARGEST_SET = 4;

const sameCards = (one, other) => String(one.toSorted()) === String(other.toSorted());

// By its place too, for keyboards that have no Latin letters.
const isP = (key, code) => (/^[a-z]$/i.test(key) ? key.toLowerCase() === "p" : code === "KeyP");

export function createControls(element, { match, felt, say, redraw, onChange }) {
  const { seat } = match.view;
  const hint = html("span.hint-slot");
  const pass = html("button.button.pass", { type: "button", onclick: makePass }, gettext("Pass"));
  const play = html("button.button.primary.main-action", { type: "button", onclick: makePlay });
  element.append(hint, pass, play);
  const planner = createPlanner(element, { match, felt, say, redraw });
  let selection = { handNumber: 0, keys: [] };

  const hand = () => keyed(match.shown.hands[seat] ?? []);
  const topCard = () => orderIn(match.shown).topCard;
  const tribute = () => owed(match.shown, seat);
  const legal = () => (match.isReady ? match.view.legal : []);
  const playable = () => legal().flatMap((move) => move.cards ?? []);
  const cardButtons = () => [...felt.querySelectorAll("button.hand-card")];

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

  function keep(keys) {
    selection = { handNumber: match.state.handNumber, keys };
  }

  function keepCards(cards) {
    keep(keyed(cards.toSorted()).map(({ key }) => key));
  }

  function afterTap(key, from) {
    const top = topPlay(match.shown);
    if (tribute()) return pickGift(from, key, tribute().count);
    if (top) return pickAnswer(hand(), from, key, top.cards.length, topCard());
    return pickLead(hand(), from, key, topCard());
  }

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
    if (passMove()) match.move(passMove());
    else explain();
  }

  function currentAdvice() {
    return advice(match, { tribute: tribute(), selected: selectedCards().length });
  }

  function mainLabel() {
    const cards = selectedCards();
    if (tribute()) {
      const { count } = tribute();
      return fill(ngettext("Give back %(count)s card", "Give back %(count)s cards", count), {
        count,
      });
    }
    const isSet = new Set(cards.map(rankOf)).size === 1;
    return isSet
      ? fill(gettext("Play %(cards)s"), { cards: setName(cards) })
      : pgettext("cards", "Play");
  }

  function moveFocus(step) {
    const buttons = cardButtons();
    const index = buttons.indexOf(document.activeElement);
    const first = buttons.find((button) => button.ariaDisabled !== "true") ?? buttons[0];
    (index < 0 ? first : buttons.at((index + step) % buttons.length))?.focus();
  }

  /** Selects the next rank, up or down, that can be played. */
  function cycle(step) {
    if (tribute()) return moveFocus(step);
    const group = ({ code }) => (code === topCard() ? code : rankOf(code));
    const able = hand().filter(({ code }) => !match.isReady || playable().includes(code));
    const heads = able.filter(
      (card, index) => index === 0 || group(card) !== group(able[index - 1]),
    );
    if (!heads.length) return explain();
    const held = hand().find(({ key }) => key === selected()[0]);
    const index = held ? heads.findIndex((card) => group(card) === group(held)) : -1;
    const { key } = heads.at(index < 0 ? Math.min(step, 0) : (index + step) % heads.length);
    keep(afterTap(key, []));
    redraw();
    cardButtons()
      .find((button) => button.dataset.key === key)
      .focus();
  }

  function confirm(target) {
    if (!selected().length && target.dataset.key) pick(target.dataset.key);
    else makePlay();
  }

  function press({ key, code, target, repeat }) {
    const onEnter = (act) => !target.closest(".dock, .tools, .plan-panel") && (() => repeat || act());
    const inPlay = {
      ArrowUp: () => cycle(1),
      ArrowDown: () => cycle(-1),
      Escape: () => select([]),
      Enter: onEnter(() => confirm(target)),
      p: () => repeat || makePass(),
    };
    const action = {
      ArrowLeft: () => moveFocus(-1),
      ArrowRight: () => moveFocus(1),
      Home: () => cardButtons().at(0)?.focus(),
      End: () => cardButtons().at(-1)?.focus(),
      ...(planner.isOpen ? { Escape: planner.close, Enter: onEnter(planner.save) } : inPlay),
    }[isP(key, code) ? "p" : key];
    if (action) action();
    return Boolean(action);
  }

  function select(cards) {
    keepCards(cards);
    redraw();
  }

  mountHint(hint, {
    get view() {
      return match.view;
    },
    select,
    say,
    onChange,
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
    aside: () => aside(match),
    putBack: ({ cards }) => cards && keepCards(cards),
    openPlan: planner.open,
    planning: planner.guidance,
    scene: () => ({
      selected: selected(),
      playable: match.isReady ? playable() : null,
      ...planner.scene(),
    }),
    draw() {
      planner.draw();
      const stuck = legal().length === 1 && Boolean(passMove());
      pass.hidden = Boolean(tribute());
      pass.classList.toggle("primary", stuck);
      setAttributes(pass, { "aria-disabled": !passMove() });
      setAttributes(play, { "aria-disabled": !chosenMove() });
      setText(play, mainLabel());
    },
  };
}

// What a tap on a card selects. A selection is a list of the cards' keys.

/** In the exchange any `count` cards will do, and one too many lets go of the first. */
function pickGift(selected, key, count) {
  return selected.includes(key)
    ? selected.filter((each) => each !== key)
    : [...selected, key].slice(-count);
}

/** One tap takes the whole rank, and further taps add or drop single cards. */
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

/** One tap takes as many of the rank as the trick needs. */
function pickAnswer(hand, selected, key, size, topCard) {
  if (selected.includes(key)) return [];
  if (hand.find((card) => card.key === key).code === topCard) return [key];
  const same = sameRank(hand, key).map((card) => card.key);
  return [...new Set([key, ...selected.filter((each) => same.includes(each)), ...same])].slice(
    0,
    size,
  );
}

function sameRank(hand, key) {
  const rank = rankOf(hand.find((card) => card.key === key).code);
  return hand.filter((card) => rankOf(card.code) === rank);
}
