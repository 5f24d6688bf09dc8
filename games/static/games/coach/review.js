// The review panel of the replay page: asking for a review, and waiting for it.

import { asApiError, get, post } from "../site/api.js";
import { html, setText } from "../site/dom.js";
import { fill } from "../site/text.js";
import { createFindings } from "./findings.js";

/** @import { Replay } from "../replays/types.js" */
/** @import { Review } from "../site/answers.js" */

const POLL_MS = 1000;
const RETRY_MS = 5000;

/** @param {HTMLElement} element @param {Replay} replay */
export function mountReview(element, replay) {
  const path = `/matches/${replay.matchId}/review${replay.whose ? `?seat=${replay.seat}` : ""}`;
  const title = replay.whose
    ? fill(gettext("The review that %(name)s would get"), { name: replay.whose })
    : gettext("Your review");
  const heading = html("h2", { tabindex: -1 }, title);
  const status = html("p.review-status", { role: "status" });
  const body = html("div.review-body");
  const bar = html("progress", { "aria-label": gettext("Progress of the review") });
  element.append(heading, status, body);
  let isAwaited = false; // the player has asked, and has not moved on since
  replay.onSeek(() => (isAwaited = false));

  /** @param {string} text @param {...HTMLElement} children */
  function show(text, ...children) {
    if (body.contains(document.activeElement)) heading.focus({ preventScroll: true });
    setText(status, text);
    if (replay.dock.hidden ? isAwaited : !replay.dock.querySelector(".actions")) replay.say(text);
    if (body.firstChild !== children[0]) body.replaceChildren(...children);
  }

  /** @param {string} text @param {string} label */
  function offer(text, label) {
    show(text, html("button.button.primary", { type: "button", onclick: () => load(post) }, label));
  }

  /** @param {Review} review */
  function draw(review) {
    if (review.status === "unasked") {
      offer(
        gettext("See where the match was won or lost, and how much of it was luck."),
        replay.whose ? gettext("Review this seat") : gettext("Review my play"),
      );
    } else if (review.status === "failed") {
      offer(gettext("The review could not be finished."), gettext("Try again"));
    } else if (review.status === "working") {
      if (review.total) Object.assign(bar, { max: review.total, value: review.done });
      show(gettext("The hard bot is going over your decisions. You need not stay for it."), bar);
      setTimeout(load, POLL_MS, get);
    } else {
      const { summary, parts, showCostliest } = createFindings(review, replay);
      show(summary, ...parts);
      if (isAwaited) showCostliest();
    }
  }

  /** @param {(path: string) => Promise<Review>} call */
  async function load(call) {
    if (call === post) {
      isAwaited = true;
      show(gettext("Asking for the review…"), bar);
    }
    let review;
    try {
      review = await call(path);
    } catch (error) {
      const { retryable, message } = asApiError(error);
      if (retryable && call === get) setTimeout(load, RETRY_MS, get);
      else offer(message, gettext("Try again"));
      return;
    }
    draw(review);
  }

  // The table's own link to the review has already asked the player.
  load(location.hash === "#review" ? post : get);
}
