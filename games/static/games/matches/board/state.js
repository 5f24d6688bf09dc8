// The part of a game's state, and of its reducer, that is the same in every game.

export function startCommon({ players, options }) {
  return {
    options,
    counts: players.map(() => 0),
    leavers: [],
    out: [], // the seats that have no further part in the match
    places: null,
    cancelled: false,
  };
}

const COMMON = {
  leave: (state, { seat }) => ({ leavers: [...state.leavers, seat] }),
  end: (state, { places }) => ({ places }),
  cancel: () => ({ cancelled: true }),
};

/** A reducer from `{type: (state, event) => what changes}`. Unknown events change nothing. */
export function reducer(changes) {
  const all = { ...COMMON, ...changes };
  return (state, event) => ({ ...state, ...all[event.type]?.(state, event) });
}

/** A copy of a list by seat, with one seat's value changed. */
export function changed(bySeat, seat, change) {
  return bySeat.map((value, each) => (each === seat ? change(value) : value));
}
