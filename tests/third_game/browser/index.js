import { html, setText } from "../../site/dom.js";
import { createFelt, fullScene } from "../board/felt.js";
import { reducer, startCommon } from "../board/state.js";

export const start = (header) => ({ ...startCommon(header), shown: [] });
export const advance = reducer({
  deal: (state, { cards, counts = cards.map((hand) => hand.length) }) => ({ counts }),
  show: ({ shown, counts }, { card, target }) => ({
    shown: [...shown, card ?? "?"],
    counts: counts.map((count, seat) => count + (seat === target)),
  }),
});
export const foresee = (state, move) => move;
export const isMove = ({ type }) => type === "show";
export const describe = ({ type, card }) => card ?? type;
export const pause = () => 0;
export const isInterval = () => false;
export const isNotable = isMove;
export const createSheet = () => ({ draw() {} });

export function createBoard(frame) {
  const felt = createFelt(frame, { game: "showdown", clockwise: true });
  return {
    draw(state, given) {
      const scene = fullScene(given);
      felt.drawSeats(state, scene, () => ({}));
      setText(felt.centre, state.shown.join(" "));
      felt.drawNotice(state, scene, { measure: { label: "Card", values: state.shown } });
    },
  };
}

export function createControls(element, { match }) {
  const show = () => match.move({ type: "show", target: match.view.seat });
  const button = html("button.button.primary", { onclick: show }, "Show");
  element.append(button);
  return {
    keys: [],
    scene: () => ({}),
    press: () => false,
    advice: () => "Show your best card.",
    aside: () => null,
    draw: () => (button.disabled = !match.isReady),
  };
}
