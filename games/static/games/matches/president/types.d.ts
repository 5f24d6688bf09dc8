// President's view and events as the server sends them, and the state that the browser folds from them.

import type { CommonEvent, CommonState, FullScene, Game, Implements, View } from "../types.js";

/** A house rule that is left out has its usual value. */
export interface Options {
  /** A match runs either for so many hands, or until someone reaches the goal. */
  hands: number | null;
  goal: number | null;
  pack: 40 | 48;
  packs: 1 | 2;
  equal?: "no" | "allowed" | "skips";
  passing?: "free" | "final";
  twos?: "high" | "low";
  top_card?: "2o" | "1o" | "3o" | "5o" | "none";
  highest_cuts?: boolean;
  revolution?: boolean;
  give_back?: "any" | "worst";
  first_lead?: "last" | "president";
  titles?: "folk" | "polite";
}

export interface Orders {
  pass_when_stuck?: boolean;
  trick?: "pass" | "answer";
  up_to?: number;
  answer_with?: string[];
  leads?: string[][];
  keep_sets?: boolean;
  go_out?: boolean;
  trick_number?: number;
  hand_number?: number;
}

export interface Play {
  type: "play";
  seat: number;
  cards: string[];
  timeout?: boolean;
}

export interface Pass {
  type: "pass";
  seat: number;
  /** The seat has no more turns in this trick. */
  final?: boolean;
  timeout?: boolean;
}

/** Only its two seats get the `cards`. A record has no `count`. */
export interface Transfer {
  type: "tribute" | "give";
  seat: number;
  to: number;
  cards?: string[];
  count?: number;
  timeout?: boolean;
}

export interface Skip {
  type: "skip";
  seat: number;
  by: number;
}

export interface Trick {
  type: "trick";
  seat: number;
  cut?: number;
  top_card?: string;
}

export interface Score {
  type: "score";
  hand_number: number;
  multiplier: number;
  order: number[];
  points: number[];
  scores: number[];
}

export type PresidentEvent =
  | CommonEvent
  | { type: "deal"; cards: string[][]; counts?: number[] }
  | Transfer
  | Play
  | Pass
  | Skip
  | { type: "revolution"; seat: number; reversed: boolean }
  | { type: "out"; seat: number; place: number }
  | Trick
  | Score;

export interface PresidentView extends View {
  options: Options;
  orders: Orders;
  table: (Play | Pass)[];
  exchange: Transfer[];
  hand_number: number;
  trick_number: number;
  multiplier: number;
  posts: number[];
  finished: number[];
  reversed?: boolean;
  locked_out?: number[];
}

export type CountedTransfer = Transfer & { count: number };

/** The last trick of a hand has no event, and nobody takes it. */
export interface EndedTrick {
  taker: number | null;
  turns: (Play | Pass)[];
  event?: Trick;
}

export interface State extends CommonState {
  options: Options;
  /** A hand is null where the viewer cannot see it. */
  hands: (string[] | null)[];
  scores: number[];
  handNumber: number;
  multiplier: number;
  /** The finishing order of the last complete hand. */
  posts: number[];
  finished: number[];
  /** This hand's tributes and gifts. */
  exchange: CountedTransfer[];
  trick: (Play | Pass)[];
  /** It counts through the whole match, as the server's does. */
  trickNumber: number;
  /** This hand's earlier tricks. */
  tricks: EndedTrick[];
  /** Whether a revolution has reversed the ranks. */
  reversed: boolean;
  /** The skip that the last play caused. */
  skip: Skip | null;
  /** The score of each complete hand. */
  sheet: Score[];
}

/** The ranks from low to high, and the card that beats anything. */
export interface Order {
  ranks: number[];
  topCard: string | null;
}

/** With two packs a hand may hold a code twice, so each card has a key of its own. */
export interface KeyedCard {
  code: string;
  key: string;
}

/** The keys of the cards that may be spent on answers, and of the sets to lead in order. */
export interface Plan {
  answers: string[];
  leads: string[][];
}

/** What the controls add to the scene. `playable` is null when no card is dimmed. */
export interface Marks {
  selected?: string[];
  playable?: string[] | null;
  plan?: Plan;
}

export type PresidentScene = FullScene & Marks;

type Checked = Implements<Game<State, PresidentView, PresidentEvent>, typeof import("./index.js")>;
