// The part of a game's state, and of its reducer, that is the same in every game.

/** @import { Options } from "../president/types.js" */
/** @import { CommonEvent, CommonState, GameEvent, Header } from "../types.js" */

/**
 * @template Options
 * @param {Header<Options>} header
 * @returns {CommonState & { options: Options }}
 */
export function startCommon({ players, options }) {
  return {
    options,
    counts: players.map(() => 0),
    leavers: [],
    out: [],
    places: null,
    cancelled: false,
  };
}

/**
 * For each type of event, the function that returns what it changes in the state.
 * @template S
 * @template {GameEvent} E
 * @typedef {{ [Type in E["type"]]?: (state: S, event: E & { type: Type }) => Partial<S> }} Steps
 */

/** @type {Steps<CommonState, CommonEvent>} */
const COMMON = {
  leave: (state, { seat }) => ({ leavers: [...state.leavers, seat] }),
  end: (state, { places }) => ({ places }),
  cancel: () => ({ cancelled: true }),
};

/**
 * Makes a game's reducer. An event of an unknown type changes nothing.
 * @template {CommonState} S
 * @template {GameEvent} E
 * @param {Steps<S, E>} changes
 * @returns {(state: S, event: E) => S}
 */
export function reducer(changes) {
  // The checker cannot see that an event's type picks the function that takes it.
  const all = /** @type {Record<string, (state: S, event: E) => Partial<S>>} */ (
    /** @type {unknown} */ ({ ...COMMON, ...changes })
  );
  return (state, event) => ({ ...state, ...all[event.type]?.(state, event) });
}

/**
 * Copies a list by seat, with one seat's value changed.
 * @template T
 * @param {T[]} bySeat
 * @param {number | null} seat
 * @param {(value: T) => T} change
 */
export function changed(bySeat, seat, change) {
  return bySeat.map((value, each) => (each === seat ? change(value) : value));
}
