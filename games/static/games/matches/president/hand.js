// The cards at the bottom of the felt, in as many even rows as the width needs.

import { closest, findAll, html, reconcile, setAttributes, setText } from "../../site/dom.js";
import { fill } from "../../site/text.js";
import { keyed, rankOf } from "./cards.js";
import { card } from "./deck.js";
import { cardName } from "./words.js";

/** @import { KeyedCard, Marks, Plan } from "./types.js" */

/**
 * @typedef {object} ShownHand
 * @property {string[] | null} cards It is null for a hand that is not seen.
 * @property {number} count
 * @property {string} label
 * @property {string} from The anchor from which new cards glide in.
 * @property {string[]} fresh The cards that the exchange has just brought.
 * @property {string[]} [marked]
 */

const LEAST_SHOWN = 0.36; // of a card's width: enough for its index, and for a thumb

/**
 * With `onPick` the cards are buttons, which together are one stop for the Tab key.
 * @param {(key: string) => void} [onPick]
 */
export function createHand(onPick) {
  const element = html("div.hand", { role: onPick ? "toolbar" : "group" });
  const frame = html("div.hand-frame", element);
  /** @type {number | null} */
  let fit = null; // cards in a row; kept, since measuring makes the browser lay out the whole page
  new ResizeObserver(() => {
    fit = null;
    layOut();
  }).observe(frame);
  element.addEventListener("focusin", ({ target }) => makeTabStop(target));

  const cardElements = () => findAll(element, ".hand-card");

  function measureFit() {
    const width = cardElements().at(0)?.offsetWidth;
    if (!width) return null;
    return Math.max(1, Math.floor((frame.clientWidth - width) / (width * LEAST_SHOWN)) + 1);
  }

  function layOut() {
    const count = element.children.length;
    fit ??= measureFit();
    if (!fit || !count) return;
    setAttributes(element, { "--columns": Math.ceil(count / Math.ceil(count / fit)) });
  }

  /** @param {EventTarget | null} stop */
  function makeTabStop(stop) {
    for (const each of cardElements()) each.tabIndex = each === stop ? 0 : -1;
  }

  /** @param {KeyedCard} card @param {string} from */
  function create({ code, key }, from) {
    const picture = card(code, { "data-moves": code, "data-from": from });
    if (!onPick) return html("span.hand-card", picture);
    const attributes = {
      type: "button",
      tabindex: -1,
      "data-key": key,
      onclick: () => onPick(key),
    };
    return html("button.hand-card", attributes, picture);
  }

  /** @param {ShownHand & Marks} hand */
  function draw({ cards, count, label, from, fresh, selected = [], playable = null, marked = [], plan }) {
    const focused = cardElements().findIndex((each) => each === document.activeElement);
    const backs = () => Array.from({ length: count }, (_, place) => ({ code: "", key: String(place) }));
    setAttributes(element, { "aria-label": label });
    reconcile(element, cards ? keyed(cards) : backs(), {
      key: ({ key }) => key,
      create: (item) => create(item, from),
      update(child, { code, key }) {
        const dimmed = playable !== null && !playable.includes(code);
        child.classList.toggle("is-dimmed", dimmed);
        child.classList.toggle("is-fresh", fresh.includes(code));
        child.classList.toggle(
          "is-marked",
          keyed(marked).some((each) => each.key === key),
        );
        if (!onPick) return;
        if (plan) markPlan(child, key, plan);
        const pressed = selected.includes(key);
        setAttributes(child, { "aria-pressed": pressed, "aria-disabled": dimmed && !pressed });
      },
    });
    layOut();
    if (!onPick) return;
    const stop = element.querySelector('[tabindex="0"]');
    if (!stop || (focused < 0 && stop.matches(".is-dimmed"))) {
      makeTabStop(element.querySelector(".hand-card:not(.is-dimmed)") ?? element.firstElementChild);
    }
    if (focused >= 0 && !element.contains(document.activeElement)) {
      const next = cardElements()[focused] ?? cardElements().at(-1);
      (next ?? closest(element, "[tabindex]"))?.focus({ preventScroll: true });
    }
  }

  return { frame, draw };
}

/**
 * Puts a tick on a card that may answer, and on one that leads, its place in the list.
 * @param {HTMLElement} button
 * @param {string} key
 * @param {Plan} plan
 */
function markPlan(button, key, { answers, leads }) {
  const [answer, number] = [answers.includes(key), leads.findIndex((set) => set.includes(key)) + 1];
  const words = [answer && gettext("To answer"), number && fill(gettext("Lead %(number)s"), { number })];
  button.classList.toggle("is-planned-lead", number > 0);
  setAttributes(button, {
    "data-plan": `${answer ? "✓" : ""}${number || ""}` || null,
    "aria-description": words.filter(Boolean).join(", ") || null,
  });
}

/**
 * Draws an opponent's cards face up. There is room only for their corners, and each is one element,
 * since a replay may redraw ninety of them at every seek.
 * @param {Element} element
 * @param {string[]} cards
 * @param {string | null} topCard
 */
export function drawOpenHand(element, cards, topCard) {
  reconcile(element, cards, {
    key: (_, place) => place,
    create: () => html("span.card-corner", { role: "img" }),
    update: (corner, code) => fillIn(corner, code, topCard),
  });
}

/** @param {HTMLElement} corner @param {string} code @param {string | null} topCard */
function fillIn(corner, code, topCard) {
  if (corner.dataset.code === code) return;
  setAttributes(corner, { "data-code": code, "aria-label": cardName(code) });
  corner.classList.toggle("is-top-card", code === topCard);
  setText(corner, String(rankOf(code)));
}
