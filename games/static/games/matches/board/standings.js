import { html, svg } from "../../site/dom.js";
import { numeral, signed } from "../../site/text.js";
import { linkedName } from "./seat.js";

/** @import { Change } from "../../site/answers.js" */
/** @import { Child } from "../../site/dom.js" */
/** @import { CommonState, Scene, Story } from "../types.js" */

/**
 * @typedef {object} Row
 * @property {number | null} place
 * @property {string} name
 * @property {string | null} [profile]
 * @property {string | null} [remark]
 * @property {Child[]} cells
 * @property {boolean} own
 */
/** @typedef {{ label: string, values: number[] }} Measure The game's own column, by seat. */

/**
 * Builds the card that is laid over the felt: a heading, a row for each player, and notes.
 * @param {{ heading: string, note?: Child, columns?: string[], rows?: Row[], story?: Story }} content
 */
export function standings({ heading, note, columns = [], rows, story }) {
  /** @param {Row} row */
  const row = ({ place, name, profile, remark, cells, own }) =>
    html(
      own ? "tr.is-own" : "tr",
      html("td", place && html("span.place", { "data-place": place }, place)),
      html(
        "th",
        { scope: "row" },
        html("div", linkedName({ name, profile }), remark && [" ", html("small", remark)]),
      ),
      cells.map((cell) => html("td", cell)),
    );
  const unseen = [gettext("Place"), gettext("Player")].map((t) => html("span.visually-hidden", t));
  return html(
    "section.standings",
    { tabindex: 0, "aria-label": heading }, // it scrolls in a low window
    html("h2", heading),
    rows &&
      html(
        "table",
        html(
          "thead",
          html(
            "tr",
            [...unseen, ...columns].map((t) => html("th", { scope: "col" }, t)),
          ),
        ),
        html("tbody", rows.map(row)),
      ),
    [note].flat().map((sentence) => sentence && html("p", sentence)),
    story?.lines.length ? html("div.story", story.curve && curveOf(story.curve), story.lines.map((line) => html("p", line))) : null,
  );
}

/** @param {NonNullable<Story["curve"]>} curve */
function curveOf({ label, values }) {
  const points = values.map((value, index) => `${(100 * index) / (values.length - 1)},${100 - 100 * value}`).join(" ");
  const box = { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": "true" };
  const picture = svg("svg", box, svg("polygon", { points: `0,100 ${points} 100,100` }), svg("polyline", { points }));
  return html("figure", html("figcaption", label), picture);
}

/**
 * The scene's `result` has the server's words for the ending, once they have arrived.
 * @param {CommonState} state
 * @param {Scene} scene
 * @param {Measure} measure
 */
export function finalStandings({ places }, { players, viewpoint, result, ratings = [], story }, measure) {
  const words = {
    heading: result?.headline ?? gettext("The match is over"),
    note: result && [result.series_score && html("b", result.series_score), ...result.reasons],
  };
  if (!places) return standings(words);
  const rated = ratings.length > 0 && !result?.void;
  const rows = players.map(({ name, profile }, seat) => ({
    name,
    profile,
    place: result ? result.seats[seat].place : places[seat],
    own: seat === viewpoint,
    remark: result?.seats[seat].left,
    cells: [
      numeral(measure.values[seat]),
      ...(rated ? [ratingChange(ratings.find((each) => each.seat === seat))] : []),
    ],
  }));
  return standings({
    ...words,
    story,
    columns: [measure.label, ...(rated ? [gettext("Rating")] : [])],
    rows: rows.sort((one, other) => Number(one.place) - Number(other.place)),
  });
}

/** @param {Change | undefined} change */
function ratingChange(change) {
  if (!change) return "";
  const [before, after] = [change.before, change.after].map(Math.round);
  if (after === before) return `${after} ±0`;
  return [`${after} `, html(after < before ? "span.loss" : "span.gain", signed(after - before))];
}
