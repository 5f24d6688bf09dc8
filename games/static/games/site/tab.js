// The browser's tab: how many notices are unread, and whatever waits for the player.

import { find } from "./dom.js";

const icon = find(document, "link[rel=icon]", HTMLLinkElement);
const usual = { title: document.title, icon: icon.href };
const turnIcon = new URL("../icons/icon-turn.svg", import.meta.url).href;
/** @type {Map<string, string>} */
const calls = new Map();
let unread = 0;

/**
 * `source` tells one part of the page from another. The latest call is shown; null ends it.
 * @param {string | null} call
 * @param {string} [source]
 */
export function showInTab(call, source = "table") {
  if (call) calls.set(source, call);
  else calls.delete(source);
  draw();
}

/** @param {number} count */
export function countInTab(count) {
  unread = count;
  draw();
}

function draw() {
  const call = [...calls.values()].at(-1);
  const title = [unread > 0 && `(${unread})`, call && `${call} ·`, usual.title].filter(Boolean).join(" ");
  if (document.title === title) return;
  document.title = title;
  icon.href = call ? turnIcon : usual.icon;
}
