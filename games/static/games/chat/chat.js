// Table chat. Lines are posted over HTTP, and everyone's come back on the table's socket.

import { playerName } from "../matches/words.js";
import { del, post, put, tryToGet } from "../site/api.js";
import { byId, find, findAll, html, setAttributes } from "../site/dom.js";
import { button, entry, statusLine } from "../site/fields.js";
import { fill, formatMoment } from "../site/text.js";

/** @import { Chat, Line } from "../site/answers.js" */

/** @typedef {(line: Line, row: HTMLElement) => void} OnHeard */

const LONGEST_LINE = 300;
const LONGEST_REASON = 500;
const NEAR_THE_END_PX = 40;

/**
 * Draws the chat inside `element`. Pass `receive` each `chat` message of the socket, call
 * `refresh` after a reconnection, and `setCanWrite` when the viewer takes or leaves a seat.
 * `onHeard(line, row)` is told of each line by someone else as it is drawn.
 * @param {HTMLElement} element
 * @param {{ matchId: string, canWrite: boolean, isPrivate: boolean, onHeard: OnHeard }} options
 */
export function mountChat(element, { matchId, canWrite, isPrivate, onHeard }) {
  const path = `/matches/${matchId}/chat`;
  const log = html("div.chat-log", { role: "log", tabindex: 0, "aria-label": gettext("Chat") });
  const mutedList = html("div.cluster");
  const status = statusLine();
  const form = entry({
    label: gettext("Write to the table"),
    action: gettext("Send"),
    attributes: { maxlength: LONGEST_LINE, enterkeyhint: "send", placeholder: gettext("Message") },
    send: (text) => status.attempt(async () => receive(await post(path, { text }), true)),
  });
  /** @type {Map<number, HTMLElement>} */
  const rows = new Map(); // by the id of the line
  /** @type {string | null} */
  let reader = null;
  let following = true; // the newest line is kept in sight, unless the reader has scrolled back

  /** @param {Line} line @param {boolean} [own] */
  function receive(line, own = false) {
    following ||= own;
    if (!rows.has(line.id)) {
      const later = [...rows.keys()].filter((id) => id > line.id);
      const row = rowOf(line);
      log.insertBefore(row, rows.get(Math.min(...later)) ?? null);
      rows.set(line.id, row);
      if (!own && line.name !== reader) onHeard(line, row);
    }
    follow();
  }

  function follow() {
    if (following) log.scrollTop = log.scrollHeight;
  }

  /** @param {Line} line */
  function rowOf(line) {
    const words = html("p", { title: formatMoment(line.at) }, html("b", playerName(line)), " ", html("bdi", line.text));
    const row = html("div.chat-line", { "data-name": line.name, "data-text": line.text }, words);
    const more = button("⋯", () => offerActions(line), ".quiet.small");
    more.setAttribute("aria-label", fill(gettext("Mute or report %(name)s"), { name: playerName(line) }));
    row.append(more);
    markOwner(row);
    return row;
  }

  /** @param {HTMLElement} row */
  function markOwner(row) {
    row.classList.toggle("own", row.dataset.name === reader);
    find(row, "button").hidden = reader === null || row.dataset.name === reader;
  }

  /**
   * Deleting an account changes its lines, and those that name it.
   * @param {Line} line
   */
  function isShownAsItIs({ id, name, text }) {
    const shown = rows.get(id)?.dataset;
    return shown?.name === name && shown.text === text;
  }

  async function refresh() {
    const known = [...rows.keys()];
    /** @type {Chat | null} */
    const chat = await tryToGet(path); // the table shows a lost connection itself
    if (!chat) return;
    reader = chat.reader;
    const unchanged = new Set(chat.lines.filter(isShownAsItIs).map((line) => line.id));
    for (const id of known.filter((each) => !unchanged.has(each))) {
      rows.get(id)?.remove();
      rows.delete(id);
    }
    rows.forEach(markOwner);
    chat.lines.forEach((line) => receive(line));
    mutedList.replaceChildren(...chat.muted.map(unmuteButton));
  }

  /** @param {(path: string) => Promise<unknown>} request @param {string} name */
  function changeMute(request, name) {
    return status.attempt(async () => {
      await request(`/me/mutes/${encodeURIComponent(name)}`);
      await refresh();
      log.focus(); // the button that was pressed is gone
    });
  }

  /** @param {string} name */
  function unmuteButton(name) {
    return button(fill(gettext("Unmute %(name)s"), { name }), () => changeMute(del, name), ".quiet.small");
  }

  /** @param {Line} line */
  function offerActions(line) {
    const problem = statusLine();
    const reason = html("input", { maxlength: LONGEST_REASON, autocomplete: "off" });
    const mute = () => {
      dialog.close();
      changeMute(put, line.name);
    };
    const report = async () => {
      if (!(await problem.attempt(() => post(`${path}/${line.id}/report`, { reason: reason.value })))) return;
      dialog.close();
      status.say(gettext("Thank you. The staff will read your report."));
    };
    /** @type {HTMLDialogElement} */
    const dialog = html("dialog.chat-actions", { "aria-label": playerName(line) }, html("div.stack",
      html("h2", playerName(line)),
      html("blockquote", line.text),
      button(gettext("Mute this player"), mute),
      html("label.field", gettext("A note for the staff (optional)"), reason),
      button(gettext("Report this message"), report, ".danger"),
      problem.element,
      button(gettext("Close"), () => dialog.close(), ".quiet"),
    ));
    dialog.addEventListener("close", () => dialog.remove());
    element.append(dialog);
    dialog.showModal();
  }

  /** @param {boolean} allowed */
  function setCanWrite(allowed) {
    if (allowed && form.hidden && isPrivate) refresh(); // a new seat opens what was said before
    form.hidden = !allowed;
    const toOthers = isPrivate ? "" : gettext("No messages yet."); // there may be some that they cannot read
    log.dataset.empty = allowed ? gettext("No messages yet. Say hello!") : toOthers;
  }

  log.addEventListener("scroll", () => {
    following = log.scrollHeight - log.scrollTop - log.clientHeight < NEAR_THE_END_PX;
  });
  new ResizeObserver(follow).observe(log); // it may be drawn inside a closed panel
  document.addEventListener("visibilitychange", () => document.hidden || refresh());
  const readers = isPrivate
    ? gettext("This table is private: only its players can read the chat.")
    : gettext("This table is public: anyone can read the chat.");
  element.append(html("div.chat", log, mutedList, status.element, form, html("p.chat-readers", readers)));
  setCanWrite(canWrite);
  refresh();
  return { receive, refresh, setCanWrite };
}

/**
 * Marks the chat with a dot until its lines have been in sight, on any of the player's devices.
 * Returns the function to call with each line of others, and its row, as it is drawn.
 * @param {string} matchId
 * @param {{ readUpTo: number, openedAt: string, isSeated(): boolean }} options
 * @returns {OnHeard}
 */
export function watchUnread(matchId, { readUpTo, openedAt, isSeated }) {
  let [read, latest, inSight] = [readUpTo, readUpTo, false];

  function draw() {
    if (inSight && !document.hidden && latest > read) {
      read = latest;
      // If this is lost, the lines are only marked once more.
      if (isSeated()) post(`/matches/${matchId}/chat/read`, { up_to: read }).catch(() => {});
    }
    byId("table").classList.toggle("has-unread", latest > read);
    for (const opener of findAll(document, "[data-opens=tab-chat], #tab-chat")) {
      setAttributes(opener, { "aria-description": latest > read ? gettext("New messages") : null });
    }
  }

  new IntersectionObserver((changes) => {
    inSight = changes[changes.length - 1].isIntersecting;
    draw();
  }).observe(byId("chat"));
  document.addEventListener("visibilitychange", draw);

  return (line, row) => {
    row.classList.toggle("is-new", line.id > read && (!inSight || line.at < openedAt));
    latest = Math.max(latest, line.id);
    queueMicrotask(draw); // once for a whole page of lines
  };
}
