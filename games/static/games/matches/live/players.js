// The people at the table, each with the way to their profile, to following them and to the staff.

import { asApiError, del, put, tryToGet } from "../../site/api.js";
import { byId, html } from "../../site/dom.js";
import { fill } from "../../site/text.js";
import { linkedName } from "../board/seat.js";

/** @import { Following } from "../../site/answers.js" */
/** @import { Setup, ShownPlayer } from "../types.js" */

/** @typedef {{ id: string, seat: number | null, players: ShownPlayer[] }} Seating */

const MOST_OFFERED = 3;

/** @type {Promise<Set<string>> | null} */
let following = null;

/** @param {Seating} seating @param {Setup} setup */
export function listPlayers({ id, players, seat }, { signedIn, isMember }) {
  /** @param {ShownPlayer} player */
  const reportLink = ({ name, profile }) =>
    html(
      "a.small",
      {
        href: `${profile}report/?match=${id}`,
        "aria-label": fill(gettext("Report %(name)s"), { name }),
      },
      pgettext("a player", "Report"),
    );
  /** @param {ShownPlayer} shown @param {number} number */
  const row = (shown, number) => {
    const player = accountOf(shown);
    const isOther = signedIn && number !== seat;
    return html("li", linkedName(player), isOther && isMember && followSwitch(player), isOther && reportLink(player));
  };
  byId("players").append(...players.flatMap((each, number) => (each.profile ? row(each, number) : [])));
}

/**
 * Offers, after a match, the people in it whom the player does not follow yet.
 * @param {Seating} seating
 * @param {Setup} setup
 */
export async function offerToFollow({ players, seat }, { isMember }) {
  const others = players.filter((player, number) => player.profile && number !== seat).map(accountOf);
  if (!isMember || seat === null || !others.length) return;
  const known = await followed();
  /** @param {ShownPlayer} player */
  const label = ({ name }) => fill(gettext("Follow %(name)s"), { name });
  const strangers = others.filter(({ name }) => !known.has(name)).slice(0, MOST_OFFERED);
  byId("to-follow").replaceChildren(...strangers.map((each) => followSwitch(each, label(each))));
}

/**
 * A seat that has changed hands keeps its name, but one follows or reports whoever plays it.
 * @param {ShownPlayer} player
 */
const accountOf = (player) => ({ ...player, name: player.played_by ?? player.name });

function followed() {
  /** @param {Following | null} answer */
  const namesIn = (answer) => new Set(answer?.following.map(({ name }) => name));
  following ??= /** @type {Promise<Following | null>} */ (tryToGet("/me/following")).then(namesIn);
  return following;
}

/** @param {ShownPlayer} player @param {string} [label] */
function followSwitch({ name }, label = gettext("Follow")) {
  const attributes = { type: "button", "aria-label": fill(gettext("Follow %(name)s"), { name }) };
  const button = html("button.button.small.follow", attributes, label);
  followed().then((names) => (button.ariaPressed = String(names.has(name))));
  button.addEventListener("click", async () => {
    const wanted = button.ariaPressed !== "true";
    try {
      await (wanted ? put : del)(`/me/following/${encodeURIComponent(name)}`);
      button.ariaPressed = String(wanted);
    } catch (error) {
      button.replaceWith(html("span.small", { role: "alert" }, asApiError(error).message));
    }
  });
  return button;
}
