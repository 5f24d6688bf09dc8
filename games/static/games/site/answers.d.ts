// The answers of the API, under their names in its OpenAPI document and with the fields that the
// scripts read. tests/site/test_browser_types.py holds them to that document.

import type { GameEvent, LoggedEvent, Move } from "../matches/types.js";

export interface ErrorBody {
  error: { code: string; message: string };
}

export interface Result {
  headline: string;
  reasons: string[];
  void: boolean;
  seats: { place: number | null; left: string | null }[];
  rematch_refusal?: string | null;
  series_score?: string | null;
}

export interface ShownSeries {
  current: string;
  score: string | null;
}

export interface ShownClaim {
  seat: number;
  name: string;
  status: "asked" | "refused" | "agreed" | "taken_back";
  at: string;
  answered_by: string | null;
  is_mine: boolean;
  may_answer: boolean;
}

export interface Claims {
  claims: ShownClaim[];
  may_take_back: number[];
}

export interface ScreenCode {
  code: string;
  url: string;
  seconds: number;
}

export interface CoachsView {
  best_move: Move;
  reason: string | null;
}

export interface Question {
  players: string[];
  made: Move;
  coach: CoachsView | null;
}

export interface Change {
  seat: number;
  before: number;
  after: number;
}

export interface Changes {
  changes: Change[];
}

export interface Line {
  id: number;
  name: string;
  text: string;
  at: string;
}

export interface Chat {
  lines: Line[];
  reader: string | null;
  muted: string[];
}

export interface Invitation {
  guest: string;
  declined: boolean;
}

export interface Invitations {
  invitations: Invitation[];
}

export interface Names {
  names: string[];
}

export interface Following {
  following: { name: string }[];
}

export interface QueueLine {
  game: string;
  pace: "live" | "correspondence";
  seats: number;
  waiting: number;
}

export interface OfferedTable {
  commitment: string;
  seconds_left: number;
  seats: number;
  accepted: number;
  bots: number;
}

export interface HeldTicket {
  game: string;
  pace: "live" | "correspondence";
  status: "waiting" | "offered" | "accepted" | "seated";
  from_table: boolean;
  bots: boolean;
  offer: OfferedTable | null;
  match: string | null;
}

export interface Queues {
  queues: QueueLine[];
  tickets: HeldTicket[];
}

export interface PushDevices {
  public_key: string;
  devices: { id: number; current: boolean; endpoint: string | null }[];
}

export interface News {
  notices: number[];
  unread: number[];
}

export interface Hint {
  seq: number;
  move: Move;
  reason: string;
}

export interface ReviewedDecision {
  seq: number;
  hand_number: number;
  move: Move;
  points: number;
  best_move: Move;
  best_points: number;
  mistake: boolean;
  chance: number | null;
  gain: number | null;
  reason: string | null;
  line: Move[];
  line_events: GameEvent[];
  legal: Move[];
  good_moves: Move[];
}

export interface RatedDeal {
  seq: number;
  hand_number: number;
  points: number | null;
  chance: number | null;
  luck: number;
  better_than: number;
}

export interface Review {
  status: "unasked" | "working" | "done" | "failed";
  done: number;
  total: number | null;
  decisions: ReviewedDecision[];
  costliest: number[];
  deals: RatedDeal[];
}

export interface PuzzleTry {
  id: string;
  rating: number | null;
  status: "playing" | "solved" | "failed";
  solved_first: boolean | null;
  theme_name: string | null;
  player_rating: number | null;
  view: object;
  events: LoggedEvent[];
  unseen: string[];
}

export interface Solution {
  moves: Move[];
}
