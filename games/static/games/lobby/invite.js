// Inviting a player by name to an open table, and who has been asked so far.

import { del, post, tryToGet } from "../site/api.js";
import { find, html } from "../site/dom.js";
import { button, entry, statusLine } from "../site/fields.js";
import { followMe } from "../site/me.js";
import { fill } from "../site/text.js";

/** @import { Invitation, Invitations, Names } from "../site/answers.js" */

const TYPING_MS = 200;

/**
 * Draws the box inside `element`, for someone who sits there. Call `refresh` when seats change.
 * @param {HTMLElement} element
 * @param {{ matchId: string }} options
 */
export function mountInvite(element, { matchId }) {
  const path = `/matches/${matchId}/invitations`;
  const list = html("ul.invited");
  const status = statusLine();
  const form = entry({
    label: gettext("A player's name"),
    action: gettext("Invite"),
    attributes: { autocapitalize: "none", spellcheck: "false", list: "known-players" },
    send: (name) => status.attempt(async () => {
      show(await post(path, { name }));
      status.say(gettext("The invitation is on its way."));
    }),
  });
  let shown = "";

  /** @param {Invitations} invitations */
  function show({ invitations }) {
    if (JSON.stringify(invitations) === shown) return; // redrawing would drop the focus
    shown = JSON.stringify(invitations);
    list.replaceChildren(...invitations.map(rowOf));
    status.say("");
  }

  /** @param {Invitation} invitation */
  function rowOf({ guest, declined }) {
    if (declined) return html("li.muted", fill(gettext("%(name)s declined"), { name: guest }));
    const withdraw = () => status.attempt(async () => show(await del(`${path}/${encodeURIComponent(guest)}`)));
    const words = html("span", fill(gettext("Waiting for %(name)s"), { name: guest }));
    return html("li", words, button(gettext("Withdraw"), withdraw, ".quiet.small"));
  }

  async function refresh() {
    /** @type {Invitations | null} */
    const answer = await tryToGet(path);
    if (answer) show(answer);
  }

  // A refusal changes nothing at the table: it comes as a notice.
  followMe((me, before) => before && me.latest !== before.latest && form.offsetParent && refresh());

  const known = html("datalist", { id: "known-players" });
  let typing = 0;
  /** @param {string} part */
  async function suggest(part) {
    /** @type {Names | null} */
    const found = await tryToGet(`/players?${new URLSearchParams({ q: part.slice(0, 24) })}`);
    if (found) known.replaceChildren(...found.names.map((value) => html("option", { value })));
  }
  form.addEventListener("input", () => {
    clearTimeout(typing);
    typing = setTimeout(suggest, TYPING_MS, find(form, "input", HTMLInputElement).value);
  });
  suggest("");

  element.append(html("div.invite", form, known, status.element, list));
  refresh();
  return { refresh };
}
