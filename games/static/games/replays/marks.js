// What stands out in a match: timeouts, leaves, stand-ins, and whatever a review adds.

import { html } from "../site/dom.js";

/** @import { Game, LoggedEvent } from "../matches/types.js" */
/** @import { Timeline } from "./timeline.js" */

const TICK_PLACES = 200; // along the scrubber; closer marks share one

/** @param {HTMLElement} ticks @param {Game} game @param {Timeline} timeline */
export function createMarks(ticks, { isMove }, { events, first, last }) {
  const leaves = events.filter((event) => event.type === "leave");
  const timeouts = events.filter((event) => event.timeout && event.type !== "leave");
  /** @type {Map<number, { label: string, tone: string }>} */
  const added = new Map();

  function drawTicks() {
    const tones = [
      ...timeouts.map(({ seq }) => ({ seq, tone: "gold" })),
      ...[...added].map(([seq, { tone }]) => ({ seq, tone })),
      ...leaves.map(({ seq }) => ({ seq, tone: "red" })),
    ];
    /** @param {number} seq */
    const place = (seq) => Math.round((TICK_PLACES * (seq - first)) / Math.max(1, last - first));
    const byPlace = new Map(tones.map(({ seq, tone }) => [place(seq), tone]));
    ticks.replaceChildren(
      ...[...byPlace].map(([at, tone]) => html(`i.${tone}`, { "--at": at / TICK_PLACES })),
    );
  }

  /** @param {LoggedEvent} event */
  function marksOn(event) {
    const { seq, seat, type, timeout } = event;
    const standIn = isMove(event) && leaves.some((each) => each.seat === seat && each.seq < seq);
    return [
      timeout && { label: gettext("Timeout"), tone: "gold" },
      type === "leave" && { label: pgettext("a player's seat", "Left"), tone: "red" },
      standIn && { label: gettext("Stand-in"), tone: "" },
      added.get(seq),
    ].flatMap((mark) => mark || []);
  }

  drawTicks();
  return {
    /** @param {LoggedEvent} event */
    badges: (event) =>
      marksOn(event).flatMap(({ label, tone }) => [" ", html(tone ? `span.badge.${tone}` : "span.badge", label)]),
    /** @param {number} seq @param {string} label @param {string} tone */
    add(seq, label, tone) {
      added.set(seq, { label, tone });
      drawTicks();
    },
  };
}
