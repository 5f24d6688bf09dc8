// The line above the buttons, which always says what happens next.

import { fill, listOf } from "../../site/text.js";
import { formatMoment } from "../../site/times.js";

/** `{text, detail}`. `controls` are the game's own, or null for someone who only watches. */
export function guidanceFor(match, controls) {
  const { view, playback } = match;
  if (match.isOver) return { text: view.rematch ? gettext("A rematch is waiting for you.") : "" };
  if (playback.atInterval) {
    const last = playback.waiting[0].type === "end";
    return { text: last ? gettext("That was the last hand.") : gettext("The next hand is ready.") };
  }
  if (playback.isRecapping) return { text: gettext("Since you last looked…") };
  const planning = controls?.planning?.();
  if (planning) return planning;
  const warning = warningText(match);
  const usualDetail = deadlineText(match) || (view.rated ? "" : controls?.primer?.());
  if (match.isReady) return { text: controls.advice(), detail: warning ?? usualDetail };
  const text = waitingText(match);
  if (view.seat === null) return { text, detail: gettext("You are watching this match.") };
  if (!match.isPlaying) return { text, detail: standInText(match) };
  return { text, detail: warning ?? controls.aside() ?? usualDetail };
}

function warningText({ missedTurn, owesVote }) {
  if (missedTurn) return gettext("You missed a turn. Miss more, and you forfeit.");
  return owesVote ? gettext("Answer the vote to cancel, above.") : null;
}

function waitingText(match) {
  const { toAct, players } = match.scene;
  const others = toAct.filter((seat) => seat !== match.view.seat || !match.isPlaying);
  const names = listOf(others.map((seat) => players[seat].name));
  if (match.isCaughtUp && names) return fill(gettext("Waiting for %(names)s…"), { names });
  return match.isSending ? gettext("Sending your move…") : gettext("Play goes on…");
}

function standInText({ leftFor, view }) {
  // A daily board has no clock, so only the end of its day can forfeit it.
  if (view.shared_deal && leftFor === "forfeit") {
    return gettext("The day has closed. A stand-in plays your cards.");
  }
  return ["forfeit", "idle"].includes(leftFor)
    ? gettext("You were away too long. A stand-in plays your cards.")
    : gettext("You have left. A stand-in plays your cards.");
}

function deadlineText({ view, correspondence, isCaughtUp }) {
  if (!correspondence || !view.deadline || !isCaughtUp) return "";
  return fill(gettext("The turn ends %(time)s."), { time: formatMoment(view.deadline) });
}
