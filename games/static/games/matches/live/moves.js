// The match in words: the list of moves, what happened since the player last looked, and what a
// screen reader is told.

import { byId, find, html, setText } from "../../site/dom.js";
import { fill, formatMoment } from "../../site/text.js";

/** @import { Game, LoggedEvent, Scene } from "../types.js" */

const LINES_KEPT = 200;
const ANNOUNCEMENTS_KEPT = 12;

/** @param {Game} game @param {() => Scene} sceneOf @param {(event: LoggedEvent) => boolean} isOrdered */
export function createMoveList(game, sceneOf, isOrdered) {
  const list = byId("moves");
  const [missedList, more] = [find(byId("missed"), "ol"), byId("missed-more", HTMLButtonElement)];
  /** @type {LoggedEvent[]} */
  const unlisted = [];

  /** @param {LoggedEvent} event */
  function line(event) {
    const attributes = { "data-type": event.type, title: formatMoment(event.at) };
    const move = game.describe(event, sceneOf());
    if (!isOrdered(event)) return html(event.timeout ? "li.is-timeout" : "li", attributes, move);
    return html("li.is-ordered", attributes, fill(gettext("%(move)s (by your plan)"), { move }));
  }

  /** The list of what was missed is a few lines high, so a button counts those below it. */
  function countLinesBelow() {
    const { bottom } = missedList.getBoundingClientRect();
    /** @param {Element} each */
    const below = (each) => each.getBoundingClientRect().bottom > bottom + 1;
    const count = [...missedList.children].filter(below).length;
    more.disabled = !count;
    more.hidden = !count && !missedList.scrollTop;
    setText(more, count ? fill(ngettext("%(count)s more", "%(count)s more", count), { count }) : gettext("That is all"));
  }

  new ResizeObserver(countLinesBelow).observe(missedList);
  missedList.addEventListener("scroll", countLinesBelow);
  more.addEventListener("click", () => missedList.scrollBy(0, missedList.clientHeight));

  /** @param {LoggedEvent[]} events */
  const lines = (events) => events.filter(game.isNotable).slice(-LINES_KEPT).map(line);

  return {
    /** @param {LoggedEvent} event */
    add: (event) => unlisted.push(event),

    draw() {
      list.prepend(...lines(unlisted.splice(0)).reverse());
      while (list.childElementCount > LINES_KEPT) list.lastElementChild?.remove();
    },

    /** @param {LoggedEvent[]} events @param {{ open: boolean }} options */
    showMissed(events, { open }) {
      const count = events.filter(game.isNotable).length;
      if (!count) return;
      const missed = byId("missed");
      const heading = ngettext(
        "Since you last looked: %(count)s event",
        "Since you last looked: %(count)s events",
        count,
      );
      const ordered = events.filter(isOrdered).length;
      const parts = [fill(heading, { count })];
      if (ordered) parts.push(fill(gettext("by your plan: %(ordered)s"), { ordered }));
      setText(find(missed, "summary"), parts.join(" · "));
      const gist = game.sumUp?.(events, sceneOf());
      const cut = count > LINES_KEPT && gettext("The earlier ones are in the replay.");
      const notes = [gist, cut].filter(Boolean).map((note) => html("li", html("b", note)));
      missedList.replaceChildren(...notes, ...lines(events));
      find(missed, "details", HTMLDetailsElement).open = open;
      find(missed, ".icon-button").onclick = () => {
        missed.hidden = true;
        byId("felt").focus();
      };
      missed.hidden = false;
      countLinesBelow();
    },

    hideMissed() {
      byId("missed").hidden = true;
    },
  };
}

/**
 * Says a sentence to a screen reader, after whatever it is saying.
 * @param {string} sentence
 */
export function announce(sentence) {
  if (!sentence) return;
  const region = byId("announcements");
  region.append(html("p", sentence));
  if (region.childElementCount > ANNOUNCEMENTS_KEPT) region.firstElementChild?.remove();
}
