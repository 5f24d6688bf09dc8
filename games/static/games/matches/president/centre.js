// The middle of the felt: the trick, or the exchange that comes before the first one.

import { html, reconcile, refill, setAttributes } from "../../site/dom.js";
import { capitalised, fill } from "../../site/text.js";
import { seatAnchor } from "../board/seat.js";
import { card } from "./deck.js";
import { inExchange, topPlay } from "./state.js";
import { cardsSeen, describe, setName } from "./words.js";

/** @import { FullScene, Scene } from "../types.js" */
/** @import { CountedTransfer, State } from "./types.js" */

const PLAYS_SHOWN = 3;

/** @param {HTMLElement} centre @returns {(state: State, scene: FullScene) => void} */
export function createCentre(centre) {
  const pile = html("div.trick-pile");
  const caption = html("p.trick-caption");
  const trick = html("div.trick", { role: "group", "aria-label": gettext("The trick") }, pile, caption);
  const exchange = html("div.exchange");
  centre.append(trick, exchange);

  return (state, scene) => {
    const exchanging = inExchange(state);
    trick.hidden = exchanging;
    exchange.hidden = !exchanging;
    drawPile(pile, state);
    const lines = trickCaption(state, scene);
    refill(caption, lines, () => lines.map((line) => html("span", line)));
    const transfers = exchanging ? state.exchange.map(({ type, seat }) => [type, seat]) : [];
    refill(exchange, [transfers, state.handNumber, scene.viewpoint, scene.open], () =>
      exchanging ? exchangeStep(state, scene) : null,
    );
  };
}

/** @param {HTMLElement} pile @param {State} state */
function drawPile(pile, state) {
  const plays = state.trick.filter((turn) => turn.type === "play").slice(-PLAYS_SHOWN);
  reconcile(pile, plays, {
    key: ({ seat, cards }) => `${seat}:${cards}`,
    create: ({ seat, cards }) =>
      html(
        "div.trick-play.card-fan",
        cards.map((code) => card(code, { "data-moves": code, "data-from": seatAnchor(seat) })),
      ),
    update(play, _, index) {
      const depth = plays.length - 1 - index;
      setAttributes(play, { "data-depth": depth, "aria-hidden": depth > 0 });
    },
  });
}

/** @param {State} state @param {FullScene} scene */
function trickCaption(state, scene) {
  const top = topPlay(state);
  const skipped = state.skip && describe(state.skip, scene);
  if (top) return [scene.players[top.seat].name, skipped ?? capitalised(setName(top.cards))];
  const { taker, event, turns } = state.tricks.at(-1) ?? {};
  const [leader] = scene.toAct;
  // A skip may end a trick before there is time to read of it.
  const bySkip = skipped && turns?.at(-1)?.type === "play";
  const taken = bySkip ? skipped : event ? describe(event, scene) : "";
  if (scene.seated && leader === scene.viewpoint) {
    const plainly = leader === taker && !(bySkip || event?.cut || event?.top_card);
    return [gettext("You lead"), plainly ? gettext("The trick is yours") : taken];
  }
  if (leader === undefined || leader === taker) return ["", taken];
  return [fill(gettext("%(name)s leads"), { name: scene.players[leader].name }), taken];
}

/** @param {State} state @param {Scene} scene */
function exchangeStep(state, scene) {
  const { viewpoint, seated, players } = scene;
  const tributes = state.exchange.filter((each) => each.type === "tribute");
  const own = tributes.find(({ seat, to }) => viewpoint === seat || viewpoint === to);
  const heading = html("h2", gettext("The exchange"));
  if (!own || !seated) {
    return [
      heading,
      html(
        "ul",
        state.exchange.map((each) => html("li", describe(each, scene))),
      ),
    ];
  }
  const gift = state.exchange.find((each) => each.type === "give" && each.seat === own.to);
  const awaited = { seat: own.to, to: own.seat, count: own.count };
  /** @param {Omit<CountedTransfer, "type">} transfer */
  const side = (transfer) => {
    const label =
      transfer.to === viewpoint
        ? fill(gettext("From %(name)s"), { name: players[transfer.seat].name })
        : fill(gettext("To %(name)s"), { name: players[transfer.to].name });
    const slots = Array.from({ length: transfer.count }, () => html("span.card-slot"));
    const cards = cardsSeen(transfer, scene)?.map((code) => card(code)) ?? slots;
    return html("figure", html("div.card-fan", cards), html("figcaption", label));
  };
  return [heading, html("div.exchange-sides", side(own), side(gift ?? awaited))];
}
