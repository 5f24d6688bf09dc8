// What the server says of a match, and what a game's folder must give the table and the replay.
// tests/site/test_browser_types.py holds the first part to what the server really sends.

import type { Change, Line, Result } from "../site/answers.js";
import type { Match } from "./live/match.js";

// From the server.

export interface Move {
  type: string;
  cards?: string[];
  /** A card or a seat, in a game whose moves are aimed. */
  target?: string | number;
}

export interface Player {
  name: string;
  bot: string | null;
  left: boolean;
  left_because: string | null;
  program: boolean;
  guest: boolean;
  /** The account that plays the seat, where it keeps another's name. */
  played_by: string | null;
  /** For a companion, the player whose device they share. */
  keeper: string | null;
  wants_cancel: boolean;
  wants_pause: boolean;
  waiting_since: string | null;
  deadline: string | null;
  /** Whether the night's pause lengthens the turn that is running. */
  overnight: boolean;
  /** The moment from which the others may hand this seat to a stand-in. */
  replaceable_from: string | null;
  away_until: string | null;
}

/** The part of a view that every game has. docs/programmers/views.md describes the fields. */
export interface View {
  id: string;
  game: string;
  status: "open" | "playing" | "finished" | "cancelled";
  seq: number;
  seats: number;
  options: object;
  turn_seconds: number | null;
  bank_seconds: number | null;
  night_pause: boolean;
  private: boolean;
  rated: boolean;
  void: boolean;
  practice: boolean;
  tracker: boolean;
  shared_deal: boolean;
  tournament: string | null;
  commitment: string | null;
  players: Player[];
  awaited: string[];
  host: number | null;
  seat: number | null;
  /** The viewer's own seat, and those of their companions. */
  held: number[];
  to_act: number[];
  legal: Move[];
  hand: string[] | null;
  counts: number[];
  scores: number[] | null;
  leavers: number[];
  places: number[] | null;
  deadline: string | null;
  orders: object;
  ordered_moves: number[];
  rematch: string | null;
  may_cancel: boolean;
  may_pause: boolean;
  paused_until: string | null;
  may_chat: boolean;
  against_bots: boolean;
}

/** The events that are the same in every game. */
export type CommonEvent =
  | { type: "leave"; seat: number; reason?: "resigned" | "forfeit" | "idle"; timeout?: boolean }
  | { type: "end"; places: number[] }
  | { type: "cancel" };

/** What the log adds to an event. A move that is shown ahead of the server's answer has neither. */
export interface Stamp {
  seq: number;
  at: string;
}

/** An event of any game, as the code that all games share sees it. */
export interface GameEvent {
  type: string;
  seat?: number;
  timeout?: boolean;
  reason?: string;
}

export type LoggedEvent = GameEvent & Stamp;

export interface Refusal {
  code: string;
  message: string;
  seq: number | null;
}

export interface Heartbeat {
  seq: number;
  now: string;
  present: string[];
}

/** A message on the socket of a match. */
export interface TableMessage {
  events?: LoggedEvent[];
  view?: View;
  error?: Refusal;
  /** It repeats the error's. */
  seq?: number | null;
  heartbeat?: Heartbeat;
  chat?: Line;
  chat_removed?: number;
  chat_changed?: boolean;
  claims_changed?: boolean;
  /** A big screen shows this table. */
  screen?: boolean;
}

/** What the page of a match is written with. */
export interface Setup {
  view: View;
  events: LoggedEvent[];
  now: string;
  seenSeq: number | null;
  chatRead: number;
  takesClaims: boolean;
  awaitsRematch: boolean;
  signedIn: boolean;
  isMember: boolean;
  correspondence: boolean;
  fewestSeats: number;
  pureChance: boolean;
  levelMatters: boolean;
}

// In the browser.

/** A player as a board shows them. A replay knows little more than the name. */
export interface ShownPlayer extends Partial<Player> {
  name: string;
  profile?: string | null;
  /** Which of the bots' faces it has. */
  face?: number | null;
  /** Unknown for a bot, and until the first heartbeat. */
  present?: boolean;
}

/** What stood out in a match, for the result screen. A curve's values lie between 0 and 1. */
export interface Story {
  curve?: { label: string; values: number[] };
  lines: string[];
}

/** All that a board draws besides the state of the game. */
export interface Scene {
  players: ShownPlayer[];
  /** The seat at the bottom, whose cards show. It is null for a spectator. */
  viewpoint: number | null;
  /** Whether that seat is the viewer's own. */
  seated?: boolean;
  /** Whether every card shows, as in a replay. */
  open?: boolean;
  animate?: boolean;
  tracker?: boolean;
  toAct?: number[];
  result?: Result | null;
  ratings?: Change[];
  story?: Story;
  /** The cards that a review points at. */
  marked?: string[];
  /** On a shared device: the seats that have a pile to tap, and whether each may now. */
  taps?: { ready: Record<number, boolean>; tap(seat: number): void };
}

/** A scene in which what was left out has its default. */
export type FullScene = Scene & Required<Pick<Scene, "open" | "animate" | "toAct">>;

/** The part of a game's state that every game has. */
export interface CommonState {
  counts: number[];
  leavers: number[];
  /** The seats that have no further part in the match. */
  out: number[];
  places: number[] | null;
  cancelled: boolean;
}

/** What a game starts from. */
export interface Header<Options = object> {
  players: unknown[];
  options: Options;
}

/** The line above the buttons, and the smaller one under it. */
export interface Guidance {
  text: string;
  detail?: string | null;
  refused?: boolean;
}

/** What the table lends to a game's controls. */
export interface Table<S extends CommonState = CommonState, V extends View = View> {
  match: Match<S, V>;
  /** The player's own seat. */
  seat: number;
  felt: HTMLElement;
  say(text: string, refused?: boolean, detail?: string): void;
  redraw(): void;
}

/** The buttons and keys of a seated player. */
export interface Controls {
  /** It is passed on to `createBoard`. */
  board?: object;
  /** Each entry has some keys, and what they do. */
  keys: [string[], string][];
  /** Returns whether the key meant anything. */
  press(event: KeyboardEvent): boolean;
  /** Returns what the controls add to the scene. */
  scene(): object;
  draw(): void;
  /** Says what the player can do on their turn. */
  advice(): string;
  /** Says something to a player who is waiting. */
  aside(): string | null;
  /** Gives a newcomer one line of the rules. */
  primer?(): string | undefined;
  /** Takes back a move that was refused or withdrawn. */
  putBack?(move: Move): void;
  isAutomatic?(): boolean;
  openPlan?(): void;
  planning?(): Guidance | null;
}

/** The fields of a plan's dialog. */
export interface OrderFields<S = CommonState, V = View> {
  show(view: V, state: S): void;
  read(view: V): object;
}

export interface Drawing<S = CommonState> {
  draw(state: S, scene: Scene): void;
}

/** What a game's index.js exports, for its state `S`, its view `V` and its events `E`. */
export interface Game<S extends CommonState = CommonState, V extends View = View, E = GameEvent> {
  start(header: Header<V["options"]>): S;
  advance(state: S, event: E): S;
  /** Returns the event that the player's own move will become. */
  foresee(state: S, move: Move & { seat: number }): E;
  isMove(event: E): boolean;
  /** Says whether an event belongs in a short account of the match. */
  isNotable(event: E): boolean;
  /** Returns the milliseconds for which `state` should be seen before `event` changes it. */
  pause(state: S, event: E): number;
  /** Says whether `state` is there to be read, so that the reader chooses when to go on. */
  isInterval(state: S, event: E): boolean;
  /** Puts an event into a sentence. `state` is the one after it, where that is known. */
  describe(event: E, scene: Scene, state?: S): string;
  sumUp?(events: E[], scene: Scene): string | null;
  /** Names the sound of an event that deserves its own. */
  soundOf?(event: E): "skip" | "cut" | "dispute" | null;
  /** The one move that there ever is, in a game that has no hand to hide. */
  onlyMove?: Move;
  /** Standing orders that make only the moves in which there is no choice. */
  forcedOrders?: object;
  createBoard(frame: HTMLElement, fromControls?: object): Drawing<S>;
  createSheet(element: HTMLElement): Drawing<S>;
  createControls(element: HTMLElement, table: Table<S, V>): Controls;
  /** For a game whose plan is a short form, and not made on the table with `openPlan`. */
  createOrders?(element: HTMLElement): OrderFields<S, V>;
}

/** A pair of buttons in a replay. They stop at each event of `type`, or of a type in `also`. */
export interface Jump {
  type: string;
  also?: string[];
  label: string;
  back: string;
  forward: string;
}

/** What a game's replay.js exports. */
export interface ReplayGuide<S = CommonState> {
  /** The small jump comes first, and then the large one. */
  jumps: Jump[];
  chart: { title: string; changesWith(event: GameEvent): boolean; values(state: S): number[] };
}

/** It fails the type check unless `Module` has all that `Contract` asks for. */
export type Implements<Contract, Module extends Contract> = Module;
