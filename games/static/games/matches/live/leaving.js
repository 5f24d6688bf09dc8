// Ways out of a match: resigning, voting to pause or cancel it, and replacing a player who has gone.

import { byId, refill, setText } from "../../site/dom.js";
import { button, strip } from "../../site/fields.js";
import { confirmIn } from "../../site/popups.js";
import { sound } from "../../site/sound.js";
import { fill, listOf } from "../../site/text.js";
import { secondsUntil } from "./clock.js";

/** @import { Match } from "./match.js" */
/** @import { Ask } from "./table.js" */

/** @typedef {"cancel" | "pause"} Vote */

/** @type {Vote[]} */
const VOTES = ["cancel", "pause"];

/** @param {Match} match @param {{ ask: Ask, redraw(): void }} options */
export function createLeaving(match, { ask, redraw }) {
  const [section, resign, requests] = ["leaving", "resign", "requests"].map((id) => byId(id));
  /** @type {Record<Vote, string>} */
  const ignored = { cancel: "", pause: "" };

  /** @param {Vote} vote */
  const ownVote = (vote) => match.view.held.some((seat) => match.view.players[seat][`wants_${vote}`]);
  /** @param {Vote} vote */
  const buttonOf = (vote) => byId(vote === "cancel" ? "vote" : vote);

  byId(match.isShared ? "resign-alone" : "resign-shared").remove();
  resign.addEventListener("click", async () => (await confirmIn("resign-dialog")) && ask("resign"));
  for (const vote of VOTES) buttonOf(vote).addEventListener("click", () => ask(vote, { agree: !ownVote(vote) }));

  const people = () => match.view.players.filter(({ bot, left, keeper }) => !bot && !left && !keeper);
  /** @param {Vote} vote */
  const undecided = (vote) => people().flatMap((each) => (each[`wants_${vote}`] ? [] : each.name));

  /** @param {Vote} vote @param {string[]} voters */
  function voteRequest(vote, voters) {
    const words = wordsFor(vote, voters.length);
    const asked = fill(words.asked, { names: listOf(undecided(vote)) });
    if (ownVote(vote)) return strip(asked, button(gettext("Withdraw"), () => ask(vote, { agree: false }), ".small"));
    const ignore = () => {
      ignored[vote] = String(voters);
      redraw();
    };
    const question = strip(
      fill(words.question, { names: listOf(voters) }),
      button(gettext("Agree"), () => ask(vote, { agree: true }), ".small"),
      button(gettext("Play on"), ignore, ".small"),
    );
    question.classList.add("is-urgent");
    sound("urgent");
    return question;
  }

  /** @param {number} seat */
  function idleRequest(seat) {
    const { name } = match.view.players[seat];
    return strip(
      fill(gettext("%(name)s has not moved for a long time."), { name }),
      button(gettext("Replace with a stand-in"), () => ask("replace", { seat }), ".small"),
    );
  }

  /** @param {number} seat */
  function isIdle(seat) {
    const from = match.view.players[seat].replaceable_from;
    return !match.view.held.includes(seat) && from !== null && secondsUntil(from) <= 0;
  }

  /** @param {Vote} vote */
  function voteLabel(vote) {
    return ownVote(vote) ? gettext("Withdraw my vote") : wordsFor(vote, 1)[people().length > 1 ? "offer" : "alone"];
  }

  /**
   * Draws a vote's button, and lists those whose request the player has not waved away.
   * @param {Vote} vote
   */
  function drawVote(vote) {
    const { view } = match;
    const isOpen = view[`may_${vote}`] && !(vote === "pause" && view.paused_until);
    buttonOf(vote).hidden = !isOpen;
    if (!section.hidden) setText(buttonOf(vote), voteLabel(vote));
    const voters = view.players.filter((each) => each[`wants_${vote}`] && !each.left && !each.keeper).map((each) => each.name);
    if (!voters.length) ignored[vote] = "";
    return isOpen && !section.hidden && String(voters) !== ignored[vote] ? voters : [];
  }

  function draw() {
    const { view, state } = match;
    const playing = view.status === "playing" && match.isPlaying;
    section.hidden = !playing || view.held.every((seat) => state.out.includes(seat));
    const asked = { cancel: drawVote("cancel"), pause: drawVote("pause") };
    match.owesVote = asked.cancel.length > 0 && !ownVote("cancel");
    const idle = playing ? view.to_act.filter(isIdle) : [];
    refill(requests, [asked, idle], () => [
      VOTES.map((vote) => asked[vote].length > 0 && voteRequest(vote, asked[vote])),
      idle.map(idleRequest),
    ]);
  }

  return { draw };
}

/** @param {Vote} vote @param {number} voters */
function wordsFor(vote, voters) {
  if (vote === "pause") {
    return {
      offer: gettext("Ask to pause"),
      alone: gettext("Pause the match"),
      asked: gettext("You are for a pause. Still to agree: %(names)s."),
      question: ngettext("%(names)s asks to pause the match.", "%(names)s ask to pause the match.", voters),
    };
  }
  return {
    offer: gettext("Vote to cancel"),
    alone: gettext("Cancel the match"),
    asked: gettext("You are for cancelling the match. Still to agree: %(names)s."),
    question: ngettext("%(names)s asks to cancel the match, unrated.", "%(names)s ask to cancel the match, unrated.", voters),
  };
}
