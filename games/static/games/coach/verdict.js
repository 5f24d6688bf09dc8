// What the coach says of the position on the table, in the strip under the cards.

import { isSameMove, openExercise } from "../matches/exercise.js";
import { html, refill } from "../site/dom.js";
import { button } from "../site/fields.js";
import { fill } from "../site/text.js";
import { change, lossOf, moveName, shownLoss, verdictOn } from "./words.js";

/** @import { LoggedEvent } from "../matches/types.js" */
/** @import { Replay } from "../replays/types.js" */
/** @import { ReviewedDecision } from "../site/answers.js" */

const [PLAY_MS, PASS_MS] = [900, 450];

/**
 * `worst` are the mistakes to go through, and `show` seeks a decision.
 * @param {Replay} replay
 * @param {{ decisions: ReviewedDecision[], worst: ReviewedDecision[], summary: string, show(decision: ReviewedDecision): void }} review
 */
export function createVerdict(replay, { decisions, worst, summary, show }) {
  const bySeq = new Map(decisions.map((decision) => [decision.seq, decision]));
  const [words, actions] = [html("p.guidance", { "aria-live": "polite" }), html("div.actions")];
  replay.dock.replaceChildren(words, actions);
  replay.dock.hidden = false;

  /** @param {ReviewedDecision | undefined} decision @param {(next: ReviewedDecision) => void} [open] */
  function nextButton(decision, open = show) {
    const next = worst.at(decision ? worst.indexOf(decision) + 1 : 0);
    if (!next || next === decision) return null;
    const label = decision ? gettext("Next mistake") : gettext("Your costliest mistake");
    return button(label, () => open(next), decision ? "" : ".primary");
  }

  /** @param {ReviewedDecision} decision @param {object} view @param {LoggedEvent[]} more */
  function tableAt({ seq }, view, more = []) {
    const { players, seat, options } = replay;
    const events = replay.events.slice(0, seq - 1);
    return { players, known: events.length, shown: { view: { seat, options, ...view }, events: [...events, ...more] } };
  }

  /** @param {ReviewedDecision} decision */
  function tryAgain(decision) {
    show(decision);
    const table = openExercise(replay.lendTable(), {
      ...tableAt(decision, { legal: decision.legal, to_act: [replay.seat] }),
      title: gettext("Find a better move"),
      onMove(move) {
        const found = decision.good_moves.some((good) => isSameMove(good, move));
        if (found) return showLine(decision, isSameMove(move, decision.best_move) ? null : moveName(move));
        const same = isSameMove(move, decision.move);
        table.refuse(same ? gettext("That is the move that you made. Try another.") : gettext("There is a better move. Try another."));
      },
      guide: () => ({}),
      buttons: () => [true, () => button(gettext("Give up"), () => show(decision), ".quiet")],
    });
  }

  /**
   * @param {ReviewedDecision} decision
   * @param {string | null} [found] The player's own good move, or null if it was the best.
   */
  function showLine(decision, found) {
    const line = decision.line_events.map((event, index) => ({ ...event, seq: decision.seq + index, at: "" }));
    const praise = found
      ? fill(gettext("%(move)s is about as good. This is the coach’s move."), { move: found })
      : found === null && gettext("Yes, that is the best move.");
    const holder = replay.lendTable();
    /** @param {number} count */
    const after = (count) => tableAt(decision, { legal: [], to_act: [] }, line.slice(0, count));
    let [count, timer] = [0, 0];
    const pause = () => button(timer ? gettext("Pause") : gettext("Continue"), () => (timer ? stop() : step()));
    const table = openExercise(holder, {
      ...after(0),
      title: gettext("One way that the hand could go"),
      guide: () => ({ text: praise || decision.reason || "", detail: gettext("The others might have played otherwise.") }),
      buttons: () => [
        [count < line.length, timer > 0],
        () => [count < line.length ? pause() : nextButton(decision, praise ? tryAgain : show), button(gettext("Back to the replay"), () => show(decision))],
      ],
    });
    const felt = holder.firstChild;

    // One event at a time, since the table would hurry through so many.
    function step() {
      if (holder.firstChild !== felt) return;
      const { type } = line[count++];
      timer = count < line.length ? setTimeout(step, type === "pass" ? PASS_MS : PLAY_MS) : 0;
      table.update(after(count).shown);
    }
    function stop() {
      clearTimeout(timer);
      timer = 0;
      table.update(after(count).shown);
    }
    step();
  }

  /** @param {ReviewedDecision} decision */
  function wordsFor(decision) {
    const { label, tone } = verdictOn(decision);
    const cost = decision.mistake && html("b", ` ${change(-shownLoss(decision))}`);
    const other = decision.mistake ? gettext("Better: %(move)s.") : gettext("Or else: %(move)s.");
    const better = lossOf(decision) > 0 && fill(other, { move: moveName(decision.best_move) });
    return [
      html("span", html(`span.badge.${tone}`, label), " ", moveName(decision.move), cost),
      html("small", better && html("b", better), " ", decision.reason),
    ];
  }

  /** @param {ReviewedDecision} decision */
  const buttonsFor = (decision) => [
    decision.legal.length > 0 && button(gettext("Try again"), () => tryAgain(decision), ".primary"),
    decision.line.length > 0 && button(gettext("Show me"), () => showLine(decision)),
    nextButton(worst.includes(decision) ? decision : undefined),
  ];

  const startButtons = () => [
    nextButton(undefined),
    worst.at(0)?.legal.length ? button(gettext("Try them again"), () => tryAgain(worst[0])) : null,
  ];

  // A decision shows both before its move and after it, which is where the move list leads.
  /** @param {number} seq */
  function follow(seq) {
    const shown = bySeq.get(seq + 1) ?? bySeq.get(seq);
    const hadFocus = actions.contains(document.activeElement);
    refill(words, shown?.seq ?? null, () => (shown ? wordsFor(shown) : html("span", summary)));
    refill(actions, shown?.mistake && shown.seq, () => (shown?.mistake ? buttonsFor(shown) : startButtons()));
    if (hadFocus) actions.querySelector("button")?.focus({ preventScroll: true });
    return shown;
  }

  return { follow };
}
