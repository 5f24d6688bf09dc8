// A finished review: the costliest decisions, the one on the table, and the luck of the deals.

import { card } from "../matches/president/deck.js";
import { html, refill } from "../site/dom.js";
import {
  change,
  dealRating,
  handName,
  lossOf,
  moveName,
  moveNumber,
  points,
  rounded,
  shownLoss,
  summaryOf,
  verdictOn,
} from "./words.js";

export function createFindings({ decisions, costliest, deals }, replay, bringIntoView) {
  const bySeq = new Map(decisions.map((decision) => [decision.seq, decision]));
  const worst = costliest.map((seq) => bySeq.get(seq));
  const detail = html("div.review-detail", { "aria-live": "polite" });
  const buttons = [];

  function goTo(seq) {
    replay.showAs(replay.seat);
    replay.seek(seq);
  }

  function showDecision(decision) {
    goTo(decision.seq - 1);
    bringIntoView(detail);
  }

  function decisionButton(decision, className, ...content) {
    const onclick = () => showDecision(decision);
    const button = html(`button.${className}`, { type: "button", onclick }, content);
    buttons.push([button, decision]);
    return button;
  }

  const chip = (decision) =>
    decisionButton(decision, "button.small", html("small", moveNumber(decision)), " ", costOf(decision));
  const decisionRow = (decision) =>
    decisionButton(decision, "review-row", handName(decision), html("span", moveName(decision.move)), costOf(decision));
  const dealRow = (deal) =>
    html(
      "button.review-row",
      { type: "button", onclick: () => goTo(deal.seq) },
      handName(deal),
      html("span.muted", dealRating(deal)),
      html("b", change(deal.luck)),
    );

  // A decision shows both before its move and after it, which is where the move list leads.
  function follow(seq) {
    const shown = bySeq.get(seq + 1) ?? bySeq.get(seq);
    refill(detail, shown?.seq ?? null, () =>
      shown
        ? explanation(shown, replay)
        : html("p.muted", gettext("Go to one of your decisions to see how it rates.")),
    );
    for (const [button, each] of buttons) button.ariaCurrent = each === shown;
  }

  for (const decision of worst) replay.mark(decision.seq, verdictOn(decision).label, "red");
  for (const { seq, mistake, best_move: best } of decisions) {
    if (mistake) replay.markCards(seq - 1, best.cards ?? []);
  }
  const luck = deals.reduce((sum, deal) => sum + rounded(deal.luck), 0);
  const lost = decisions.reduce((sum, each) => sum + (each.mistake ? shownLoss(each) : 0), 0);
  const parts = [
    worst.length > 0 &&
      html("div.review-chips", { role: "group", "aria-label": gettext("Costliest decisions") }, worst.map(chip)),
    decisions.length > 0 && detail,
    section(gettext("Points from the luck of the deals"), luck, deals.map(dealRow)),
    decisions.length > 0 && section(gettext("Points lost to mistakes"), -lost, decisions.map(decisionRow)),
  ];
  replay.onSeek(follow);
  follow(replay.seq);
  return {
    summary: summaryOf(decisions),
    parts: parts.filter(Boolean),
    showCostliest: () => worst.length > 0 && showDecision(worst[0]),
  };
}

function section(title, total, rows) {
  return html("details", html("summary", title, " ", html("b", change(total))), html("div.review-list", rows));
}

function costOf(decision) {
  return decision.mistake ? html("b.review-loss", change(-shownLoss(decision))) : html("b");
}

function picture(move) {
  const cards = (move.cards ?? []).map((code) => card(code, { "aria-hidden": "true" }));
  return html("span.review-move", cards.length > 0 && html("span.review-cards", cards), moveName(move));
}

function explanation(decision, replay) {
  const { label, tone } = verdictOn(decision);
  const row = (title, move, expected) =>
    html("tr", html("th", { scope: "row" }, title), html("td", picture(move)), html("td", points(expected)));
  const playOn = () => replay.playOn({ seq: decision.seq - 1, seat: replay.seat });
  const made = decision.move.type === "give" ? gettext("You gave") : gettext("Your move");
  const other = decision.mistake ? gettext("Better") : gettext("Or else");
  return [
    html(
      "table",
      html("caption", html(`span.badge.${tone}`, label), " ", html("small.muted", gettext("Expected points"))),
      row(made, decision.move, decision.points),
      lossOf(decision) > 0 && row(other, decision.best_move, decision.best_points),
    ),
    html(
      "div.review-actions",
      replay.canPlayOn(decision.seq - 1, replay.seat) &&
        html("button.button.small", { type: "button", onclick: playOn }, gettext("Play on from here")),
      html("button.button.small", { type: "button", "data-copy": "link" }, gettext("Copy the link")),
    ),
  ];
}
