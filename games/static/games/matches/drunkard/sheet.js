// Who holds how much now, and the latest battles.

import { html, refill } from "../../site/dom.js";
import { historyItem } from "../board/deck.js";
import { card } from "./deck.js";
import { battlesOf, sheds } from "./state.js";
import { describeWin } from "./words.js";

/** @import { Drawing } from "../types.js" */
/** @import { SettledBattle, State } from "./types.js" */

const BATTLES_SHOWN = 5;

/** @param {HTMLElement} element @returns {Drawing<State>} */
export function createSheet(element) {
  const holdings = html("div.score-sheet");
  const battles = html("div.earlier-tricks");
  element.append(holdings, html("details", html("summary", gettext("Latest battles")), battles));

  return {
    draw(state, { players, viewpoint }) {
      const names = players.map((player) => player.name);
      refill(holdings, [state.battles, state.dealt, viewpoint], () =>
        table(state, names, viewpoint),
      );
      refill(battles, state.battles, () => {
        const latest = [...battlesOf(state)].slice(0, BATTLES_SHOWN);
        if (!latest.length) return html("p", gettext("No battle has been settled yet."));
        return html(
          "ol",
          latest.map((battle) => battleItem(battle, names)),
        );
      });
    },
  };
}

/** @param {State} state @param {string[]} names @param {number | null} viewpoint */
function table(state, names, viewpoint) {
  const won = [...battlesOf(state)].map((battle) => battle.winner);
  const counts = state.last?.counts ?? state.dealt ?? state.counts;
  /** @param {string} name @param {number} seat */
  const row = (name, seat) =>
    html(
      seat === viewpoint ? "tr.is-own" : "tr",
      html("th", { scope: "row" }, html("span.swatch", { "data-colour": seat }), html("bdi", name)),
      html("td", won.filter((winner) => winner === seat).length),
      html("td", counts[seat]),
    );
  const taken = sheds(state) ? gettext("Battles taken") : gettext("Battles won");
  const columns = [gettext("Player"), taken, gettext("Cards")];
  return html(
    "table",
    html(
      "thead",
      html(
        "tr",
        columns.map((text) => html("th", { scope: "col" }, text)),
      ),
    ),
    html("tbody", names.map(row)),
  );
}

/** @param {SettledBattle} battle @param {string[]} names */
function battleItem(battle, names) {
  const laid = battle.laid.flatMap((cards, seat) => (cards.length ? [{ name: names[seat], cards }] : []));
  return historyItem(describeWin(battle, names), laid, card, { value: battle.number });
}
