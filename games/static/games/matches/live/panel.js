// The panel with the score, the moves, the chat and the table's details. It stands beside the
// felt where there is room, and pops up where there is not.

import { put } from "../../site/api.js";
import { byId, html, setText } from "../../site/dom.js";
import { closePopup } from "../../site/popups.js";

const ARROWS = { ArrowLeft: -1, ArrowRight: 1 };
const WIDE = matchMedia("(min-width: 60rem)");
const PAUSE_MS = 700;
const RETRY_MS = 4000;

export function createPanel() {
  const tabs = [...byId("side").querySelectorAll("[role=tab]")];
  const [chatTab, chatPage] = [byId("tab-chat"), byId("page-chat")];

  function select(chosen) {
    for (const tab of tabs) {
      tab.ariaSelected = tab === chosen;
      tab.tabIndex = tab === chosen ? 0 : -1;
      byId(tab.getAttribute("aria-controls")).hidden = tab !== chosen && !tab.hidden;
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
      const next = shown.at((shown.indexOf(tab) + ARROWS[key]) % shown.length);
      select(next);
      next.focus();
    });
  }
  for (const opener of document.querySelectorAll("[data-opens]")) {
    opener.addEventListener("click", () => select(byId(opener.dataset.opens)));
  }
  WIDE.addEventListener("change", fitWindow);
  fitWindow();
}

/** Lists a game's `[keys, what they do]`. */
export function showKeys(shortcuts) {
  const entry = ([keys, effect]) => [
    html(
      "dt",
      keys.map((key) => html("kbd", key)),
    ),
    html("dd", effect),
  ];
  byId("keys")
    .querySelector("dl")
    .append(...shortcuts.flatMap(entry));
  byId("keys").hidden = false;
}

/** Saves the player's private notes on this match as they are typed. */
export function bindNotes(matchId) {
  const field = byId("notes").querySelector("textarea");
  const status = byId("notes").querySelector("[role=status]");
  let saved = field.defaultValue;
  let [timer, isSaving] = [null, false];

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
      setText(status, error.message);
      if (error.retryable) saveIn(RETRY_MS);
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
