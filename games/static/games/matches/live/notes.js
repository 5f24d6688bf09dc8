// The player's private notes on this match, which are saved as they are typed.

import { put } from "../../site/api.js";
import { byId, setText } from "../../site/dom.js";

const PAUSE_MS = 700;
const RETRY_MS = 4000;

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
