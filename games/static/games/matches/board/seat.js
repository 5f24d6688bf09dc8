import { html, refill, setAttributes, setText, svg } from "../../site/dom.js";
import { fill, formatMoment } from "../../site/text.js";
import { botLevel } from "../words.js";

/** @import { Scene, ShownPlayer } from "../types.js" */

/**
 * What a game shows on a player's plate.
 * @typedef {object} Plate
 * @property {boolean} [resting] The player has no part in this trick or battle.
 * @property {string | null} [title]
 * @property {{ text: string, label: string }} [score]
 * @property {string | null} [says]
 * @property {boolean} [levelMatters] A bot's level makes a difference in this game.
 */

/** @param {number | null | undefined} seat */
export const seatAnchor = (seat) => `seat-${seat}`;

/**
 * Builds a player's plate. The game fills `holding`, and says what else to show in `update`.
 * @param {number} number
 */
export function createSeat(number) {
  const avatar = html("span.seat-avatar", { "aria-hidden": "true" });
  const name = html("span.seat-name");
  const notes = html("span.seat-notes");
  const holding = html("div.seat-holding", { "data-anchor": seatAnchor(number) });
  const points = html("span.seat-score", { role: "img" });
  const remark = html("span.seat-remark");
  const clock = html("span.seat-clock", { role: "timer" });
  const turn = html("span.visually-hidden");
  const element = html("div.seat", { role: "group", "data-seat": number }, [
    avatar,
    name,
    turn,
    notes,
    holding,
    points,
    remark,
    clock,
  ]);
  /** @type {HTMLElement | undefined} */
  let tapper;

  /** @param {Plate & { player: ShownPlayer, own: boolean, toAct: boolean, left: boolean, taps: Scene["taps"] }} plate */
  function update({ player, own, toAct, left, resting, title, score, says, levelMatters, taps }) {
    setAttributes(element, { "aria-label": player.name, "data-colour": number });
    element.classList.toggle("is-to-act", toAct);
    element.classList.toggle("is-resting", Boolean(resting));
    refill(avatar, player.name, () => portrait(player));
    refill(name, [player.name, player.present, own], () => [
      faceOf(player),
      presence(player),
      own ? html("bdi", player.name) : linkedName(player),
    ]);
    setText(turn, toAct ? gettext("To act") : "");
    // A built-in bot's name already says what it is, so its level gives way to a title.
    const note = whoPlays(player, { left, levelMatters: levelMatters && !title });
    refill(notes, [title, note], () => [
      title && html("span.seat-title", title),
      note && html("span", note),
    ]);
    points.hidden = !score;
    setText(setAttributes(points, { "aria-label": score?.label }), score?.text ?? "");
    setText(remark, says ?? "");
    const running = toAct && !player.away_until && player.deadline;
    const night = running && player.overnight ? gettext("The clock stops at night.") : null;
    setAttributes(clock, { "data-deadline": running || null, title: night });
    if (!running) setText(clock, "");
    if (taps && number in taps.ready) {
      const attributes = { type: "button", "aria-label": fill(gettext("Flip for %(name)s"), { name: player.name }) };
      tapper ??= element.appendChild(html("button.seat-tap", attributes, { onclick: () => taps.tap(number) }));
      tapper.ariaDisabled = String(!taps.ready[number]);
    }
  }

  return { element, holding, update };
}

/** @param {ShownPlayer} player */
export function linkedName({ name, profile }) {
  const opens = profile && !("keptOut" in document.documentElement.dataset);
  return opens ? html("a.player-link", { href: profile }, html("bdi", name)) : html("bdi", name);
}

/** @param {ShownPlayer} player */
function faceOf({ face }) {
  const href = `${new URL("faces.svg", import.meta.url).pathname}#face-${face}`;
  return typeof face === "number" && svg("svg.bot-face", { "aria-hidden": "true" }, svg("use", { href }));
}

/**
 * Gives a bot's face, or a person's initial.
 * @param {ShownPlayer} player
 */
export const portrait = (player) => faceOf(player) || ([...player.name][0] ?? "").toUpperCase();

/** @param {{ present?: boolean }} player */
export function presence({ present }) {
  if (present === undefined) return null;
  const label = present ? gettext("At the table") : gettext("Not at the table");
  const attributes = { role: "img", "aria-label": label, title: label };
  return html(present ? "span.presence.is-present" : "span.presence", attributes);
}

/**
 * Says who is really playing the seat, where that is not simply its person.
 * @param {ShownPlayer} player
 * @param {{ left?: boolean, levelMatters?: boolean }} options
 */
export function whoPlays(player, { left, levelMatters }) {
  if (left) return gettext("Stand-in");
  if (player.away_until) {
    const date = formatMoment(player.away_until, { day: "numeric", month: "short" });
    return fill(gettext("Away until %(date)s"), { date });
  }
  if (player.keeper) return fill(gettext("With %(name)s"), { name: player.keeper });
  if (player.played_by) return fill(gettext("Played by %(name)s"), { name: player.played_by });
  if (player.bot) return levelMatters ? botLevel(player.bot) : null;
  if (player.guest) return gettext("Guest");
  return player.program ? gettext("Bot") : null;
}
