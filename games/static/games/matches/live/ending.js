// What the server adds to a match that is over: its words for the result, the new ratings, and the
// story from the player's review.

import { asApiError, get } from "../../site/api.js";
import { findAll, setText } from "../../site/dom.js";

/** @import { Change, Changes, Result } from "../../site/answers.js" */
/** @import { Story } from "../types.js" */
/** @import { Match } from "./match.js" */

const RETRY_MS = 3000;

/**
 * `loaded()` is called as each part of `scene` arrives.
 * @param {Match} match
 * @param {() => void} loaded
 */
export function createEnding(match, loaded) {
  /** @type {{ result?: Result, ratings?: Change[], story?: Story }} */
  const scene = {};
  /** @type {string | null | undefined} */
  let askedAbout; // the offer of a rematch, on which the answer also depends

  /**
   * @template T
   * @param {string} route
   * @param {(answer: T) => unknown} keep
   */
  async function load(route, keep) {
    try {
      keep(await get(`/matches/${match.view.id}/${route}`));
    } catch (error) {
      if (asApiError(error).retryable) setTimeout(load, RETRY_MS, route, keep);
      return;
    }
    loaded();
  }

  async function loadStory() {
    const { id, seat, places } = match.view;
    if (seat === null || !places || !document.querySelector("[data-reviewed]")) return;
    const { awaitStory } = await import("../../coach/story.js");
    awaitStory(id, places[seat] === 1, (story) => {
      scene.story = story;
      loaded();
    });
  }

  return {
    scene,

    /** It asks as soon as the server has ended the match, to be ready when the playback has. */
    draw() {
      const { status, rated, rematch } = match.view;
      if (status === "playing" || askedAbout === rematch) return;
      if (askedAbout === undefined) loadStory();
      askedAbout = rematch;
      load("result", (/** @type {Result} */ result) => {
        scene.result = result;
        for (const line of findAll(document, "[data-series-score]")) setText(line, result.series_score ?? "");
      });
      if (!rated || status !== "finished" || scene.ratings) return;
      load("ratings", (/** @type {Changes} */ { changes }) => (scene.ratings = changes));
    },
  };
}
