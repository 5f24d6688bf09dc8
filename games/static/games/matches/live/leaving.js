// Ways out of a match: resigning, voting to cancel it, and replacing a player who has gone.

import { byId, html, refill, setText } from "../../site/dom.js";
import { closePopup } from "../../site/popups.js";
import { sound } from "../../site/sound.js";
import { fill, listOf } from "../../site/text.js";
import { secondsUntil } from "./clock.js";

/** `ask(route, body)` posts to a route of this match, and shows any refusal. */
export function createLeaving(match, { ask, idleSeconds, redraw }) {
  const [section, resign, confirmation, vote, requests] = [
    "leaving",
    "resign",
    "resign-dialog",
    "vote",
    "requests",
  ].map(byId);
  const ownVote = () => match.view.players[match.view.seat].wants_cancel;
  let ignored = "";

  resign.addEventListener("click", () => {
    confirmation.returnValue = "";
    closePopup();
    confirmation.showModal();
  });
  confirmation.addEventListener(
    "close",
    () => confirmation.returnValue === "resign" && ask("resign"),
  );
  vote.addEventListener("click", () => ask("cancel", { agree: !ownVote() }));

  const button = (label, onclick) =>
    html("button.button.small", { type: "button", onclick }, label);
  const request = (text, ...buttons) =>
    html("div.notice.request", html("p", text), html("div.cluster", buttons));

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

  function idleRequest(seat) {
    const { name } = match.view.players[seat];
    return request(
      fill(gettext("%(name)s has not moved for a long time."), { name }),
      button(gettext("Replace with a stand-in"), () => ask("replace", { seat })),
    );
  }

  function isIdle(seat) {
    const { players, seat: own, turn_seconds: clock } = match.view;
    const { bot, left, waiting_since: since } = players[seat];
    return clock === null && seat !== own && !bot && !left && -secondsUntil(since) >= idleSeconds;
  }

  function voteLabel() {
    if (ownVote()) return gettext("Withdraw my vote");
    const people = match.view.players.filter(({ bot, left }) => !bot && !left);
    return people.length > 1 ? gettext("Vote to cancel") : gettext("Cancel the match");
  }

  function draw() {
    const { view, state } = match;
    const playing = view.status === "playing" && match.isPlaying;
    section.hidden = !playing || state.out.includes(view.seat);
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
