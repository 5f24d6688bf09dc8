// Who holds how much now, and the latest battles.

import { html, refill } from "../../site/dom.js";
import { accountOf } from "../board/deck.js";
import { card } from "./deck.js";
import { battlesOf, sheds } from "./state.js";
import { describeWin } from "./words.js";

const BATTLES_SHOWN = 5;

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

function table(state, names, viewpoint) {
  const won = [...battlesOf(state)].map((battle) => battle.winner);
  const counts = state.last?.counts ?? state.dealt ?? state.counts;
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

function battleItem(battle, names) {
  const laid = battle.laid.flatMap((cards, seat) => (cards.length ? [[names[seat], cards]] : []));
  return accountOf(describeWin(battle, names), laid, card, { value: battle.number });
}
