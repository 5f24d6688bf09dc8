// Drunkard's view and events as the server sends them, and the state that the browser folds from them.

import type { CommonEvent, CommonState, Game, Implements, View } from "../types.js";

/** A house rule that is left out has its usual value. */
export interface Options {
  pack: 32 | 36 | 52 | 54;
  low_beats_ace: boolean;
  style: "centre" | "neighbour";
  face_down: number;
  short: "last_card" | "lose";
  pickup: "winner_first" | "loser_first" | "seat";
  until: "one_left" | "first_out";
  max_battles: number;
  dispute?: "tied" | "everyone";
  aim?: "collect" | "shed";
}

export interface Orders {
  flip?: "battles" | "dispute" | "end";
  battles?: number;
}

export interface Flip {
  type: "flip";
  seat: number;
  down: number;
  /** It is null only while the player's own flip is on its way to the server. */
  card: string | null;
  timeout?: boolean;
}

export interface Drop {
  type: "drop";
  seat: number;
  down: number;
}

export interface Dispute {
  type: "dispute";
  seats: number[];
  /** Who tied, where others join the dispute too. */
  tied?: number[];
}

export interface Battle {
  type: "battle";
  /** With no winner, the cards leave the game. */
  winner: number | null;
  laid: string[][];
  taken: string[];
  out: number[];
  shed?: boolean;
}

/** Only a record's deal has the cards. */
export type Deal = { type: "deal"; counts: number[] } | { type: "deal"; cards: string[][] };

export type DrunkardEvent = CommonEvent | Deal | Flip | Drop | Dispute | Battle;

export interface DrunkardView extends View {
  options: Options;
  orders: Orders;
  table: (Flip | Drop)[];
  battles: number;
  disputes: number;
  out: number[];
}

/** Each links to the one before, so that a long match copies no list. */
export interface SettledBattle extends Pick<Battle, "winner" | "laid" | "taken" | "shed"> {
  number: number;
  /** The winner's card, if it won only because the lowest rank beats the ace. */
  lowOverAce: string | null;
  counts: number[];
  table: (Flip | Drop)[];
  before: SettledBattle | null;
}

export interface State extends CommonState {
  options: Options;
  /** They are known only from a record's open deal. The top card comes first. */
  piles: string[][] | null;
  /** The flips and drops of this battle. */
  table: (Flip | Drop)[];
  /** Who is in the present round of a dispute. */
  tied: number[];
  /** The cards flipped in this round, by seat. */
  faceUp: Record<number, string | null>;
  disputes: number;
  battles: number;
  last: SettledBattle | null;
  /** How many cards each seat was dealt. */
  dealt: number[] | null;
}

type Checked = Implements<Game<State, DrunkardView, DrunkardEvent>, typeof import("./index.js")>;
