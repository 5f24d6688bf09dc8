export const jumps = [{ type: "show", label: "Card", back: "Previous card", forward: "Next card" }];

export const chart = {
  title: "Cards shown",
  changesWith: (event) => event.type === "show",
  values: (state) => state.counts.map((_, seat) => Number(state.shown[seat] ?? 0)),
};
