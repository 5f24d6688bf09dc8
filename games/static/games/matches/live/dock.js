// The strip under the hand: the guidance, and whichever buttons fit the moment.

import { byId, setText } from "../../site/dom.js";
import { capitalised, fill, formatMoment, listOf } from "../../site/text.js";
import { absenceText } from "../words.js";

/** @import { Result } from "../../site/answers.js" */
/** @import { Controls, GameEvent, Guidance } from "../types.js" */
/** @import { Match } from "./match.js" */
/** @import { Ask } from "./table.js" */

const STRAY_TAP_MS = 500;

/** @param {Match} match @param {Controls | null} controls @param {{ ask: Ask }} options */
export function createDock(match, controls, { ask }) {
  const { playback } = match;
  const { id, seat, practice, shared_deal, tournament } = match.view;
  const replay = byId("replay", HTMLAnchorElement);
  let wasRecapping = false;

  byId("skip").addEventListener("click", () => playback.skip());
  byId("resume").addEventListener("click", () => ask("pause", { agree: false }));
  byId("rematch").addEventListener("click", async () => {
    const again = await ask("rematch");
    if (again) location.assign(location.pathname.replace(id, again.id));
  });

  /** A tap that was meant for "Skip ahead" must not land on the button that takes its place. */
  function guardButtons() {
    if (wasRecapping && !playback.isRecapping) {
      byId("controls").inert = true;
      setTimeout(() => (byId("controls").inert = false), STRAY_TAP_MS);
    }
    wasRecapping = playback.isRecapping;
  }

  /** @param {string | null | undefined} noRematch */
  function drawAfterwards(noRematch) {
    const finished = Boolean(match.state.places);
    const played = seat !== null;
    byId("afterwards").hidden = !match.isOver;
    replay.hidden = !finished;
    byId("rematch").hidden = !played || practice || shared_deal || Boolean(tournament || noRematch);
    if (played && finished && "reviewed" in replay.dataset) {
      replay.hash = "review";
      setText(replay, gettext("Replay and review"));
    }
    setText(byId("rematch"), match.view.rematch ? gettext("Join the rematch") : gettext("Rematch"));
  }

  return {
    /**
     * A `remark`, such as the reason for a refusal, takes the place of the guidance.
     * @param {Guidance | null} remark
     * @param {Result | undefined} result
     */
    draw(remark, result) {
      const noRematch = match.isOver ? result?.rematch_refusal : null;
      const [skippable, isPaused] = [playback.isSkippable, Boolean(match.view.paused_until)];
      const { text, detail } = remark ?? guidanceFor(match, controls);
      setText(byId("guidance"), text);
      setText(byId("guidance-detail"), noRematch ? capitalised(noRematch) : (detail ?? ""));
      byId("felt").classList.toggle("is-own-turn", match.isReady);
      byId("felt").classList.toggle("is-refused", Boolean(remark?.refused));
      byId("controls").hidden = !match.isPlaying || match.isOver || skippable || isPaused;
      byId("resume").hidden = !match.isPlaying || !isPaused || skippable;
      byId("skip").hidden = !skippable;
      setText(byId("skip"), playback.atInterval ? gettext("Continue") : gettext("Skip ahead"));
      guardButtons();
      drawAfterwards(noRematch);
    },
  };
}

/**
 * Says what happens next. `controls` are the game's own, or null for someone who only watches.
 * @param {Match} match
 * @param {Controls | null} controls
 * @returns {Guidance}
 */
function guidanceFor(match, controls) {
  const { view, playback } = match;
  if (match.isOver) return { text: view.rematch ? gettext("A rematch is waiting for you.") : "" };
  if (playback.atInterval) return { text: intervalText(playback.waiting[0]) };
  if (playback.isRecapping) return { text: gettext("Since you last looked…") };
  if (view.paused_until) {
    const time = formatMoment(view.paused_until);
    return { text: gettext("The match is paused."), detail: fill(gettext("Any player can resume it. It goes on by itself on %(time)s."), { time }) };
  }
  const planning = controls?.planning?.();
  if (planning) return planning;
  const warning = warningText(match);
  const usualDetail = deadlineText(match) || (view.rated ? "" : controls?.primer?.());
  if (controls && match.isReady) return { text: controls.advice(), detail: warning ?? usualDetail };
  const text = waitingText(match);
  if (view.seat === null) return { text, detail: gettext("You are watching this match.") };
  if (!match.isPlaying) return { text, detail: standInText(match) };
  return { text, detail: warning ?? controls?.aside() ?? absenceText(view, match.scene) ?? usualDetail };
}

/** @param {GameEvent} next */
function intervalText(next) {
  if (next.type === "end") return gettext("That was the last hand.");
  return next.type === "deal" ? gettext("The next hand is ready.") : gettext("The exchange is done.");
}

/** @param {Match} match */
function warningText({ missedTurn, owesVote }) {
  if (missedTurn) return gettext("You missed a turn. Miss more, and you forfeit.");
  return owesVote ? gettext("Answer the vote to cancel, above.") : null;
}

/** @param {Match} match */
function waitingText(match) {
  const { toAct, players } = match.scene;
  const others = toAct.filter((seat) => seat !== match.view.seat || !match.isPlaying);
  const names = listOf(others.map((seat) => players[seat].name));
  if (match.isCaughtUp && names) return fill(gettext("Waiting for %(names)s…"), { names });
  return match.isSending ? gettext("Sending your move…") : gettext("Play goes on…");
}

/** @param {Match} match */
function standInText({ leftFor, view }) {
  // A daily board has no clock, so only the end of its day can forfeit it.
  if (view.shared_deal && leftFor === "forfeit") {
    return gettext("The day has closed. A stand-in plays your cards.");
  }
  return leftFor === "forfeit" || leftFor === "idle"
    ? gettext("You were away too long. A stand-in plays your cards.")
    : gettext("You have left. A stand-in plays your cards.");
}

/**
 * Says when the turn ends, and why that is later than the table's clock would suggest.
 * @param {Match} match
 */
function deadlineText(match) {
  const { view, correspondence, isCaughtUp } = match;
  if (!correspondence || !view.deadline || !isCaughtUp) return "";
  const time = formatMoment(view.deadline);
  if (view.players.some((player) => player.deadline === view.deadline && player.overnight)) {
    return fill(gettext("The clock stops at night, so the turn ends %(time)s."), { time });
  }
  if (view.bank_seconds) return fill(gettext("With the time bank, the turn ends %(time)s."), { time });
  return fill(gettext("The turn ends %(time)s."), { time });
}
