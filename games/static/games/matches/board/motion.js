// Cards glide from where they were to where a redraw has put them.
//
// A moving element has `data-moves` (its card's code, if known). A new one comes from the card
// of the same code that has just gone, or else from the `data-anchor` that its `data-from` names.

import { required } from "../../site/dom.js";

/** @typedef {HTMLElement | SVGElement} Card */

const GLIDE = { duration: 260, easing: "cubic-bezier(0.2, 0.7, 0.2, 1)" };
const STAGGER_MS = 22;

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/**
 * Runs `redraw`. Cards that it takes away are swept to the anchor named `exit`, if any.
 * @param {HTMLElement} frame
 * @param {{ animate: boolean, exit: string | null }} options
 * @param {() => void} redraw
 */
export function withMotion(frame, { animate, exit }, redraw) {
  frame.classList.toggle("is-still", !animate);
  if (!animate || prefersStillness()) return redraw();
  const before = measure(frame);
  redraw();
  const after = measure(frame);
  const gone = [...before.keys()].filter((card) => !after.has(card));
  /** @param {string | null | undefined} name */
  const anchor = (name) => frame.querySelector(`[data-anchor="${name}"]`)?.getBoundingClientRect();
  let arrivals = 0;
  for (const [card, box] of after) {
    const twin = before.has(card) ? card : takeTwin(gone, card);
    if (twin) glide(card, required(before.get(twin)), box);
    else arrive(card, anchor(card.dataset.from), box, arrivals++);
  }
  const target = anchor(exit);
  if (target) for (const card of gone) sweep(frame, card, required(before.get(card)), target);
}

/**
 * Turns a card that has a face and a back, as it comes to show its face.
 * @param {Card} card
 */
export function turnOver(card) {
  if (prefersStillness()) return;
  card.animate({ rotate: ["y 180deg", "y 0deg"] }, { duration: 340, easing: "ease-in-out" });
}

/** @param {HTMLElement} frame */
function measure(frame) {
  const cards = /** @type {Card[]} */ ([...frame.querySelectorAll("[data-moves]")]);
  return new Map(cards.map((card) => [card, card.getBoundingClientRect()]));
}

/** @param {Card[]} gone @param {Card} card */
function takeTwin(gone, { dataset: { moves } }) {
  const index = moves ? gone.findIndex((card) => card.dataset.moves === moves) : -1;
  return index < 0 ? null : gone.splice(index, 1)[0];
}

/** @param {DOMRect} from @param {DOMRect} to */
function offset(from, to) {
  const x = from.x + from.width / 2 - to.x - to.width / 2;
  const y = from.y + from.height / 2 - to.y - to.height / 2;
  return Math.hypot(x, y) < 1 ? null : `translate(${x}px, ${y}px)`;
}

/** @param {Card} card @param {DOMRect} from @param {DOMRect} to */
function glide(card, from, to) {
  const away = offset(from, to);
  // Added to any glide that is under way, so that a card never jumps.
  if (away) card.animate({ transform: [away, "none"] }, { ...GLIDE, composite: "add" });
}

/** @param {Card} card @param {DOMRect | undefined} from @param {DOMRect} to @param {number} index */
function arrive(card, from, to, index) {
  const away = from && offset(from, to);
  if (!away) return;
  card.animate(
    { transform: [`${away} scale(0.5)`, "none"], opacity: [0, 1, 1, 1] },
    { ...GLIDE, delay: Math.min(index, 20) * STAGGER_MS, fill: "backwards" },
  );
}

/** @param {HTMLElement} frame @param {Card} card @param {DOMRect} from @param {DOMRect} to */
function sweep(frame, card, from, to) {
  const origin = frame.getBoundingClientRect();
  delete card.dataset.moves;
  card.setAttribute("aria-hidden", "true");
  Object.assign(card.style, {
    position: "absolute",
    left: `${from.x - origin.x}px`,
    top: `${from.y - origin.y}px`,
    pointerEvents: "none",
  });
  card.style.setProperty("--card-width", `${from.width}px`);
  frame.append(card);
  const keyframes = {
    transform: ["none", `${offset(to, from) ?? ""} scale(0.4)`],
    opacity: [1, 1, 0],
  };
  card.animate(keyframes, { duration: 340, easing: "ease-in" }).onfinish = () => card.remove();
}
