// Words that every game uses.

import { fill } from "../site/text.js";

/** @import { CommonEvent, GameEvent, Player, View } from "./types.js" */

/** @param {number} count */
export const cardCount = (count) =>
  fill(ngettext("%(count)s card", "%(count)s cards", count), { count });

/**
 * Gives the sentence for an event that is the same in every game.
 * @param {CommonEvent} event
 * @param {string[]} names
 */
export function describeCommon(event, names) {
  switch (event.type) {
    case "leave":
      return fill(leaving(event.reason), { name: names[event.seat] });
    case "end":
      return gettext("The match is over");
    case "cancel":
      return gettext("The match is cancelled");
    default:
      return "";
  }
}

/**
 * Marks the sentence of a move that the server made because the time ran out.
 * @param {GameEvent} event
 * @param {string} move
 */
export function withTimeout(event, move) {
  return event.timeout ? fill(gettext("%(move)s (out of time)"), { move }) : move;
}

/** @param {string | undefined} reason */
function leaving(reason) {
  if (reason === "resigned") return gettext("%(name)s resigns");
  if (reason === "forfeit") return gettext("%(name)s forfeits on time");
  if (reason === "idle") return gettext("%(name)s is replaced for being idle");
  return gettext("%(name)s leaves");
}

/** @param {string} name */
const deletedNumber = (name) => name.match(/^Deleted ([\d-]+)$/)?.[1];

/** By the order of joining, as in `matches/models.py`. */
const botNames = () => [
  gettext("Cat bot"),
  gettext("Fox bot"),
  gettext("Owl bot"),
  gettext("Bear bot"),
  gettext("Hare bot"),
  gettext("Frog bot"),
  gettext("Pig bot"),
  gettext("Wolf bot"),
  gettext("Bull bot"),
  gettext("Mouse bot"),
];

/**
 * Gives the name and the face of the bot with this number.
 * @param {number} number
 */
export function botAt(number) {
  const names = botNames();
  const [lap, face] = [Math.floor(number / names.length), number % names.length];
  return { name: lap ? `${names[face]} ${lap + 1}` : names[face], face };
}

/** @param {string} name */
const botNumber = (name) => Number(name.replace("Bot ", ""));

/**
 * The API names bots and deleted accounts in English: "Bot 2", "Deleted 17".
 * @param {{ name: string, bot?: string | null }} player
 */
export function playerName({ name, bot }) {
  if (bot) return botAt(botNumber(name)).name;
  const number = deletedNumber(name);
  return number ? fill(gettext("Deleted %(number)s"), { number }) : name;
}

/**
 * Gives a player the name that this reader knows them by, and the address of any profile.
 * @param {Player} player
 * @param {View} view
 */
export function localPlayer(player, { shared_deal: isDaily }) {
  const account = player.played_by ?? player.name;
  const nobody = player.bot || player.keeper || deletedNumber(account);
  const profile = nobody ? null : `/players/${encodeURIComponent(account)}/`;
  const isHouse = isDaily && player.name === "Bot 0"; // the entrant's seat
  const face = player.bot ? botAt(botNumber(player.name)).face : null;
  return { ...player, name: isHouse ? gettext("House bot") : playerName(player), face, profile };
}

/** @param {View} view */
export const withLocalNames = (view) => ({ ...view, players: view.players.map((each) => localPlayer(each, view)) });

/** @param {string} level */
export function botLevel(level) {
  /** @type {Record<string, string>} */
  const labels = {
    easy: gettext("Easy bot"),
    plain: gettext("Plain bot"),
    medium: gettext("Medium bot"),
    hard: gettext("Hard bot"),
  };
  return labels[level] ?? gettext("Bot");
}

/**
 * With no clock, nothing else tells the others why a table stands still.
 * @param {View} view
 * @param {{ toAct: number[], players: { name: string, present?: boolean }[] }} scene
 */
export function absenceText(view, { toAct, players }) {
  const seat = toAct.find((each) => players[each].present === false && !view.players[each].program);
  if (seat === undefined || view.turn_seconds || view.paused_until) return null;
  const text = gettext("%(name)s is not at the table. They can open it on any device, or be replaced after 10 minutes.");
  return fill(text, { name: players[seat].name });
}
