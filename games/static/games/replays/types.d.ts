import type { LoggedEvent, ShownPlayer } from "../matches/types.js";
import type { Result } from "../site/answers.js";

/** What reveals the shuffle of a finished match. docs/programmers/shuffle.md describes it. */
export interface Proof {
  commitment: string;
  secret: string;
  seeds: string[];
  joined: number[];
}

/** What the replay page is written with. An uploaded record has no `id`, and a long log no `events`. */
export interface ReplayData {
  id: string | null;
  game: string;
  options: object;
  players: ShownPlayer[];
  seat: number | null;
  reviewed: number | null;
  result: Result | null;
  /** The last position from which a match can be played on, by seat. */
  playOnUntil: number[];
  proof: Proof | null;
  pack: string[] | null;
  events?: LoggedEvent[];
}

/** What the replay page lends to a review. */
export interface Replay {
  matchId: string;
  seat: number;
  /** The name at that seat, if it is not the reader's own. */
  whose: string | null;
  players: ShownPlayer[];
  options: object;
  events: LoggedEvent[];
  readonly seq: number;
  last: number;
  /** The strip under the cards. */
  dock: HTMLElement;
  say(text: string): void;
  /** Goes to a position as the seat saw it, and brings the table into view. */
  show(seq: number): void;
  onSeek(listener: (seq: number) => void): void;
  scoreBefore(seq: number): number;
  /** Gives an empty place for a table, which stands in for the replay's until the next seek. */
  lendTable(): HTMLElement;
  mark(seq: number, label: string, tone: string): void;
  markCards(seq: number, cards: string[]): void;
}
