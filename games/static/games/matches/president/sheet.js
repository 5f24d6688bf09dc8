// The score sheet, the card tracker, and the earlier tricks of this hand.

import { html, refill } from "../../site/dom.js";
import { capitalised, fill, numeral, signed } from "../../site/text.js";
import { historyItem } from "../board/deck.js";
import { orderIn, ranksInPack, SUITS } from "./cards.js";
import { card } from "./deck.js";
import { describe, rankName } from "./words.js";

/** @import { Child } from "../../site/dom.js" */
/** @import { Drawing, Scene } from "../types.js" */
/** @import { EndedTrick, Score, State } from "./types.js" */

/** @param {HTMLElement} element @returns {Drawing<State>} */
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

/** @param {State} state @param {string[]} names @param {number | null} viewpoint @param {boolean} ended */
function scoreTable({ sheet, scores, handNumber, multiplier }, names, viewpoint, ended) {
  const current = !ended && handNumber > sheet.length && { hand_number: handNumber, multiplier, points: null };
  const hands = current ? [...sheet, current] : sheet;
  /** @param {Pick<Score, "hand_number" | "multiplier">} hand */
  const heading = ({ hand_number: number, multiplier: times }) => {
    const title = fill(gettext("Hand %(number)s: points count ×%(times)s"), { number, times });
    return html("th", { scope: "col", title }, number, " ", html("small", `×${times}`));
  };
  /** @param {string} name @param {number} seat */
  const row = (name, seat) =>
    html(
      seat === viewpoint ? "tr.is-own" : "tr",
      html("th", { scope: "row" }, html("bdi", name)),
      hands.map(({ points }) => html("td", points ? signed(points[seat]) : "·")),
      html("td", numeral(scores[seat])),
    );
  /** @param {string} text */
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

/** @param {EndedTrick} trick @param {string[]} names @param {Scene} scene */
function trickItem({ turns, event }, names, scene) {
  const plays = turns.filter((turn) => turn.type === "play").map(({ seat, cards }) => ({ name: names[seat], cards }));
  const outcome = event ? describe(event, scene) : gettext("The last trick");
  return historyItem(outcome, plays, card);
}

/**
 * The tracker reads only plays, which everyone has seen.
 * @param {State} state
 */
const playedCards = ({ tricks, trick }) =>
  [...tricks.flatMap(({ turns }) => turns), ...trick].flatMap((turn) => (turn.type === "play" ? turn.cards : []));

/**
 * Has a column for each rank, from low to high by the order in force, and a dot for each card played.
 * @param {State} state
 */
function trackerTable(state) {
  const [played, ranks, { topCard }] = [playedCards(state), ranksInPack(state), orderIn(state)];
  /** @param {string} code */
  const times = (code) => played.filter((each) => each === code).length;
  /** @param {number} rank */
  const left = (rank) => SUITS.reduce((sum, suit) => sum + state.options.packs - times(rank + suit), 0);
  /** @param {Child} text */
  const unseen = (text) => html("span.visually-hidden", text);
  /** @param {string} code */
  const cell = (code) =>
    html(
      code === topCard ? "td.is-top-card" : "td",
      html("span", { "aria-hidden": "true" }, "●".repeat(times(code))),
      unseen(times(code)),
    );
  /** @param {string} suit */
  const suitRow = (suit) =>
    html(
      "tr",
      html("th", { scope: "row", "data-suit": suit }, unseen(suitName(suit))),
      ranks.map((rank) => cell(rank + suit)),
    );
  /** @param {number} rank */
  const heading = (rank) => html("th", { scope: "col", title: capitalised(rankName(rank)) }, rank);
  const leftRow = html(
    "tr",
    html("th", { scope: "row" }, pgettext("cards not played yet", "Left")),
    ranks.map((rank) => html(left(rank) ? "td" : "td.is-gone", left(rank))),
  );
  return html(
    "table",
    html("caption", gettext("Played in this hand")),
    html("thead", html("tr", html("td"), ranks.map(heading))),
    html("tbody", SUITS.map(suitRow)),
    html("tfoot", leftRow),
  );
}

/** @param {string} suit */
function suitName(suit) {
  return {
    o: pgettext("Spanish suit", "Golds"),
    c: pgettext("Spanish suit", "Cups"),
    e: pgettext("Spanish suit", "Swords"),
    b: pgettext("Spanish suit", "Clubs"),
  }[suit];
}
