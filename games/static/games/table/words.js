// Words that every game uses.

import { fill, listOf } from "../site/text.js";

export const cardCount = (count) =>
  fill(ngettext("%(count)s card", "%(count)s cards", count), { count });

/** "a and b win", from the places by seat. */
export function winners(places, names) {
  const first = names.filter((_, seat) => places[seat] === 1);
  if (first.length === 1) return fill(gettext("%(name)s wins the match"), { name: first[0] });
  return fill(gettext("%(names)s share the win"), { names: listOf(first) });
}

/** The sentence for an event that is the same in every game. */
export function describeCommon(event, names) {
  switch (event.type) {
    case "leave":
      return fill(leaving(event.reason), { name: names[event.seat] });
    case "end":
      return winners(event.places, names);
    case "cancel":
      return gettext("The match is cancelled");
    default:
      return "";
  }
}

/** Marks the sentence of a move that the server made because the time ran out. */
export function withTimeout(event, move) {
  return event.timeout ? fill(gettext("%(move)s (out of time)"), { move }) : move;
}

function leaving(reason) {
  if (reason === "resigned") return gettext("%(name)s resigns");
  if (reason === "forfeit") return gettext("%(name)s forfeits on time");
  if (reason === "idle") return gettext("%(name)s is replaced for being idle");
  return gettext("%(name)s leaves");
}

/** The API names a bot in English: "Bot 2". */
export const playerName = ({ name, bot }) =>
  bot ? fill(gettext("Bot %(number)s"), { number: name.split(" ").at(-1) }) : name;

export function botLevel(level) {
  const labels = {
    easy: gettext("Easy bot"),
    plain: gettext("Plain bot"),
    hard: gettext("Hard bot"),
  };
  return labels[level] ?? gettext("Bot");
}
