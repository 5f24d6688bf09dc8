// Inviting a player by name to an open table, and who has been asked so far.

import { del, get, post } from "../site/api.js";
import { html } from "../site/dom.js";
import { button, entry, statusLine } from "../site/fields.js";
import { followMe } from "../site/me.js";
import { fill } from "../site/text.js";

const TYPING_MS = 200;

/** Draws the box inside `element`, for someone who sits there. Call `refresh` when seats change. */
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

  function show({ invitations }) {
    if (JSON.stringify(invitations) === shown) return; // redrawing would drop the focus
    shown = JSON.stringify(invitations);
    list.replaceChildren(...invitations.map(rowOf));
    status.say("");
  }

  function rowOf({ guest, declined }) {
    if (declined) return html("li.muted", fill(gettext("%(name)s declined"), { name: guest }));
    const withdraw = () => status.attempt(async () => show(await del(`${path}/${encodeURIComponent(guest)}`)));
    const words = html("span", fill(gettext("Waiting for %(name)s"), { name: guest }));
    return html("li", words, button(gettext("Withdraw"), withdraw, ".quiet.small"));
  }

  const refresh = () => get(path).then(show, () => {}); // the next try will do
  // A refusal changes nothing at the table: it comes as a notice.
  followMe((me, before) => before && me.latest !== before.latest && form.offsetParent && refresh());

  const known = html("datalist", { id: "known-players" });
  let typing = null;
  async function suggest(part) {
    const found = await get(`/players?${new URLSearchParams({ q: part.slice(0, 24) })}`).catch(() => null);
    if (found) known.replaceChildren(...found.names.map((value) => html("option", { value })));
  }
  form.addEventListener("input", ({ target }) => {
    clearTimeout(typing);
    typing = setTimeout(suggest, TYPING_MS, target.value);
  });
  suggest("");

  element.append(html("div.invite", form, known, status.element, list));
  refresh();
  return { refresh };
}
