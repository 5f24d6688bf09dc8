// What the server adds to a match that is over: its words for the result, and the new ratings.

import { get } from "../../site/api.js";

const RETRY_MS = 3000;

/** `loaded()` is called as each part of `scene` arrives. */
export function createEnding(match, loaded) {
  const scene = {};
  let askedAbout; // the offer of a rematch, on which the answer also depends

  async function load(route, keep) {
    try {
      keep(await get(`/matches/${match.view.id}/${route}`));
    } catch (error) {
      if (error.retryable) setTimeout(load, RETRY_MS, route, keep);
      return;
    }
    loaded();
  }

  return {
    scene,

    /** It asks as soon as the server has ended the match, to be ready when the playback has. */
    draw() {
      const { status, rated, rematch } = match.view;
      if (status === "playing" || askedAbout === rematch) return;
      askedAbout = rematch;
      load("result", (result) => (scene.result = result));
      if (!rated || status !== "finished" || scene.ratings) return;
      load("ratings", ({ changes }) => (scene.ratings = changes));
    },
  };
}
