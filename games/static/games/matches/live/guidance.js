// The line above the buttons, which always says what happens next.

import { fill, listOf } from "../../site/text.js";
import { formatMoment } from "../../site/times.js";

/** `{text, detail}`. `controls` are the game's own, or null for someone who only watches. */
export function guidanceFor(match, controls) {
  const { view, playback } = match;
  if (match.isOver) return { text: view.rematch ? gettext("A rematch is waiting for you.") : "" };
  if (playback.atInterval) return { text: intervalText(playback.waiting[0]) };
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

function intervalText(next) {
  if (next.type === "end") return gettext("That was the last hand.");
  return next.type === "deal" ? gettext("The next hand is ready.") : gettext("The exchange is done.");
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

/** It says why a turn is longer than the table's clock would suggest. */
function deadlineText(match) {
  const { view, correspondence, isCaughtUp } = match;
  if (!correspondence || !view.deadline || !isCaughtUp) return "";
  const time = formatMoment(view.deadline);
  if (view.players.some((player) => player.deadline === view.deadline && match.spansNight(player))) {
    return fill(gettext("The clock stops at night, so the turn ends %(time)s."), { time });
  }
  if (view.bank_seconds) return fill(gettext("With the time bank, the turn ends %(time)s."), { time });
  return fill(gettext("The turn ends %(time)s."), { time });
}
