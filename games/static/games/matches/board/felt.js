// What every game's board has: a caption, seats round a centre, and the viewer's own place.

import { html, refill } from "../../site/dom.js";
import { createSeat } from "./seat.js";
import { finalStandings } from "./standings.js";

/** @import { Child } from "../../site/dom.js" */
/** @import { CommonState, FullScene, Scene, Story } from "../types.js" */
/** @import { Plate } from "./seat.js" */
/** @import { Measure } from "./standings.js" */

const MOST_A_SIDE = 3;

/** @param {HTMLElement} frame @param {{ game: string, clockwise: boolean }} options */
export function createFelt(frame, { game, clockwise }) {
  const caption = html("p.felt-caption");
  const [left, top, right] = ["left", "top", "right"].map((side) => html(`div.ring-${side}`));
  const centre = html("div.ring-centre", { "data-anchor": "centre" });
  const notice = html("div.ring-notice");
  const home = html("div.home");
  const ownSeat = html("div.home-seat");
  // In the order of play, which is the order in which a screen reader meets the seats.
  const sides = clockwise ? [left, top, right] : [right, top, left];
  const ring = html("div.ring", notice, sides, centre);
  home.append(ownSeat);
  frame.classList.add("board", "felt", `felt-${game}`);
  frame.classList.toggle("is-clockwise", clockwise);
  frame.prepend(caption, ring, home);
  /** @type {ReturnType<typeof createSeat>[]} */
  const seats = [];
  let arranged = "";

  /** @param {number} count @param {number} bottom */
  function arrange(count, bottom) {
    if (arranged === `${count}:${bottom}`) return;
    arranged = `${count}:${bottom}`;
    while (seats.length < count) seats.push(createSeat(seats.length));
    const [own, ...others] = Array.from(
      { length: count },
      (_, step) => seats[(bottom + step) % count].element,
    );
    const aSide = count < 4 ? 0 : Math.min(MOST_A_SIDE, Math.max(1, Math.ceil((count - 4) / 2)));
    sides[0].replaceChildren(...others.splice(0, aSide));
    sides[2].replaceChildren(...others.splice(others.length - aSide));
    top.replaceChildren(...others);
    ownSeat.replaceChildren(own);
    frame.dataset.seats = String(count);
    frame.classList.toggle("is-crowded", count > 6);
  }

  return {
    caption,
    centre,
    home,

    /**
     * `details` fills what a seat holds, and returns the rest of its plate.
     * @param {CommonState} state
     * @param {FullScene} scene
     * @param {(seat: number, holding: HTMLElement) => Plate} details
     */
    drawSeats(state, { players, viewpoint, seated, toAct, taps }, details) {
      arrange(players.length, viewpoint ?? 0);
      players.forEach((player, number) => {
        const seat = seats[number];
        const left = state.leavers.includes(number);
        seat.update({
          player,
          own: Boolean(seated) && number === viewpoint, // a tap near one's cards must not leave the table
          left,
          taps,
          toAct: toAct.includes(number),
          ...details(number, seat.holding),
        });
      });
    },

    /**
     * Lays the result over the table, or until then the game's own `interim` notice.
     * @param {CommonState} state
     * @param {Scene} scene
     * @param {{ measure: Measure, story?: () => Story, interim?: { data: unknown, build(): Child } }} options
     */
    drawNotice(state, scene, { measure, story, interim }) {
      const ended = state.places || state.cancelled;
      const data = ended ? [scene.result, scene.ratings, scene.story, scene.viewpoint] : (interim?.data ?? null);
      const told = () => (story ? { ...scene, story: story() } : scene);
      refill(notice, data, () => (ended ? finalStandings(state, told(), measure) : interim?.build()));
      frame.classList.toggle("has-notice", data !== null);
    },
  };
}

/**
 * Fills in every field of a scene that a caller may leave out.
 * @template {Scene} S
 * @param {S} scene
 */
export function fullScene(scene) {
  return { open: false, animate: false, toAct: [], ...scene };
}
