// The panel in which a player plans: by tapping their own cards, and with a few switches.

import { asApiError } from "../../site/api.js";
import { find, findAll, html, refill, setText } from "../../site/dom.js";
import { button } from "../../site/fields.js";
import { preference } from "../../site/preference.js";
import { fill } from "../../site/text.js";
import { announce } from "../live/moves.js";
import { keyed, orderIn, ranksInPack } from "./cards.js";
import { card } from "./deck.js";
import * as plans from "./plan.js";
import { topPlay } from "./state.js";
import { rankName } from "./words.js";

/** @import { Table } from "../types.js" */
/** @import { Marks, Plan, PresidentView, State } from "./types.js" */

/**
 * A plan while it is being made.
 * @typedef {object} Draft
 * @property {Plan} plan
 * @property {number} handNumber
 * @property {keyof Plan} marks The list that a tap adds to.
 * @property {boolean} keepSets
 * @property {boolean} goOut
 * @property {boolean} passWhenStuck
 * @property {number} trickNumber
 * @property {string} trick "pass", the highest rank to answer this trick with, or nothing.
 */

/**
 * Its buttons go in `dock`. Its panel lies over the ring, so that the hand keeps its room.
 * @param {HTMLElement} dock
 * @param {Table<State, PresidentView>} table
 */
export function createPlanner(dock, { match, seat, felt, say, redraw }) {
  const keepsSets = preference("keep-sets", false);
  /** @type {Draft | null} */
  let draft = null; // while the planner is closed

  /** @param {string} label @param {() => Partial<Draft>} changes */
  const chip = (label, changes) => button(label, () => change(changes()), ".small");
  /** @param {string} classes @param {string} label @param {...HTMLElement} chips */
  const group = (classes, label, ...chips) =>
    html(`div${classes}`, { role: "group", "aria-label": label }, chips);

  const opener = button(pgettext("noun", "Plan"), open, ".plan-opener");
  const buttons = html(
    "div.plan-buttons",
    button(gettext("Cancel"), close),
    button(gettext("Suggest"), suggest),
    button(gettext("Save"), save, ".primary"),
  );
  const sentence = html("p.plan-sentence", { role: "status" });
  const toBeat = html("figure.plan-to-beat"); // since the panel may cover the trick
  const answers = chip(gettext("To answer"), () => ({ marks: "answers" }));
  const leads = chip(gettext("To lead"), () => ({ marks: "leads" }));
  const clear = chip(gettext("Clear"), () => ({ plan: plans.NO_PLAN }));
  const keepSets = chip(gettext("Never split a set"), () => ({ keepSets: !draft?.keepSets }));
  const goOut = chip(gettext("Go out when I can"), () => ({ goOut: !draft?.goOut }));
  const passWhenStuck = chip(gettext("Pass if I cannot play"), () => ({ passWhenStuck: !draft?.passWhenStuck }));
  const trick = html("select.plan-trick", { "aria-label": gettext("In this trick") });
  trick.addEventListener("change", () => change({ trick: trick.value }));
  const panel = html(
    "section.plan-panel",
    { "aria-label": pgettext("noun", "Plan") },
    html("div.plan-head", toBeat, sentence),
    html("div.plan-row", group(".plan-marks", gettext("What a tap marks"), answers, leads), clear),
    html("div.plan-switches", keepSets, goOut, passWhenStuck, trick),
  );
  dock.prepend(opener, buttons);

  const held = () => keyed(match.shown.hands[seat] ?? []).map(({ key }) => key);
  const plan = () => plans.within(draft?.plan ?? plans.planIn(match.view.orders), held());
  const isCurrent = () => match.view.hand_number === match.state.handNumber;
  const isPossible = () =>
    match.isPlaying && match.view.status === "playing" && isCurrent() && held().length > 0;

  /** @param {Partial<Draft>} changes */
  function change(changes) {
    draft &&= { ...draft, ...changes };
    redraw();
  }

  function open() {
    if (!isPossible()) return say(gettext("There is nothing to plan until the next deal."));
    const { orders } = match.view;
    find(felt, ".ring").append(panel);
    trick.replaceChildren(...ordersForATrick(match.state));
    draft = {
      plan: plan(),
      handNumber: match.state.handNumber,
      marks: "answers",
      keepSets: plans.isEmpty(plan()) ? keepsSets.get() : Boolean(orders.keep_sets),
      goOut: Boolean(orders.go_out),
      passWhenStuck: Boolean(orders.pass_when_stuck),
      trickNumber: match.state.trickNumber,
      trick: String(orders.up_to ?? orders.trick ?? ""),
    };
    const { text } = guidance(draft);
    redraw();
    announce(text);
    findAll(felt, '.hand-card[tabindex="0"]').at(0)?.focus({ preventScroll: true });
  }

  function close() {
    draft = null;
    felt.focus({ preventScroll: true });
    redraw();
  }

  function suggest() {
    change({ plan: plans.suggestion(held(), orderIn(match.shown)) });
  }

  async function save() {
    if (!draft) return;
    const { hand } = match.view;
    // The server's hand may be a move ahead of the one on show.
    const chosen = plans.within(plan(), keyed(hand ?? []).map(({ key }) => key));
    const isPlan = !plans.isEmpty(chosen);
    keepsSets.set(draft.keepSets);
    try {
      const given = await match.giveOrders({
        ...plans.asOrders(chosen),
        pass_when_stuck: isPlan || draft.passWhenStuck,
        keep_sets: isPlan && draft.keepSets,
        go_out: draft.goOut,
        hand_number: draft.handNumber,
        trick: Number(draft.trick) ? "answer" : draft.trick || null,
        up_to: Number(draft.trick) || null,
        trick_number: draft.trickNumber, // if that trick is over, the server drops the order for it
      });
      if (!given) return;
      close();
      announce(gettext("Your plan is saved."));
    } catch (error) {
      say(asApiError(error).message, true);
    }
  }

  /** @param {Draft} draft */
  function guidance({ marks }) {
    return {
      text:
        marks === "answers"
          ? gettext("Tap the cards that may be spent on answers.")
          : gettext("Tap the sets to lead, in order."),
      detail: match.isOwnTurn
        ? gettext("It is your turn: the plan may play at once.")
        : gettext("For any other play, the table waits for you."),
    };
  }

  return {
    open,
    close,
    save,

    get isOpen() {
      return draft !== null;
    },

    guidance: () => draft && guidance(draft),

    /** @param {string} key */
    tap(key) {
      const tap = draft?.marks === "answers" ? plans.tapAnswer : plans.tapLead;
      change({ plan: tap(plan(), key, held(), orderIn(match.shown).topCard) });
    },

    /**
     * Gives the board the plan's marks, and while it is being made, the cards that a tap frees.
     * @returns {Marks}
     */
    scene() {
      if (draft && (!isPossible() || draft.handNumber !== match.state.handNumber)) draft = null;
      const { trickNumber } = match.state;
      if (draft && draft.trickNumber !== trickNumber) draft = { ...draft, trickNumber, trick: "" };
      const shown = isPossible() ? plan() : plans.NO_PLAN;
      return draft ? { plan: shown, selected: shown[draft.marks].flat(), playable: null } : { plan: shown };
    },

    draw() {
      felt.classList.toggle("is-planning", draft !== null);
      panel.hidden = buttons.hidden = !draft;
      opener.hidden = Boolean(draft) || !match.correspondence || !isPossible();
      if (!draft) return;
      const top = topPlay(match.shown)?.cards ?? [];
      toBeat.hidden = top.length === 0;
      refill(toBeat, top, () => [
        html("figcaption", gettext("To beat")),
        html("div.card-fan", top.map((code) => card(code))),
      ]);
      setText(sentence, plans.sentence(plan(), held()));
      answers.ariaPressed = String(draft.marks === "answers");
      leads.ariaPressed = String(draft.marks === "leads");
      keepSets.ariaPressed = String(draft.keepSets);
      goOut.ariaPressed = String(draft.goOut);
      passWhenStuck.ariaPressed = String(draft.passWhenStuck || !plans.isEmpty(plan()));
      passWhenStuck.disabled = !plans.isEmpty(plan()); // every plan does
      trick.value = draft.trick;
    },
  };
}

/** @param {State} state */
function ordersForATrick(state) {
  /** @param {number} rank */
  const upTo = (rank) => fill(gettext("Answer it up to the %(rank)s"), { rank: rankName(rank) });
  return [
    html("option", { value: "" }, gettext("In this trick…")),
    html("option", { value: "pass" }, gettext("Pass for the rest of it")),
    ...ranksInPack(state).map((rank) => html("option", { value: rank }, upTo(rank))),
  ];
}
