// How to find one's way round a Drunkard match.

/** The small jump first, then the large one. Each lands on an event of its `type`. */
export const jumps = [
  {
    type: "battle",
    also: ["deal", "end"], // so that it reaches both ends of the match
    label: gettext("Battle"),
    back: gettext("Previous battle"),
    forward: gettext("Next battle"),
  },
  {
    type: "dispute",
    label: gettext("Dispute"),
    back: gettext("Previous dispute"),
    forward: gettext("Next dispute"),
  },
];

export const chart = {
  title: gettext("Pile sizes"),
  changesWith: (event) => event.type === "battle",
  values: (state) => state.counts,
};
