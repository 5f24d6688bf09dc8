// The browser's tab says when the table waits for the player.

const icon = document.querySelector("link[rel=icon]");
const usual = { title: document.title, icon: icon.href };
const turnIcon = new URL("../../icons/icon-turn.svg", import.meta.url).href;
let shown = null;

/** Writes only on a change, since the offer of a ranked table may have borrowed the title. */
export function showInTab(call) {
  if (call === shown) return;
  shown = call;
  document.title = call ? `${call} · ${usual.title}` : usual.title;
  icon.href = call ? turnIcon : usual.icon;
}
