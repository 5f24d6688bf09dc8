// One line a player through the whole match. A click or a drag seeks.

import { html, setText, svg } from "../site/dom.js";
import { fill, numeral } from "../site/text.js";

/** @import { ShownPlayer } from "../matches/types.js" */
/** @import { Cursor } from "./cursor.js" */
/** @import { Timeline } from "./timeline.js" */

const MOST_POINTS = 300;
const [WIDTH, HEIGHT] = [1000, 100];

/**
 * @param {HTMLElement} element
 * @param {{ cursor: Cursor, timeline: Timeline, players: ShownPlayer[], title: string }} options
 */
export function createChart(element, { cursor, timeline, players, title }) {
  const { samples, first, last } = timeline;
  const span = Math.max(1, last - first);
  const low = samples.reduce((least, { values }) => Math.min(least, ...values), 0);
  const high = samples.reduce((most, { values }) => Math.max(most, ...values), 1);
  /** @param {number} seq */
  const x = (seq) => (WIDTH * (seq - first)) / span;
  /** @param {number} value */
  const y = (value) => (HEIGHT * (high - value)) / (high - low);

  const stride = Math.ceil(samples.length / MOST_POINTS);
  const shown = samples.filter((_, index) => index % stride === 0 || index === samples.length - 1);
  /** @param {unknown} _ @param {number} seat */
  const line = (_, seat) => {
    const points = shown.map(({ seq, values }) => `${x(seq)},${y(values[seat])}`);
    return svg("polyline", { points: points.join(" "), "data-colour": seat });
  };
  const picture = svg(
    "svg",
    {
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      preserveAspectRatio: "none",
      role: "img",
      "aria-label": fill(gettext("A chart of the whole match: %(title)s"), { title }),
    },
    svg("line", { x1: 0, x2: WIDTH, y1: y(0), y2: y(0) }),
    players.map(line),
  );
  const needle = html("div.plot-needle");
  const plot = html("div.plot", picture, needle);
  const scale = html("div.plot-scale", [high, low].map((value) => html("span", numeral(value))));
  const readings = players.map(() => html("b"));
  /** @param {ShownPlayer} player @param {number} seat */
  const key = ({ name }, seat) =>
    html("li", html("span.swatch", { "data-colour": seat }), html("bdi", name), " ", readings[seat]);
  element.append(html("h2", title), html("div.plot-frame", scale, plot), html("ul.plot-key", players.map(key)));

  /** @param {MouseEvent} event */
  function seekTo({ clientX }) {
    const { left, width } = plot.getBoundingClientRect();
    cursor.seek(first + Math.round((span * (clientX - left)) / width));
  }
  // A finger seeks only once it proves not to be scrolling the page.
  plot.addEventListener("click", seekTo);
  plot.addEventListener("pointermove", (event) => event.buttons === 1 && isSideways(event) && seekTo(event));

  cursor.listen(() => {
    needle.style.translate = `${(100 * x(cursor.seq)) / WIDTH}%`;
    const sample = samples.findLast(({ seq }) => seq <= cursor.seq);
    readings.forEach((reading, seat) => setText(reading, numeral(sample?.values[seat] ?? 0)));
  });
}

/** @param {MouseEvent} event */
const isSideways = ({ movementX, movementY }) => Math.abs(movementX) > Math.abs(movementY);
