// The cards at the bottom of the felt, in as many even rows as the width needs.

import { html, reconcile, setAttributes, setText } from "../../site/dom.js";
import { fill } from "../../site/text.js";
import { keyed, rankOf } from "./cards.js";
import { card } from "./deck.js";
import { cardName } from "./words.js";

const LEAST_SHOWN = 0.36; // of a card's width: enough for its index, and for a thumb

/** With `onPick(key)` the cards are buttons, which together are one stop for the Tab key. */
export function createHand(onPick) {
  const element = html("div.hand", { role: onPick ? "toolbar" : "group" });
  const frame = html("div.hand-frame", element);
  let fit = null; // cards in a row; kept, since measuring makes the browser lay out the whole page
  new ResizeObserver(() => {
    fit = null;
    layOut();
  }).observe(frame);
  element.addEventListener("focusin", ({ target }) => makeTabStop(target));

  function measureFit() {
    const width = element.firstElementChild?.offsetWidth;
    if (!width) return null;
    return Math.max(1, Math.floor((frame.clientWidth - width) / (width * LEAST_SHOWN)) + 1);
  }

  function layOut() {
    const count = element.children.length;
    fit ??= measureFit();
    if (!fit || !count) return;
    setAttributes(element, { "--columns": Math.ceil(count / Math.ceil(count / fit)) });
  }

  function makeTabStop(stop) {
    for (const each of element.children) each.tabIndex = each === stop ? 0 : -1;
  }

  function create({ code, key }, from) {
    const picture = card(code, { "data-moves": code ?? "", "data-from": from });
    if (!onPick) return html("span.hand-card", picture);
    const attributes = {
      type: "button",
      tabindex: -1,
      "data-key": key,
      onclick: () => onPick(key),
    };
    return html("button.hand-card", attributes, picture);
  }

  /** `cards` is null for a hand that is not seen. `playable` is null when nothing is dimmed. */
  function draw({ cards, count, label, from, fresh, selected = [], playable = null, marked = [], plan }) {
    const focused = [...element.children].indexOf(document.activeElement);
    const backs = () => Array.from({ length: count }, (_, key) => ({ code: null, key }));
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
      const heir = element.children[focused] ?? element.lastElementChild;
      (heir ?? element.closest("[tabindex]"))?.focus({ preventScroll: true });
    }
  }

  return { frame, draw };
}

/** A tick on a card that may answer, and on one that leads, its place in the list. */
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
 */
export function drawOpenHand(element, cards, topCard) {
  const create = () => html("span.card-corner", { role: "img" });
  const update = (corner, code) => inscribe(corner, code, topCard);
  reconcile(element, cards, { key: (_, place) => place, create, update });
}

function inscribe(corner, code, topCard) {
  if (corner.dataset.code === code) return;
  setAttributes(corner, { "data-code": code, "aria-label": cardName(code) });
  corner.classList.toggle("is-top-card", code === topCard);
  setText(corner, String(rankOf(code)));
}
