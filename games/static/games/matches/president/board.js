import { html, refill, setText } from "../../site/dom.js";
import { fill, numeral, signed } from "../../site/text.js";
import { createFelt, fullScene } from "../board/felt.js";
import { withMotion } from "../board/motion.js";
import { seatAnchor } from "../board/seat.js";
import { standings } from "../board/standings.js";
import { cardCount } from "../words.js";
import { orderIn } from "./cards.js";
import { createCentre } from "./centre.js";
import { setTopCard } from "./deck.js";
import { createHand, drawOpenHand } from "./hand.js";
import { inExchange, lockedOut, summary } from "./state.js";
import { aboutLastPost, postName } from "./words.js";

/** @import { Plate } from "../board/seat.js" */
/** @import { Drawing, FullScene, GameEvent, Scene } from "../types.js" */
/** @import { Options, PresidentScene, Score, State } from "./types.js" */

const MOST_BACKS = 10;

/**
 * @param {HTMLElement} frame
 * @param {{ onPick?(key: string): void }} [fromControls]
 * @returns {Drawing<State>}
 */
export function createBoard(frame, { onPick } = {}) {
  const felt = createFelt(frame, { game: "president", clockwise: false });
  const drawCentre = createCentre(felt.centre);
  const hand = createHand(onPick);
  const stage = html("span");
  const sign = html("span.revolution-sign", { hidden: "" }, [
    html("span.is-short", gettext("Revolution")),
    html("span.is-long", gettext("Revolution: low beats high")),
  ]);
  felt.caption.append(stage, sign);
  felt.home.append(hand.frame);

  /** @param {State} state @param {PresidentScene} scene */
  function redraw(state, scene) {
    setTopCard(orderIn(state).topCard);
    setText(stage, caption(state));
    sign.hidden = !state.reversed;
    felt.drawSeats(state, scene, (seat, holding) => {
      if (scene.open && seat !== (scene.viewpoint ?? 0)) {
        refill(holding, "open", () => html("div.open-hand"));
        drawOpenHand(holding.children[0], state.hands[seat] ?? [], orderIn(state).topCard);
      } else refill(holding, state.counts[seat], () => backs(state.counts[seat]));
      return plate(state, seat, scene);
    });
    drawCentre(state, scene);
    hand.draw(bottomHand(state, scene));
    const scored = summary(state);
    felt.drawNotice(state, scene, {
      measure: { label: gettext("Points"), values: state.scores },
      interim: scored && {
        data: [scored, scene.viewpoint],
        build: () => handSummary(scored, state.options, scene),
      },
    });
  }

  return {
    draw(state, given) {
      const scene = fullScene(given);
      const motion = { animate: scene.animate, exit: exitOf(state) };
      withMotion(frame, motion, () => redraw(state, scene));
    },
  };
}

/**
 * Says where the cards go that have just left the table or the hand.
 * @param {State} state
 */
function exitOf(state) {
  if (inExchange(state)) return seatAnchor(state.exchange[state.exchange.length - 1].to);
  return state.trick.length ? null : seatAnchor(state.tricks.at(-1)?.taker);
}

/** @param {State} state */
function caption({ handNumber: number, multiplier, options: { hands, goal } }) {
  if (!number) return "";
  let text = fill(gettext("Hand %(number)s, to break the tie"), { number });
  if (goal) text = fill(gettext("Hand %(number)s, playing to %(goal)s"), { number, goal });
  else if (hands && number <= hands) text = fill(gettext("Hand %(number)s of %(hands)s"), { number, hands });
  return multiplier > 1 ? `${text} · ×${multiplier}` : text;
}

/** @param {number} count */
function backs(count) {
  const behind = Array.from({ length: Math.min(count, MOST_BACKS) - 1 }, () => html("i"));
  const front = html(count ? "span.seat-count" : "span.seat-count.is-empty", count);
  return html("span.backs", { role: "img", "aria-label": cardCount(count) }, behind, front);
}

/** @param {State} state @param {number} seat @param {FullScene} scene @returns {Plate} */
function plate(state, seat, { toAct }) {
  const score = state.scores[seat];
  const label = fill(ngettext("%(count)s point", "%(count)s points", Math.abs(score)), {
    count: score,
  });
  return {
    // Beside the final result, the last hand's post would read as the place in the match.
    title: state.places ? null : postName(state.posts, seat, state.options),
    score: { text: numeral(score), label },
    levelMatters: true,
    resting: [...state.finished, ...lockedOut(state)].includes(seat) && !summary(state),
    says: toAct.includes(seat) ? null : remarkOn(state, seat),
  };
}

/** @param {State} state @param {number} seat */
function remarkOn(state, seat) {
  if (summary(state)) return null;
  const place = state.finished.indexOf(seat) + 1;
  if (place) return fill(gettext("Out, place %(place)s"), { place });
  if (lockedOut(state).includes(seat)) return gettext("Out of this trick");
  if (state.skip?.seat === seat) return gettext("Skipped");
  const turn = state.trick.findLast((each) => each.seat === seat);
  if (turn?.timeout) return gettext("Out of time");
  return turn?.type === "pass" ? gettext("Passed") : null;
}

/** @param {State} state @param {PresidentScene} scene */
function bottomHand(state, scene) {
  const { viewpoint, open, seated, players, selected, playable, marked, plan } = scene;
  const seat = viewpoint ?? 0;
  const seen = open || viewpoint !== null;
  const received = inExchange(state) && seen ? state.exchange.find((each) => each.to === seat) : null;
  const { name } = players[seat];
  return {
    cards: seen ? state.hands[seat] : null,
    count: state.counts[seat],
    label: seated ? gettext("Your hand") : fill(gettext("The hand of %(name)s"), { name }),
    from: received ? seatAnchor(received.seat) : "centre",
    fresh: received?.cards ?? [],
    selected,
    playable,
    marked,
    plan,
  };
}

/** @param {Score} score @param {Options} options @param {Scene} scene */
function handSummary({ hand_number: number, multiplier, order, points, scores }, options, scene) {
  return standings({
    heading: fill(gettext("Hand %(number)s is over"), { number }),
    note: multiplier > 1 ? fill(gettext("Its points count ×%(multiplier)s."), { multiplier }) : number === 1 && aboutLastPost(options),
    columns: [gettext("Points"), gettext("Total")],
    rows: order.map((seat, index) => ({
      place: index + 1,
      name: scene.players[seat].name,
      remark: postName(order, seat, options),
      own: seat === scene.viewpoint,
      cells: [signed(points[seat]), numeral(scores[seat])],
    })),
  });
}

/** @type {Record<string, number>} */
const BEFORE = { play: 420, pass: 320, give: 500, tribute: 700, trick: 650, score: 900 };
const TO_READ_MS = 2400;

/** @param {State} state @param {GameEvent} event */
export function pause(state, { type }) {
  const isTurn = type === "play" || type === "pass";
  return isTurn && (inExchange(state) || explainsARule(state)) ? TO_READ_MS : (BEFORE[type] ?? 0);
}

/**
 * Says whether the felt has just begun to tell why a seat lost its turn, or a trick ended at once.
 * @param {State} state
 */
function explainsARule({ skip, trick, tricks }) {
  const ended = trick.length ? undefined : tricks.at(-1);
  const lastTurn = (ended?.turns ?? trick).at(-1);
  return Boolean((skip && lastTurn?.type === "play") || ended?.event?.cut || ended?.event?.top_card);
}

/** @param {State} state @param {GameEvent} event */
export const isInterval = (state, { type }) =>
  type === "play" ? inExchange(state) : ["deal", "end"].includes(type) && Boolean(summary(state));

/** Every event of President belongs in a short account of the match. */
export const isNotable = () => true;
