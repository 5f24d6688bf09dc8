// The controls of a device on which several people play. Its page is sent no hand. One is fetched
// when its player taps, and is taken out of the page again after their turn.

import { withLocalNames } from "../matches/words.js";
import { asApiError, get, post, put } from "../site/api.js";
import { byId, closest, html, loadStyles, setText } from "../site/dom.js";
import { button } from "../site/fields.js";
import { preference } from "../site/preference.js";
import { sound } from "../site/sound.js";
import { fill } from "../site/text.js";

/** @import { openExercise, Shown } from "../matches/exercise.js" */
/** @import { Controls, LoggedEvent, Move, Table, View } from "../matches/types.js" */

/** @typedef {{ seat: number, isBusy: boolean, shown?: Shown & { view: View }, table?: ReturnType<typeof openExercise> }} Visit */

const TO_SEE_IT_LAND_MS = 700;
const STRAY_TAP_MS = 600; // a second tap on "Play" must not show the next player's cards

/** @param {HTMLElement} element @param {Table} table @returns {Controls} */
export function createSharedControls(element, table) {
  const { onlyMove } = table.match.game;
  table.felt.classList.add("is-shared");
  const own = onlyMove ? createPiles(table, onlyMove) : createCurtain(element, table);
  return { advice: () => "", aside: () => null, ...own };
}

/** @param {Table["match"]} match */
function toAct({ view }) {
  return view.paused_until ? [] : view.to_act.filter((seat) => view.held.includes(seat) && !view.players[seat].left);
}

/**
 * Nothing is hidden, so each player has a pile of their own to tap.
 * @param {Table} table
 * @param {Move} move
 */
function createPiles({ match, say }, move) {
  const { id, held } = match.view;

  /** @param {number} seat */
  async function tap(seat) {
    if (!toAct(match).includes(seat) || match.playback.farBehind) return;
    try {
      await post(`/matches/${id}/moves?seat=${seat}`, { ...move, seq: match.view.seq });
    } catch (error) {
      if (asApiError(error).code !== "conflict") say(asApiError(error).message, true);
    }
  }

  return {
    /** @type {Controls["keys"]} */
    keys: held.map((seat, index) => [[String(index + 1)], fill(gettext("Flip for %(name)s"), { name: match.view.players[seat].name })]),
    /** @param {KeyboardEvent} event */
    press({ key }) {
      const seat = held[Number(key) - 1];
      if (seat !== undefined) tap(seat);
      return seat !== undefined;
    },
    scene: () => ({ taps: { tap, ready: Object.fromEntries(held.map((seat) => [seat, toAct(match).includes(seat)])) } }),
    planning: () => (toAct(match).length ? { text: gettext("Each of you, tap your own pile.") } : null),
    draw() {},
  };
}

/** @param {HTMLElement} element @param {Table} table */
function createCurtain(element, table) {
  const { match, felt } = table;
  const hand = createHand(table, () => {
    lift.inert = true;
    setTimeout(() => (lift.inert = false), STRAY_TAP_MS);
    felt.focus({ preventScroll: true });
    table.redraw();
  });
  const next = () => (match.isCaughtUp ? toAct(match).at(0) : undefined);
  /** @param {number} seat */
  const who = (seat) => ({ name: match.view.players[seat].name });
  const lift = button("", show, ".primary.main-action.curtain");
  element.append(skipForcedMoves(table) ?? "", lift);
  /** @type {number | undefined} */
  let called;

  function show() {
    const seat = next();
    if (seat !== undefined && !lift.inert) hand.open(seat);
  }

  return {
    /** @type {Controls["keys"]} */
    keys: [[["Enter"], gettext("Show my cards")]],
    /** @param {KeyboardEvent} event */
    press({ key, repeat, target }) {
      const isMeant = key === "Enter" && !closest(target, ".dock, .tools");
      if (isMeant && !repeat) show();
      return isMeant;
    },
    scene: () => ({}),
    planning() {
      const seat = next();
      if (seat === undefined) return null;
      return { text: fill(gettext("Pass the device to %(name)s."), who(seat)), detail: gettext("Everyone else, look away.") };
    },
    draw() {
      const seat = next();
      lift.hidden = seat === undefined;
      if (seat !== undefined) setText(lift, fill(gettext("I am %(name)s: show my cards"), who(seat)));
      if (seat !== undefined && seat !== called) sound("turn");
      called = seat;
      hand.follow();
    },
  };
}

/** @param {Table} table */
function skipForcedMoves({ match, say }) {
  const { id, held, status } = match.view;
  const { forcedOrders } = match.game;
  if (!forcedOrders || match.correspondence) return null; // where such orders stand from the start
  const wanted = preference("skip-forced-moves", false);
  const box = html("input", { type: "checkbox" });

  async function give() {
    const staying = held.filter((seat) => !match.view.players[seat].left);
    try {
      for (const seat of staying) await put(`/matches/${id}/orders?seat=${seat}`, box.checked ? forcedOrders : {});
    } catch (error) {
      say(asApiError(error).message, true);
    }
  }

  box.checked = wanted.get();
  box.addEventListener("change", () => {
    wanted.set(box.checked);
    give();
  });
  if (box.checked && status === "playing") give();
  return html("label.check.forced-moves", box, gettext("Skip forced passes"));
}

/**
 * Shows one seat's table in place of the common one, until its turn is over.
 * @param {Table} table
 * @param {() => void} closed
 */
function createHand({ match, felt, say }, closed) {
  const holder = byId("own-hand");
  const exercises = Promise.all([import("../matches/exercise.js"), loadStyles(new URL("../matches/exercise.css", import.meta.url))]);
  /** @type {Visit | null} */
  let visit = null;

  /** @param {string} route @param {number} seat */
  const path = (route, seat) => `/matches/${match.view.id}${route}?seat=${seat}`;

  /** @param {number} seat @param {LoggedEvent[]} known */
  async function fetchTable(seat, known) {
    const view = withLocalNames(await get(path("", seat)));
    let events = known;
    while (events.length < view.seq) {
      /** @type {{ events: LoggedEvent[] }} */
      const more = await get(`${path("/events", seat)}&after=${events.length}`);
      events = [...events, ...more.events].slice(0, view.seq);
    }
    return { view, events };
  }

  function close() {
    if (!visit) return;
    visit = null;
    holder.replaceChildren();
    [holder.hidden, felt.hidden] = [true, false];
    closed();
  }

  /** @param {number} seat */
  async function open(seat) {
    if (visit) return;
    /** @type {Visit} */
    const mine = (visit = { seat, isBusy: true });
    try {
      const [shown, [{ openExercise }]] = await Promise.all([fetchTable(seat, []), exercises]);
      if (visit !== mine || !shown.view.legal.length) return close();
      [holder.hidden, felt.hidden, mine.shown] = [false, true, shown];
      const table = openExercise(holder, {
        title: shown.view.players[seat].name,
        game: match.game,
        shown,
        known: shown.events.length,
        players: shown.view.players,
        onMove: (move) => post(path("/moves", seat), move).then(() => catchUp(mine), (error) => table.refuse(asApiError(error).message)),
        guide: () => (mine.shown?.view.legal.length ? {} : { text: gettext("Play goes on…") }),
        buttons: () => [true, () => button(gettext("Hide"), close, ".quiet")],
      });
      Object.assign(mine, { table, isBusy: false });
    } catch (error) {
      close();
      say(asApiError(error).message, true);
    }
  }

  /** @param {Visit} mine */
  async function catchUp(mine) {
    if (mine.isBusy || !mine.shown) return;
    mine.isBusy = true;
    const seen = mine.shown.events.length;
    const shown = await fetchTable(mine.seat, mine.shown.events).catch(() => null);
    if (visit !== mine) return;
    if (!shown) return close();
    mine.shown = shown;
    mine.table?.update(shown);
    // The same player goes on only within the hand: the next deal is for the curtain to announce.
    const goesOn = shown.view.legal.length > 0 && !shown.events.slice(seen).some(({ type }) => type === "deal");
    if (!goesOn) return void setTimeout(() => visit === mine && close(), TO_SEE_IT_LAND_MS);
    mine.isBusy = false;
    follow();
  }

  function follow() {
    if (visit?.shown && match.view.seq > visit.shown.view.seq) catchUp(visit);
    else if (visit?.shown && match.view.paused_until) close();
  }

  // So that neither Back nor a phone that is picked up later shows a hand.
  addEventListener("pagehide", close);
  document.addEventListener("visibilitychange", () => document.hidden && close());
  return { open, follow };
}
