// How a review puts things.

import { cardsName, setName } from "../matches/president/words.js";
import { capitalised, fill, language } from "../site/text.js";

/** @import { Move } from "../matches/types.js" */
/** @import { RatedDeal, ReviewedDecision } from "../site/answers.js" */

/** @param {Move} move */
export function moveName({ type, cards = [] }) {
  if (type === "pass") return gettext("Pass");
  return capitalised(type === "give" ? cardsName(cards) : setName(cards));
}

/** @param {number} amount */
export const rounded = (amount) => Math.round(amount * 10) / 10;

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
export const moveNumber = ({ seq: number }) => fill(gettext("Move %(number)s"), { number });

/** @param {{ hand_number: number }} of */
export const handName = ({ hand_number: number }) => fill(gettext("Hand %(number)s"), { number });

/** @param {ReviewedDecision} decision */
export function verdictOn(decision) {
  if (decision.mistake) return { label: gettext("Mistake"), tone: "red" };
  if (lossOf(decision) > 0) return { label: gettext("Too close to call"), tone: "gold" };
  return { label: gettext("Best move"), tone: "green" };
}

/** @param {ReviewedDecision[]} decisions */
export function summaryOf(decisions) {
  const count = decisions.length;
  const mistakes = decisions.filter((each) => each.mistake).length;
  if (!count) return gettext("You had no real decision to make.");
  const template = mistakes
    ? ngettext(
        "Clear mistakes: %(mistakes)s in %(count)s decision.",
        "Clear mistakes: %(mistakes)s in %(count)s decisions.",
        count,
      )
    : ngettext(
        "No clear mistake in %(count)s decision.",
        "No clear mistake in %(count)s decisions.",
        count,
      );
  return fill(template, { mistakes, count });
}

/** @param {RatedDeal} deal */
export function dealRating({ better_than: better }) {
  /** @param {number} share */
  const percent = (share) =>
    new Intl.NumberFormat(language(), { style: "percent" }).format(Math.min(share, 99) / 100);
  return better >= 50
    ? fill(gettext("Better than %(share)s of deals"), { share: percent(better) })
    : fill(gettext("Worse than %(share)s of deals"), { share: percent(100 - better) });
}
