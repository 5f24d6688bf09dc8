import { findAll, html, refill, setAttributes, setText } from "../../site/dom.js";
import { fill } from "../../site/text.js";
import { createFelt, fullScene } from "../board/felt.js";
import { withMotion } from "../board/motion.js";
import { seatAnchor } from "../board/seat.js";
import { cardCount } from "../words.js";
import { createBattle } from "./battle.js";
import { createChart } from "./chart.js";
import { card } from "./deck.js";
import { sheds } from "./state.js";
import { storyOf } from "./story.js";

/** @import { Drawing, FullScene, GameEvent } from "../types.js" */
/** @import { State } from "./types.js" */

const LAYERS_IN_A_PACK = 16;
const DISTANT_LIMIT = 1000; // the usual one, which hardly a match reaches

/** @param {HTMLElement} frame @returns {Drawing<State>} */
export function createBoard(frame) {
  const felt = createFelt(frame, { game: "drunkard", clockwise: true });
  const drawBattle = createBattle(felt.centre);
  const chart = createChart();
  felt.home.append(chart.element);

  /** @param {State} state @param {FullScene} scene */
  function redraw(state, scene) {
    setText(felt.caption, caption(state));
    felt.drawSeats(state, scene, (seat, holding) => {
      const [count, top] = [state.counts[seat], (scene.open && state.piles?.[seat][0]) || null];
      drawPile(holding, count, top, state.options.pack);
      return { resting: state.out.includes(seat), says: remarkOn(state, seat) };
    });
    drawBattle(state, scene);
    chart.draw(state, scene);
    felt.drawNotice(state, scene, {
      measure: { label: gettext("Cards"), values: state.counts },
      story: () => storyOf(state, scene.players.map(({ name }) => name)),
    });
  }

  return {
    draw(state, given) {
      const scene = fullScene(given);
      const motion = { animate: scene.animate, exit: seatAnchor(state.last?.winner) };
      withMotion(frame, motion, () => redraw(state, scene));
    },
  };
}

/** @param {State} state */
function caption(state) {
  const number = state.battles + (state.table.length || !state.battles ? 1 : 0);
  const most = state.options.max_battles;
  const text = most < DISTANT_LIMIT ? gettext("Battle %(number)s of %(most)s") : gettext("Battle %(number)s");
  const battle = fill(text, { number, most });
  return sheds(state) ? fill(gettext("%(battle)s · fewest cards wins"), { battle }) : battle;
}

/**
 * Draws a pile as thick as it is large. In an open replay its top card shows.
 * @param {HTMLElement} holding
 * @param {number} count
 * @param {string | null} top
 * @param {number} pack
 */
function drawPile(holding, count, top, pack) {
  refill(holding, "pile", () => [html("span.pile"), html("span.seat-count", { role: "img" })]);
  const [pile, number] = findAll(holding, ":scope > *");
  setAttributes(pile, { "--layers": Math.ceil((count / pack) * LAYERS_IN_A_PACK) });
  refill(pile, [count > 0, top], () => (count ? card(top) : html("span.card-slot")));
  setText(setAttributes(number, { "aria-label": cardCount(count) }), String(count));
}

/** @param {State} state @param {number} seat */
function remarkOn(state, seat) {
  if (state.out.includes(seat)) {
    return sheds(state) ? gettext("All gone!") : pgettext("has no cards", "Out");
  }
  const lays = state.table.length ? state.table : (state.last?.table ?? []);
  const last = lays.findLast((lay) => lay.seat === seat);
  return last?.type === "flip" && last.timeout ? gettext("Out of time") : null;
}

/** @type {Record<string, number>} */
const BEFORE = { dispute: 400, drop: 400, battle: 450, end: 1200 };

/** @param {State} state @param {GameEvent} event */
export function pause(state, event) {
  if (event.type !== "flip") return BEFORE[event.type] ?? 0;
  if (state.table.length) return state.disputes ? 520 : 260;
  // A dispute has just shown what lay face down, which takes longer to look at.
  return state.last?.table.some((lay) => lay.down) ? 1700 : 750;
}

export const isInterval = () => false;

/** @param {GameEvent} event */
export const isNotable = (event) => event.type !== "flip" || Boolean(event.timeout);
