import { html } from "../../site/dom.js";
import { numeral, signed } from "../../site/text.js";
import { winners } from "../words.js";

/** A card laid over the felt: a heading, and a table with one row a player. */
export function standings({ heading, note, columns, rows }) {
  const row = ({ place, name, remark, cells, own }) =>
    html(
      own ? "tr.is-own" : "tr",
      html("td", html("span.place", { "data-place": place }, place)),
      html("th", { scope: "row" }, html("bdi", name), remark && [" ", html("small", remark)]),
      cells.map((cell) => html("td", cell)),
    );
  const unseen = [gettext("Place"), gettext("Player")].map((t) => html("span.visually-hidden", t));
  return html(
    "section.standings",
    html("h2", heading),
    note && html("p", note),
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
  );
}

/** `measure` is the game's own column: `{label, values}`, by seat. */
export function finalStandings(state, names, { viewpoint, seated, ratings = [] }, measure) {
  const { places, leavers } = state;
  if (!places) {
    return standings({
      heading: gettext("The match is cancelled"),
      note: gettext("It has no result, and changes no rating."),
    });
  }
  const rows = names.map((name, seat) => ({
    name,
    place: places[seat],
    own: seat === viewpoint,
    remark: leavers.includes(seat) && pgettext("a player who resigned", "left"),
    cells: [
      numeral(measure.values[seat]),
      ...(ratings.length ? [ratingChange(ratings.find((each) => each.seat === seat))] : []),
    ],
  }));
  const wonAlone = seated && places.every((place, seat) => (place === 1) === (seat === viewpoint));
  return standings({
    heading: wonAlone ? gettext("You win the match!") : winners(places, names),
    columns: [measure.label, ...(ratings.length ? [gettext("Rating")] : [])],
    rows: rows.sort((one, other) => one.place - other.place),
  });
}

function ratingChange(change) {
  if (!change) return "";
  const [before, after] = [change.before, change.after].map(Math.round);
  return [`${after} `, html(after < before ? "span.loss" : "span.gain", signed(after - before))];
}
