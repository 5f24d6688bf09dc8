// Ways out of a match: resigning, voting to cancel it, and replacing a player who has gone.

import { byId, html, refill, setText } from "../../site/dom.js";
import { confirmIn } from "../../site/popups.js";
import { sound } from "../../site/sound.js";
import { fill, listOf } from "../../site/text.js";
import { secondsUntil } from "./clock.js";

/** @import { Match } from "./match.js" */
/** @import { Ask } from "./table.js" */

/** @param {Match} match @param {{ ask: Ask, redraw(): void }} options */
export function createLeaving(match, { ask, redraw }) {
  const [section, resign, vote, requests] = ["leaving", "resign", "vote", "requests"].map((id) => byId(id));
  const ownVote = () => Boolean(match.player?.wants_cancel);
  let ignored = "";

  resign.addEventListener("click", async () => (await confirmIn("resign-dialog")) && ask("resign"));
  vote.addEventListener("click", () => ask("cancel", { agree: !ownVote() }));

  /** @param {string} label @param {() => unknown} onclick */
  const button = (label, onclick) =>
    html("button.button.small", { type: "button", onclick }, label);
  /** @param {string} text @param {...HTMLElement} buttons */
  const request = (text, ...buttons) =>
    html("div.notice.request", html("p", text), html("div.cluster", buttons));

  /** @param {string[]} voters */
  function cancelRequest(voters) {
    if (ownVote()) {
      const text = gettext("You have asked to cancel the match. It ends if everyone agrees.");
      return request(
        text,
        button(gettext("Withdraw"), () => ask("cancel", { agree: false })),
      );
    }
    const text = ngettext(
      "%(names)s asks to cancel the match, unrated.",
      "%(names)s ask to cancel the match, unrated.",
      voters.length,
    );
    const ignore = () => {
      ignored = String(voters);
      redraw();
    };
    const question = request(
      fill(text, { names: listOf(voters) }),
      button(gettext("Agree"), () => ask("cancel", { agree: true })),
      button(gettext("Play on"), ignore),
    );
    question.classList.add("is-urgent");
    sound("urgent");
    return question;
  }

  /** @param {number} seat */
  function idleRequest(seat) {
    const { name } = match.view.players[seat];
    return request(
      fill(gettext("%(name)s has not moved for a long time."), { name }),
      button(gettext("Replace with a stand-in"), () => ask("replace", { seat })),
    );
  }

  /** @param {number} seat */
  function isIdle(seat) {
    const from = match.view.players[seat].replaceable_from;
    return seat !== match.view.seat && from !== null && secondsUntil(from) <= 0;
  }

  function voteLabel() {
    if (ownVote()) return gettext("Withdraw my vote");
    const people = match.view.players.filter(({ bot, left }) => !bot && !left);
    return people.length > 1 ? gettext("Vote to cancel") : gettext("Cancel the match");
  }

  function draw() {
    const { view, state } = match;
    const playing = view.status === "playing" && match.isPlaying;
    section.hidden = !playing || state.out.some((seat) => seat === view.seat);
    vote.hidden = !view.may_cancel;
    if (playing) setText(vote, voteLabel());
    const voters = view.players
      .filter((each) => each.wants_cancel && !each.left)
      .map((each) => each.name);
    if (!voters.length) ignored = "";
    const asked = !section.hidden && String(voters) !== ignored ? voters : [];
    match.owesVote = asked.length > 0 && !ownVote();
    const idle = playing ? view.to_act.filter(isIdle) : [];
    refill(requests, [asked, idle], () => [
      asked.length > 0 && cancelRequest(asked),
      idle.map(idleRequest),
    ]);
  }

  return { draw };
}
