// How to find one's way round a Drunkard match.

/** @import { Jump, ReplayGuide } from "../types.js" */
/** @import { State } from "./types.js" */

/** @type {Jump[]} */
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

/** @type {ReplayGuide<State>["chart"]} */
export const chart = {
  title: gettext("Pile sizes"),
  changesWith: (event) => event.type === "battle",
  values: (state) => state.counts,
};
