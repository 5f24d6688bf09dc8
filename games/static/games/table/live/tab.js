// The browser's tab says when it is the player's turn.

const icon = document.querySelector("link[rel=icon]");
const usual = { title: document.title, icon: icon.href };
const turnIcon = new URL("../../icons/icon-turn.svg", import.meta.url).href;
let shown = false;

/** Writes only on a change, since the offer of a ranked table may have borrowed the title. */
export function showTurnInTab(ownTurn) {
  if (ownTurn === shown) return;
  shown = ownTurn;
  document.title = ownTurn ? `${gettext("Your turn")} · ${usual.title}` : usual.title;
  icon.href = ownTurn ? turnIcon : usual.icon;
}
