// The score sheet, and the earlier tricks of this hand.

import { html, refill } from "../../site/dom.js";
import { fill, numeral, signed } from "../../site/text.js";
import { accountOf } from "../board/account.js";
import { card } from "./deck.js";
import { playedCards, trackerTable } from "./tracker.js";
import { describe } from "./words.js";

export function createSheet(element) {
  const scores = html("div.score-sheet", {
    role: "group",
    tabindex: 0,
    "aria-label": gettext("Score sheet"),
  });
  const tricks = html("div.earlier-tricks");
  const earlier = html("details", html("summary", gettext("Earlier tricks of this hand")), tricks);
  const tracker = html("div.tracker");
  element.append(scores, tracker, earlier);

  return {
    draw(state, scene) {
      const names = scene.players.map((player) => player.name);
      const ended = Boolean(state.places || state.cancelled);
      const { sheet, handNumber, exchange } = state;
      refill(scores, [sheet.length, handNumber, ended, scene.viewpoint], () =>
        scoreTable(state, names, scene.viewpoint, ended),
      );
      tracker.hidden = !scene.tracker || ended;
      if (!tracker.hidden) refill(tracker, [playedCards(state), state.reversed], () => trackerTable(state));
      const data = [handNumber, state.tricks.length, exchange.length, scene.viewpoint, scene.open];
      refill(tricks, data, () => [
        state.tricks.length
          ? html(
              "ol",
              { reversed: "" },
              state.tricks.map((t) => trickItem(t, names, scene)).reverse(),
            )
          : html("p", gettext("No trick has been taken yet.")),
        exchange.map((transfer) => html("p", describe(transfer, scene))),
      ]);
    },
  };
}

function scoreTable({ sheet, scores, handNumber, multiplier }, names, viewpoint, ended) {
  const current = !ended && handNumber > sheet.length && { hand_number: handNumber, multiplier };
  const hands = current ? [...sheet, current] : sheet;
  const heading = ({ hand_number: number, multiplier: times }) => {
    const title = fill(gettext("Hand %(number)s: points count ×%(times)s"), { number, times });
    return html("th", { scope: "col", title }, number, " ", html("small", `×${times}`));
  };
  const row = (name, seat) =>
    html(
      seat === viewpoint ? "tr.is-own" : "tr",
      html("th", { scope: "row" }, html("bdi", name)),
      hands.map(({ points }) => html("td", points ? signed(points[seat]) : "·")),
      html("td", numeral(scores[seat])),
    );
  const column = (text) => html("th", { scope: "col" }, text);
  return html(
    "table",
    html(
      "thead",
      html("tr", column(gettext("Hand")), hands.map(heading), column(gettext("Total"))),
    ),
    html("tbody", names.map(row)),
  );
}

function trickItem({ turns, event }, names, scene) {
  const plays = turns.flatMap(({ seat, cards }) => (cards ? [[names[seat], cards]] : []));
  const outcome = event ? describe(event, scene) : gettext("The last trick");
  return accountOf(outcome, plays, card);
}
