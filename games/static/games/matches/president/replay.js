// How to find one's way round a President match.

/** @import { Jump, ReplayGuide } from "../types.js" */
/** @import { State } from "./types.js" */

/** @type {Jump[]} */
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

/** @type {ReplayGuide<State>["chart"]} */
export const chart = {
  title: gettext("Scores"),
  changesWith: (event) => event.type === "score",
  values: (state) => state.scores,
};
