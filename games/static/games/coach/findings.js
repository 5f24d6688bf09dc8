// A finished review: the expected points across the match, the costliest mistakes, and the luck.

import { html, svg } from "../site/dom.js";
import { fill } from "../site/text.js";
import { createVerdict } from "./verdict.js";
import { change, dealRating, handName, isFine, moveName, points, shownLoss, summaryOf, totalsOf, verdictOn } from "./words.js";

/** @import { Replay } from "../replays/types.js" */
/** @import { RatedDeal, Review, ReviewedDecision } from "../site/answers.js" */
/** @import { Child } from "../site/dom.js" */

const FIRST_MISTAKES = 3; // more than these are more than anyone learns from at once

/** @param {Review} review @param {Replay} replay */
export function createFindings(review, replay) {
  const { decisions, costliest, deals } = review;
  const worst = costliest.slice(0, FIRST_MISTAKES).flatMap((seq) => decisions.find((each) => each.seq === seq) ?? []);
  const fine = decisions.filter(isFine);
  const summary = summaryOf(decisions, worst.length);
  /** @type {[HTMLElement, ReviewedDecision][]} */
  const buttons = [];

  /** @param {ReviewedDecision} decision */
  const show = (decision) => replay.show(decision.seq - 1);

  /** @param {ReviewedDecision} decision @param {string} className @param {...Parameters<typeof html>[1]} content */
  function decisionButton(decision, className, ...content) {
    const button = html(`button.${className}`, { type: "button", onclick: () => show(decision) }, ...content);
    buttons.push([button, decision]);
    return button;
  }

  /** @param {ReviewedDecision} decision */
  const decisionRow = (decision) =>
    decisionButton(decision, "review-row", handName(decision), html("span", moveName(decision.move)), costOf(decision));
  /** @param {RatedDeal} deal */
  const dealRow = (deal) =>
    html(
      "button.review-row",
      { type: "button", onclick: () => replay.show(deal.seq) },
      handName(deal),
      html("span.muted", dealRating(deal)),
      html("b", change(deal.luck)),
    );

  /** The score so far, and what the player could expect of the hand after each move. */
  function chart() {
    const moments = [...deals, ...decisions]
      .flatMap(({ seq, points: expected }) => (expected === null ? [] : { seq, total: replay.scoreBefore(seq) + expected }))
      .sort((one, other) => one.seq - other.seq);
    moments.push({ seq: replay.last, total: replay.scoreBefore(replay.last + 1) });
    const totals = moments.map(({ total }) => total);
    const [low, high] = [Math.floor(Math.min(0, ...totals)), Math.ceil(Math.max(1, ...totals))];
    /** @param {number} seq */
    const x = (seq) => (100 * seq) / replay.last;
    /** @param {number} total */
    const y = (total) => (100 * (high - total)) / (high - low);
    /** @param {ReviewedDecision} decision */
    function mark(decision) {
      const { label, tone } = verdictOn(decision);
      const total = replay.scoreBefore(decision.seq) + decision.points;
      const name = `${label}: ${handName(decision)}, ${moveName(decision.move)}`;
      return decisionButton(decision, `review-mark.${tone}`, { "aria-label": name, title: name, "--x": x(decision.seq), "--y": y(total) });
    }
    const title = gettext("Your expected score");
    const picture = svg(
      "svg",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none", role: "img", "aria-label": fill(gettext("A chart of the whole match: %(title)s"), { title }) },
      svg("line", { x1: 0, x2: 100, y1: y(0), y2: y(0) }),
      svg("polyline", { points: moments.map(({ seq, total }) => `${x(seq)},${y(total)}`).join(" ") }),
    );
    const needle = html("div.plot-needle");
    replay.onSeek((seq) => (needle.style.translate = `${x(seq)}%`));
    const marks = [...worst, ...fine.slice(0, FIRST_MISTAKES)].sort((one, other) => one.seq - other.seq).map(mark);
    const scale = html("div.plot-scale", [high, low].map((value) => html("span", points(value))));
    return html("div.review-chart", html("h3", title), html("div.plot-frame", scale, html("div.plot", picture, needle, marks)));
  }

  for (const decision of [...worst, ...fine]) replay.mark(decision.seq, verdictOn(decision).label, verdictOn(decision).tone);
  for (const { seq, mistake, best_move: best } of decisions) {
    if (mistake) replay.markCards(seq - 1, best.cards ?? []);
  }
  const { luck, lost } = totalsOf(review);
  const parts = [
    decisions.length > 0 && chart(),
    worst.length > 0 && html("div", { role: "group", "aria-label": gettext("Costliest decisions") }, worst.map(decisionRow)),
    section(gettext("Points from the luck of the deals"), luck, deals.map(dealRow)),
    decisions.length > 0 && section(gettext("Points lost to mistakes"), -lost, decisions.map(decisionRow)),
  ];
  const verdict = createVerdict(replay, { decisions, worst, summary, show });
  /** @param {number} seq */
  function follow(seq) {
    const shown = verdict.follow(seq);
    for (const [button, each] of buttons) button.ariaCurrent = String(each === shown);
  }
  replay.onSeek(follow);
  follow(replay.seq);
  return { summary, parts: parts.filter((part) => part !== false), showCostliest: () => worst.length > 0 && show(worst[0]) };
}

/** @param {string} title @param {number} total @param {Child} rows */
function section(title, total, rows) {
  return html("details", html("summary", title, " ", html("b", change(total))), html("div.review-list", rows));
}

/** @param {ReviewedDecision} decision */
function costOf(decision) {
  if (isFine(decision)) return html("span.badge.green", verdictOn(decision).label);
  return decision.mistake ? html("b.review-loss", change(-shownLoss(decision))) : html("b");
}
