// Who has held how much: one band a player, from the deal to the last battle.

import { html, refill, svg } from "../../site/dom.js";
import { listOf } from "../../site/text.js";
import { cardCount } from "../words.js";
import { battlesOf } from "./state.js";

/** @import { Scene } from "../types.js" */
/** @import { State } from "./types.js" */

const MOST_POINTS = 120;
const LEAST_SPAN = 20; // battles across the chart, so that the first few do not swing it about

export function createChart() {
  const element = html("div.chart");

  /** @param {State} state @param {Scene} scene */
  function draw(state, { players, viewpoint }) {
    refill(element, [state.battles, state.dealt, viewpoint], () => {
      if (!state.dealt) return null;
      const history = [...[...battlesOf(state)].map(({ counts }) => counts), state.dealt].reverse();
      const holdings = players.map(
        ({ name }, seat) => `${name}: ${cardCount(history[history.length - 1][seat])}`,
      );
      const box = { viewBox: "0 0 100 100", preserveAspectRatio: "none" };
      return [
        html("span", gettext("Who holds how much")),
        svg(
          "svg",
          { ...box, role: "img", "aria-label": listOf(holdings) },
          bands(history, viewpoint ?? 0),
        ),
      ];
    });
  }

  return { element, draw };
}

/**
 * The bands go from the tallest down, each over the last, with the viewer's at the bottom.
 * @param {number[][]} history
 * @param {number} bottom
 */
function bands(history, bottom) {
  const seats = history[0].map((_, step) => (bottom + step) % history[0].length);
  /** @param {number[]} counts @param {number[]} some */
  const sum = (counts, some) => some.reduce((total, seat) => total + counts[seat], 0);
  const [all, last] = [sum(history[0], seats), history.length - 1];
  const stride = Math.ceil(history.length / MOST_POINTS);
  const battles = [...history.keys()].filter((battle) => battle % stride === 0 || battle === last);
  /** @param {number} seat @param {number} index */
  const band = (seat, index) => {
    /** @param {number} battle */
    const y = (battle) => 100 - (100 * sum(history[battle], seats.slice(0, index + 1))) / all;
    const line = battles.map(
      (battle) => `${(100 * battle) / Math.max(last, LEAST_SPAN)},${y(battle)}`,
    );
    const points = `${line.join(" ")} 100,${y(last)} 100,100 0,100`;
    return svg("polygon", { points, "data-colour": seat });
  };
  return seats.map(band).reverse();
}
