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

/** @import { Move } from "../matches/types.js" */
/** @import { Replay } from "../replays/types.js" */
/** @import { RatedDeal, Review, ReviewedDecision } from "../site/answers.js" */
/** @import { Child } from "../site/dom.js" */

/** @param {Review} review @param {Replay} replay @param {(part: HTMLElement) => void} bringIntoView */
export function createFindings({ decisions, costliest, deals }, replay, bringIntoView) {
  const bySeq = new Map(decisions.map((decision) => [decision.seq, decision]));
  const worst = costliest.flatMap((seq) => bySeq.get(seq) ?? []);
  const detail = html("div.review-detail", { "aria-live": "polite" });
  /** @type {[HTMLElement, ReviewedDecision][]} */
  const buttons = [];

  /** @param {number} seq */
  function goTo(seq) {
    replay.showAs(replay.seat);
    replay.seek(seq);
  }

  /** @param {ReviewedDecision} decision */
  function showDecision(decision) {
    goTo(decision.seq - 1);
    bringIntoView(detail);
  }

  /** @param {ReviewedDecision} decision @param {string} className @param {...Child} content */
  function decisionButton(decision, className, ...content) {
    const onclick = () => showDecision(decision);
    const button = html(`button.${className}`, { type: "button", onclick }, content);
    buttons.push([button, decision]);
    return button;
  }

  /** @param {ReviewedDecision} decision */
  const chip = (decision) =>
    decisionButton(decision, "button.small", html("small", moveNumber(decision)), " ", costOf(decision));
  /** @param {ReviewedDecision} decision */
  const decisionRow = (decision) =>
    decisionButton(decision, "review-row", handName(decision), html("span", moveName(decision.move)), costOf(decision));
  /** @param {RatedDeal} deal */
  const dealRow = (deal) =>
    html(
      "button.review-row",
      { type: "button", onclick: () => goTo(deal.seq) },
      handName(deal),
      html("span.muted", dealRating(deal)),
      html("b", change(deal.luck)),
    );

  // A decision shows both before its move and after it, which is where the move list leads.
  /** @param {number} seq */
  function follow(seq) {
    const shown = bySeq.get(seq + 1) ?? bySeq.get(seq);
    refill(detail, shown?.seq ?? null, () =>
      shown
        ? explanation(shown, replay)
        : html("p.muted", gettext("Go to one of your decisions to see how it rates.")),
    );
    for (const [button, each] of buttons) button.ariaCurrent = String(each === shown);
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
    parts: parts.filter((part) => part !== false),
    showCostliest: () => worst.length > 0 && showDecision(worst[0]),
  };
}

/** @param {string} title @param {number} total @param {Child} rows */
function section(title, total, rows) {
  return html("details", html("summary", title, " ", html("b", change(total))), html("div.review-list", rows));
}

/** @param {ReviewedDecision} decision */
function costOf(decision) {
  return decision.mistake ? html("b.review-loss", change(-shownLoss(decision))) : html("b");
}

/** @param {Move} move */
function picture(move) {
  const cards = (move.cards ?? []).map((code) => card(code, { "aria-hidden": "true" }));
  return html("span.review-move", cards.length > 0 && html("span.review-cards", cards), moveName(move));
}

/** @param {ReviewedDecision} decision @param {Replay} replay */
function explanation(decision, replay) {
  const { label, tone } = verdictOn(decision);
  /** @param {string} title @param {Move} move @param {number} expected */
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
