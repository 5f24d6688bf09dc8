// A plan for the rest of the hand: which cards may answer, and which sets to lead.

import { fill, listOf } from "../../site/text.js";
import { codeOf, keysOf, LARGEST_SET, rankOf } from "./cards.js";
import { ranksName, setName } from "./words.js";

/** @import { Order, Orders, Plan } from "./types.js" */

const RANKS_KEPT_BACK = 2; // by a suggestion
const MOST_RANKS_NAMED = 3;

/** @type {Plan} */
export const NO_PLAN = { answers: [], leads: [] };

/** @param {Plan} plan */
export const isEmpty = ({ answers, leads }) => !answers.length && !leads.length;

/** @param {Orders} orders @returns {Plan} */
export const planIn = ({ answer_with: cards = [], leads = [] }) => ({
  answers: keysOf(cards),
  leads: leads.map(keysOf),
});

/** @param {Plan} plan */
export const asOrders = ({ answers, leads }) => ({
  answer_with: answers.map(codeOf),
  leads: leads.map((keys) => keys.map(codeOf)),
});

/**
 * Drops from a plan the cards that are no longer among `held`.
 * @param {Plan} plan
 * @param {string[]} held
 */
export function within({ answers, leads }, held) {
  /** @param {string[]} keys */
  const kept = (keys) => keys.filter((key) => held.includes(key));
  return { answers: kept(answers), leads: leads.map(kept).filter((keys) => keys.length) };
}

/**
 * Spends all but the highest ranks in force, and leads the lowest set. `held` runs low to high.
 * @param {string[]} held
 * @param {Order} order
 */
export function suggestion(held, { ranks, topCard }) {
  const plain = held.filter((key) => codeOf(key) !== topCard);
  const cheap = ranks.slice(0, -RANKS_KEPT_BACK);
  return {
    answers: plain.filter((key) => cheap.includes(rankOf(key))),
    leads: plain.length ? [setOf(plain[0], held, topCard).slice(0, LARGEST_SET)] : [],
  };
}

/**
 * Lists the card, and then the rest of its rank. The top card is too dear to be taken along.
 * @param {string} key
 * @param {string[]} held
 * @param {string | null} topCard
 */
function setOf(key, held, topCard) {
  if (codeOf(key) === topCard) return [key];
  const same = held.filter((each) => rankOf(each) === rankOf(key) && codeOf(each) !== topCard);
  return [...new Set([key, ...same])];
}

/**
 * One tap takes the whole rank, and further taps add or drop single cards.
 * @param {Plan} plan
 * @param {string} key
 * @param {string[]} held
 * @param {string | null} topCard
 */
export function tapAnswer(plan, key, held, topCard) {
  const { answers } = plan;
  if (answers.includes(key)) return { ...plan, answers: answers.filter((each) => each !== key) };
  const set = setOf(key, held, topCard);
  const begun = set.some((each) => answers.includes(each));
  return { ...plan, answers: [...answers, ...(begun ? [key] : set)] };
}

/**
 * A tap works as it does for an answer, and each new rank goes to the end of the list.
 * @param {Plan} plan
 * @param {string} key
 * @param {string[]} held
 * @param {string | null} topCard
 */
export function tapLead(plan, key, held, topCard) {
  const named = plan.leads.flat();
  if (named.includes(key)) {
    const others = held.filter((each) => each !== key);
    return { ...plan, leads: within(plan, others).leads };
  }
  const begun = plan.leads.find((set) => rankOf(set[0]) === rankOf(key) && set.length < LARGEST_SET);
  if (begun) return { ...plan, leads: plan.leads.map((set) => (set === begun ? [...set, key] : set)) };
  const set = setOf(key, held, topCard).filter((each) => !named.includes(each));
  return { ...plan, leads: [...plan.leads, set.slice(0, LARGEST_SET)] };
}

/**
 * Says in one sentence what will happen.
 * @param {Plan} plan
 * @param {string[]} held
 */
export function sentence(plan, held) {
  if (isEmpty(plan)) return gettext("I have planned no cards.");
  const { answers, leads } = plan;
  const actions = [
    answers.length > 0 && gettext("answer with the ticked cards"),
    answers.length > 0 && keeping(plan, held),
    leads.length > 0 && leading(leads),
  ];
  return fill(gettext("I will %(actions)s."), { actions: listOf(actions.flatMap((action) => action || [])) });
}

/** @param {Plan} plan @param {string[]} held */
function keeping({ answers, leads }, held) {
  const spent = [...answers, ...leads.flat()];
  const ranks = [...new Set(held.filter((key) => !spent.includes(key)).map(rankOf))];
  if (!ranks.length) return null;
  const areWhole = !spent.some((key) => ranks.includes(rankOf(key)));
  if (!areWhole || ranks.length > MOST_RANKS_NAMED) return gettext("keep the rest");
  return fill(gettext("keep my %(ranks)s"), { ranks: listOf(ranks.map(ranksName)) });
}

/** @param {string[][]} leads */
function leading(leads) {
  const sets = leads
    .map((keys) => setName(keys.map(codeOf)))
    .reduce((first, next) => fill(gettext("%(first)s, then %(next)s"), { first, next }));
  return fill(gettext("lead %(sets)s"), { sets });
}
