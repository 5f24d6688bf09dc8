// The waiting room of a table that has not started.

import { mountInvite } from "../../lobby/invite.js";
import { newSeed } from "../../replays/witness.js";
import { asApiError, post, tryToGet } from "../../site/api.js";
import { byId, findAll, html, refill, required, setText } from "../../site/dom.js";
import { entry } from "../../site/fields.js";
import { followMe } from "../../site/me.js";
import { confirmIn } from "../../site/popups.js";
import { fill } from "../../site/text.js";
import { portrait, presence, whoPlays } from "../board/seat.js";
import { localPlayer, playerName } from "../words.js";
import { announce } from "./moves.js";

/** @import { Result } from "../../site/answers.js" */
/** @import { Player, Setup, View } from "../types.js" */

const LONGEST_NAME = 24;

/** @param {Setup} setup */
export function openRoom({ view: first, signedIn, fewestSeats, levelMatters }) {
  // Found now, since an answer may outlast the room.
  const [room, problem, removed] = ["room", "room-problem", "removed"].map((id) => byId(id));
  const wayOut = byId("way-out", HTMLAnchorElement);
  const [inviteBox, noSeat, joinButton, endsVacation] = ["invite", "no-seat", "join", "ends-vacation"].map((id) =>
    document.getElementById(id),
  );
  // From the Play page's button, or from signing up, which may end in another tab or browser.
  const meansToJoin = location.hash === "#join";
  let view = first;
  /** @type {string[] | null} */
  let present = null;
  /** @type {ReturnType<typeof mountInvite> | null} */
  let invitations = null;
  let isLeaving = false;

  /** @param {string} route @param {object} [body] */
  async function ask(route, body) {
    setText(problem, "");
    try {
      return await post(`/matches/${view.id}/${route}`, body);
    } catch (error) {
      setText(problem, asApiError(error).message);
      return null;
    }
  }

  const join = () => ask("join", { seed: newSeed(required(view.commitment)) });
  const level = () => byId("bot-level", HTMLSelectElement).value;
  const actions = {
    join,
    "add-bot": () => ask("bots", { level: level(), count: 1 }),
    "fill-with-bots": () => ask("bots", { level: level() }),
    "start-short": () => ask("start"),
    "leave-table": leave,
    share: () =>
      navigator.share({ title: document.title, url: byId("invitation", HTMLInputElement).value }).catch(() => {}),
  };
  for (const [id, action] of Object.entries(actions)) document.getElementById(id)?.addEventListener("click", action);
  document.getElementById("companions")?.append(
    entry({
      label: gettext("Their name"),
      action: gettext("Add"),
      attributes: { maxlength: LONGEST_NAME },
      send: async (name) => Boolean(await ask("companions", { name })),
    }),
  );
  byId("share").hidden = !navigator.share;

  /** If the table fills first, this is refused: the player is in the match, and may still resign. */
  async function leave() {
    isLeaving = true;
    if (await ask("leave")) location.assign(wayOut.href);
    else isLeaving = false;
  }

  /** @param {Player} player @param {number} number */
  async function remove(player, number) {
    if (view.held.includes(number)) return void ask(`leave?seat=${number}`);
    const name = playerName(player);
    setText(byId("remove-title"), fill(gettext("Remove %(name)s?"), { name }));
    if (!player.bot && !player.keeper && !(await confirmIn("remove-dialog"))) return;
    if (!(await ask("remove", { name: player.name })) || player.bot || player.keeper) return;
    const undo = async () => {
      if (!(await ask("invitations", { name: player.played_by ?? player.name }))) return;
      removed.replaceChildren();
      invitations?.refresh();
    };
    removed.replaceChildren(
      html("span", fill(gettext("%(name)s no longer has a seat."), { name })),
      html("button.button.small", { type: "button", onclick: undo }, gettext("Invite back")),
    );
  }

  /** @param {Player} player @param {number} number */
  function playerRow(player, number) {
    const { host } = view;
    const name = playerName(player);
    const attributes = {
      type: "button",
      "aria-label": fill(gettext("Remove %(name)s"), { name }),
      onclick: () => remove(player, number),
    };
    const here =
      player.bot || !present ? undefined : number === view.seat || present.includes(name);
    const note = whoPlays(player, { levelMatters });
    return html(
      "li",
      html("span.seat-avatar", { "aria-hidden": "true", "data-colour": number }, portrait(localPlayer(player, view))),
      html(
        "span.grow",
        html("span.seat-name", presence({ present: here }), html("bdi", name)),
        html(
          "span.small.muted",
          [number === host && gettext("Host"), note].filter(Boolean).join(" · "),
        ),
      ),
      (view.seat === host || view.held.includes(number)) &&
        number !== view.seat &&
        html("button.button.small.quiet", attributes, gettext("Remove")),
    );
  }

  function freeRow() {
    return html(
      "li.is-free",
      html("span.seat-avatar", { "aria-hidden": "true" }),
      gettext("Free seat"),
    );
  }

  /** @param {number} count */
  function waitingFor(count) {
    const names = view.awaited.join(", ");
    if (names) return fill(gettext("The table is full, and waits for %(names)s to come back"), { names });
    const text = ngettext("Waiting for %(count)s more player", "Waiting for %(count)s more players", count);
    return fill(text, { count });
  }

  async function sayWhyClosed() {
    /** @type {Result | null} */
    const result = await tryToGet(`/matches/${view.id}/result`);
    if (result) setText(byId("why-closed"), result.reasons.join(" "));
  }

  function draw() {
    const { players, seat, seats, status, host } = view;
    const [open, free] = [status === "open", seats - players.length];
    setText(byId("room-status"), open ? waitingFor(free) : gettext("This table is closed"));
    const hadFocus = room.contains(document.activeElement);
    refill(byId("room-seats"), [players, seat, present, open], () =>
      open
        ? [
            players.map(playerRow),
            Array.from({ length: free }, freeRow),
          ]
        : [],
    );
    /** @type {Record<string, boolean>} */
    const roles = {
      closed: !open,
      visitor: open && seat === null && free > 0,
      unseated: open && seat === null,
      seated: open && seat !== null,
      awaited: open && seat !== null && view.awaited.includes(players[seat].name), // any tap ends that
      host: open && seat !== null && seat === host,
    };
    for (const part of findAll(room, "[data-for]")) part.hidden = !roles[required(part.dataset.for)];
    const lacksPeople = view.rated && players.filter(({ bot }) => !bot).length < 2;
    byId("start-short").hidden = !roles.host || players.length < fewestSeats || lacksPeople;
    document.getElementById("fill-with-bots")?.toggleAttribute("hidden", lacksPeople);
    const start = ngettext(
      "Start with %(count)s player",
      "Start with %(count)s players",
      players.length,
    );
    setText(byId("start-short"), fill(start, { count: players.length }));
    if (roles.closed) sayWhyClosed();
    if (roles.seated && inviteBox) invitations ??= mountInvite(inviteBox, { matchId: view.id });
    if (hadFocus && !document.activeElement?.getClientRects().length) byId("room-status").focus();
  }

  // Someone who was refused may have been invited back.
  if (noSeat) followMe((me, before) => before && (me.latest ?? 0) > (before.latest ?? 0) && location.reload());
  if (meansToJoin) history.replaceState(null, "", location.pathname);
  // A seed counts only if it is sent after the commitment is shown, so a host sends one too.
  const joinsAtOnce = meansToJoin && joinButton && !endsVacation;
  if (view.status === "open" && signedIn && (view.seat !== null || joinsAtOnce)) join();
  room.hidden = false;
  draw();

  return {
    /** @param {View} latest */
    update(latest) {
      // A fresh page says why the seat is gone, and whether it can be taken again.
      if (view.seat !== null && latest.seat === null && !isLeaving) return location.reload();
      const known = view.players.map((player) => player.name);
      for (const player of latest.players.filter(({ name }) => !known.includes(name))) {
        announce(fill(gettext("%(name)s takes a seat"), { name: playerName(player) }));
      }
      view = latest;
      if (view.status === "open" && view.seat !== null) invitations?.refresh();
      draw();
    },
    /** @param {string[]} names */
    showPresent(names) {
      present = names;
      draw();
    },
    close: () => room.remove(),
  };
}
