// How a review puts things.

import { cardsName, setName } from "../matches/president/words.js";
import { capitalised, fill, language } from "../site/text.js";

/** @import { Move } from "../matches/types.js" */
/** @import { RatedDeal, Review, ReviewedDecision } from "../site/answers.js" */

/** @param {Move} move */
export function moveName({ type, cards = [] }) {
  if (type === "pass") return gettext("Pass");
  return capitalised(type === "give" ? cardsName(cards) : setName(cards));
}

/** @param {number} amount */
const rounded = (amount) => Math.round(amount * 10) / 10;

/**
 * Expected points are estimates, so they get one decimal place and no more.
 * @param {number} amount
 * @param {"negative" | "exceptZero"} [signDisplay]
 */
export function points(amount, signDisplay = "negative") {
  const style = { minimumFractionDigits: 1, maximumFractionDigits: 1, signDisplay };
  return new Intl.NumberFormat(language(), style).format(rounded(amount)).replace("-", "−");
}

/** @param {number} amount */
export const change = (amount) => points(amount, "exceptZero");

/** @param {ReviewedDecision} decision */
export const lossOf = (decision) => decision.best_points - decision.points;

/**
 * Subtracts the two figures as they are shown, so that the reader's own sum agrees.
 * @param {ReviewedDecision} decision
 */
export const shownLoss = (decision) => rounded(decision.best_points) - rounded(decision.points);

/** @param {ReviewedDecision} decision */
export const isFine = ({ gain }) => gain !== null;

/** @param {number} share */
export const percent = (share) => new Intl.NumberFormat(language(), { style: "percent" }).format(share);

/**
 * Gives the points that the deals brought, and that mistakes lost.
 * @param {Review} review
 */
export const totalsOf = ({ deals, decisions }) => ({
  luck: deals.reduce((sum, deal) => sum + rounded(deal.luck), 0),
  lost: decisions.reduce((sum, each) => sum + (each.mistake ? shownLoss(each) : 0), 0),
});

/** @param {{ hand_number: number }} of */
export const handName = ({ hand_number: number }) => fill(gettext("Hand %(number)s"), { number });

/** @param {ReviewedDecision} decision */
export function verdictOn(decision) {
  if (decision.mistake) return { label: gettext("Mistake"), tone: "red" };
  if (isFine(decision)) return { label: gettext("Fine move"), tone: "green" };
  if (lossOf(decision) > 0) return { label: gettext("Too close to call"), tone: "gold" };
  return { label: gettext("Best move"), tone: "green" };
}

/** @param {ReviewedDecision[]} decisions @param {number} worst How many mistakes are put first. */
export function summaryOf(decisions, worst) {
  const count = decisions.length;
  if (!count) return gettext("You had no real decision to make.");
  if (worst > 1) return gettext("Start with the mistakes that cost most.");
  if (worst) return gettext("You made only one clear mistake.");
  return fill(ngettext("No clear mistake in %(count)s decision.", "No clear mistake in %(count)s decisions.", count), { count });
}

/** @param {RatedDeal} deal */
export function dealRating({ better_than: better }) {
  const share = percent(Math.min(Math.max(better, 100 - better), 99) / 100);
  return fill(better >= 50 ? gettext("Better than %(share)s of deals") : gettext("Worse than %(share)s of deals"), { share });
}
