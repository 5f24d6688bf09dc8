// The panel with the score, the moves, the chat, the notes and the table's details. It stands
// beside the felt where there is room, and pops up where there is not.

import { asApiError, put } from "../../site/api.js";
import { byId, find, findAll, html, required, setText } from "../../site/dom.js";
import { closePopup } from "../../site/popups.js";

/** @import { Controls } from "../types.js" */

/** @type {Record<string, number>} */
const ARROWS = { ArrowLeft: -1, ArrowRight: 1 };
const WIDE = matchMedia("(min-width: 60rem)");
const PAUSE_MS = 700;
const RETRY_MS = 4000;

export function createPanel() {
  const tabs = findAll(byId("side"), "[role=tab]");
  const [chatTab, chatPage] = [byId("tab-chat"), byId("page-chat")];

  /** @param {HTMLElement} chosen */
  function select(chosen) {
    for (const tab of tabs) {
      tab.ariaSelected = String(tab === chosen);
      tab.tabIndex = tab === chosen ? 0 : -1;
      byId(required(tab.getAttribute("aria-controls"))).hidden = tab !== chosen && !tab.hidden;
    }
  }

  /** Beside the felt the chat is always in sight, and needs no tab. */
  function fitWindow() {
    closePopup();
    chatTab.hidden = WIDE.matches;
    chatPage.role = WIDE.matches ? "group" : "tabpanel";
    select(tabs[0]);
  }

  for (const tab of tabs) {
    tab.addEventListener("click", () => select(tab));
    tab.addEventListener("keydown", ({ key }) => {
      if (!ARROWS[key]) return;
      const shown = tabs.filter((each) => each.offsetParent);
      const next = shown[(shown.indexOf(tab) + ARROWS[key] + shown.length) % shown.length];
      select(next);
      next.focus();
    });
  }
  for (const opener of findAll(document, "[data-opens]")) {
    opener.addEventListener("click", () => select(byId(required(opener.dataset.opens))));
  }
  WIDE.addEventListener("change", fitWindow);
  fitWindow();
}

/**
 * Lists a game's keys, and what they do.
 * @param {Controls["keys"]} shortcuts
 */
export function showKeys(shortcuts) {
  /** @param {[string[], string]} shortcut */
  const entry = ([keys, effect]) => [
    html(
      "dt",
      keys.map((key) => html("kbd", key)),
    ),
    html("dd", effect),
  ];
  find(byId("keys"), "dl").append(...shortcuts.flatMap(entry));
  byId("keys").hidden = false;
}

/**
 * Saves the player's private notes on this match as they are typed.
 * @param {string} matchId
 */
export function bindNotes(matchId) {
  const field = find(byId("notes"), "textarea", HTMLTextAreaElement);
  const status = find(byId("notes"), "[role=status]");
  let saved = field.defaultValue;
  let [timer, isSaving] = [0, false];

  /** @param {number} milliseconds */
  function saveIn(milliseconds) {
    clearTimeout(timer);
    timer = setTimeout(save, milliseconds);
  }

  // One at a time, so that an older text cannot arrive last.
  async function save() {
    const text = field.value;
    if (isSaving || text === saved) return;
    isSaving = true;
    try {
      await put(`/matches/${matchId}/notes`, { text });
      saved = text;
      setText(status, gettext("Saved."));
      saveIn(0);
    } catch (error) {
      const { message, retryable } = asApiError(error);
      setText(status, message);
      if (retryable) saveIn(RETRY_MS);
    } finally {
      isSaving = false;
    }
  }

  field.addEventListener("input", () => {
    setText(status, "");
    saveIn(PAUSE_MS);
  });
  field.addEventListener("blur", save);
  document.addEventListener("visibilitychange", save);
  addEventListener("beforeunload", (event) => field.value === saved || event.preventDefault());
  byId("notes").hidden = false;
}
