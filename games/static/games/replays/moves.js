// The move list. It holds one stretch of the match at a time, so its cost does not grow with it.

import { closest, find, findAll, html, reconcile, setAttributes, setChildren, setText } from "../site/dom.js";

/** @import { LoggedEvent } from "../matches/types.js" */
/** @import { Child } from "../site/dom.js" */
/** @import { Cursor } from "./cursor.js" */

const ROWS = 28;
const MARGIN = 6; // the stretch moves on before the present row reaches its end
const LANDMARKS = new Set(["deal", "score", "end", "cancel"]);

/**
 * `words(event)` gives a row's content, and `addressOf(seq)` its link.
 * @param {HTMLElement} element
 * @param {{ cursor: Cursor, events: LoggedEvent[], words(event: LoggedEvent): Child, addressOf(seq: number): string }} options
 */
export function createMoveList(element, { cursor, events, words, addressOf }) {
  const list = html("ol");
  /** @param {string} label @param {1 | -1} direction */
  const turner = (label, direction) =>
    html("button.button.quiet.small.wide", { onclick: () => turnPage(direction) }, label);
  const [earlier, later] = [turner(gettext("Earlier moves"), -1), turner(gettext("Later moves"), 1)];
  element.append(earlier, list, later);
  let from = 0; // how many events come before the stretch

  list.addEventListener("click", (click) => {
    const link = closest(click.target, "a");
    if (!link || click.ctrlKey || click.metaKey || click.shiftKey) return;
    click.preventDefault();
    cursor.seek(Number(link.dataset.seq));
  });

  /** @param {number} seq */
  const linkOf = (seq) => findAll(list, "a")[seq - 1 - from];

  const blankRow = () => html("li", html("a", { tabindex: -1 }, html("span.move-number"), html("span")));

  /** @param {HTMLElement} row @param {LoggedEvent} event */
  function fillIn(row, event) {
    const { seq, type } = event;
    const link = setAttributes(find(row, "a"), { href: addressOf(seq), "data-seq": seq });
    row.classList.toggle("is-landmark", LANDMARKS.has(type));
    const [number, text] = link.children;
    setText(number, String(seq));
    setChildren(text, words(event));
  }

  /** @param {number} wanted */
  function showFrom(wanted) {
    from = Math.max(0, Math.min(wanted, events.length - ROWS));
    const stretch = events.slice(from, from + ROWS);
    reconcile(list, stretch, { key: (_, place) => place, create: blankRow, update: fillIn });
    earlier.hidden = from === 0;
    later.hidden = from + ROWS >= events.length;
  }

  function highlight() {
    const [before, now] = [findAll(list, "[aria-current]").at(0), linkOf(cursor.seq)];
    if (before) setAttributes(before, { "aria-current": null, tabindex: -1 });
    if (now) setAttributes(now, { "aria-current": "step", tabindex: 0 });
    return now;
  }

  // Not scrollIntoView, which would drag the whole page away from the table.
  /** @param {HTMLElement} link */
  function centreOn(link) {
    element.scrollTop = link.offsetTop - (element.clientHeight - link.offsetHeight) / 2;
  }

  /** @param {1 | -1} direction */
  function turnPage(direction) {
    const edge = direction < 0 ? from + 1 : from + ROWS;
    showFrom(from + direction * (ROWS - MARGIN));
    highlight();
    centreOn(linkOf(edge));
  }

  function follow({ afresh = false } = {}) {
    const hadFocus = list.contains(document.activeElement);
    const nearTop = !earlier.hidden && cursor.seq <= from + MARGIN;
    const nearEnd = !later.hidden && cursor.seq > from + ROWS - MARGIN;
    if (afresh || !list.hasChildNodes() || nearTop || nearEnd) showFrom(cursor.seq - ROWS / 2);
    const link = highlight();
    if (link) centreOn(link);
    if (hadFocus) link?.focus({ preventScroll: true });
  }

  return { follow };
}
