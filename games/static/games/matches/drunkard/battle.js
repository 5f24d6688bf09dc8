// The middle of the felt. A settled battle stays, all face up, until the next flip sweeps it.

import { find, html, reconcile, setAttributes, setChildren, setText } from "../../site/dom.js";
import { turnOver } from "../board/motion.js";
import { seatAnchor } from "../board/seat.js";
import { card } from "./deck.js";
import { describeWin } from "./words.js";

/** @import { FullScene } from "../types.js" */
/** @import { SettledBattle, State } from "./types.js" */

/** @param {HTMLElement} centre @returns {(state: State, scene: FullScene) => void} */
export function createBattle(centre) {
  const stacks = html("div.stacks");
  const verdict = html("p.verdict");
  const label = gettext("The battle");
  centre.append(html("div.battle", { role: "group", "aria-label": label }, stacks, verdict));

  return (state, { players, viewpoint, animate }) => {
    const names = players.map((player) => player.name);
    const settled = state.table.length ? null : state.last;
    const number = settled?.number ?? state.battles + 1;
    reconcile(stacks, stacksOf(state, settled, viewpoint ?? 0), {
      key: ({ seat }) => seat,
      create: ({ seat }) =>
        html("figure.stack-of-cards", html("div.card-fan"), html("figcaption", names[seat])),
      update(stack, { seat, cards }) {
        const contending = settled ? [settled.winner] : state.tied;
        stack.classList.toggle("is-winner", seat === settled?.winner && !settled.shed);
        stack.classList.toggle("is-beaten", contending.length > 0 && !contending.includes(seat));
        reconcile(stack.children[0], cards, {
          key: (_, index) => `${number}:${index}`,
          create: () => twoSided(seat),
          update: (element, code) => show(element, code, animate),
        });
      },
    });
    setAttributes(stacks, { "data-stacks": stacks.children.length });
    verdict.classList.toggle("is-dispute", state.disputes > 0);
    setText(verdict, settled ? describeWin(settled, names) : disputeSign(state));
  };
}

/** @param {State} state */
function disputeSign({ disputes, options, counts }) {
  if (!disputes) return "";
  const everyone = options.dispute === "everyone" && options.style !== "neighbour";
  return everyone && counts.length > 2 ? gettext("Dispute! Everyone joins") : gettext("Dispute!");
}

/**
 * Gives each fighter a place, the viewer's last. A card that lies face down is null.
 * @param {State} state
 * @param {SettledBattle | null} settled
 * @param {number} bottom
 */
function stacksOf(state, settled, bottom) {
  const seats = state.counts.map((_, step) => (bottom + 1 + step) % state.counts.length);
  /** @param {number} seat */
  const lying = (seat) =>
    state.table
      .filter((lay) => lay.seat === seat)
      .flatMap((lay) => [...Array.from({ length: lay.down }, () => null), ...(lay.type === "flip" ? [lay.card] : [])]);
  const everyoneFights = state.options.style !== "neighbour" || seats.length === 2;
  return seats
    .map((seat) => ({ seat, cards: settled ? settled.laid[seat] : lying(seat) }))
    .filter(({ seat, cards }) => cards.length || (everyoneFights && !state.out.includes(seat)));
}

/** @param {number} seat */
function twoSided(seat) {
  const attributes = { "data-moves": "", "data-from": seatAnchor(seat) };
  return html("span.laid", attributes, html("span.laid-sides"));
}

/**
 * The back is the most intricate picture in the pack, so it is drawn only if it will be seen.
 * @param {HTMLElement} laid
 * @param {string | null} code
 * @param {boolean} animate
 */
function show(laid, code, animate) {
  const sides = find(laid, ".laid-sides");
  if (sides.hasChildNodes() && (sides.dataset.code ?? null) === code) return;
  setAttributes(sides, { "data-code": code });
  const back = (!code || animate) && (sides.querySelector("[data-back]") ?? cardBack());
  setChildren(sides, back, code && card(code));
  sides.classList.toggle("is-down", !code);
  if (code && animate) turnOver(sides);
}

const cardBack = () => card(null, { "data-back": "" });
