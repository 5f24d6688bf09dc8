// How to find one's way round a President match.

/** The small jump first, then the large one. Each lands on an event of its `type`. */
export const jumps = [
  {
    type: "trick",
    also: ["deal", "score", "end"], // the last trick of a hand has no event of its own
    label: gettext("Trick"),
    back: gettext("Previous trick"),
    forward: gettext("Next trick"),
  },
  {
    type: "deal",
    label: gettext("Hand"),
    back: gettext("Previous hand"),
    forward: gettext("Next hand"),
  },
];

export const chart = {
  title: gettext("Scores"),
  changesWith: (event) => event.type === "score",
  values: (state) => state.scores,
};
