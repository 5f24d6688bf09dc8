// The people at the table, each with the way to their profile, to following them and to the staff.

import { del, get, put } from "../../site/api.js";
import { byId, html } from "../../site/dom.js";
import { fill } from "../../site/text.js";
import { linkedName } from "../board/seat.js";

const MOST_OFFERED = 3;

let following = null;

export function listPlayers({ id, players, seat }, { signedIn, isMember }) {
  const reportLink = ({ name, profile }) =>
    html(
      "a.small",
      {
        href: `${profile}report/?match=${id}`,
        "aria-label": fill(gettext("Report %(name)s"), { name }),
      },
      pgettext("a player", "Report"),
    );
  const row = (player, number) => {
    const isOther = signedIn && number !== seat;
    return html("li", linkedName(player), isOther && isMember && followSwitch(player), isOther && reportLink(player));
  };
  byId("players").append(...players.map((each, number) => each.profile && row(each, number)).filter(Boolean));
}

/** After a match, the people in it whom the player does not follow yet. */
export async function offerToFollow({ players, seat }, { isMember }) {
  const others = players.filter((player, number) => player.profile && number !== seat);
  if (!isMember || seat === null || !others.length) return;
  const known = await followed();
  const label = ({ name }) => fill(gettext("Follow %(name)s"), { name });
  const strangers = others.filter(({ name }) => !known.has(name)).slice(0, MOST_OFFERED);
  byId("to-follow").replaceChildren(...strangers.map((each) => followSwitch(each, label(each))));
}

function followed() {
  following ??= get("/me/following").then(
    (answer) => new Set(answer.following.map(({ name }) => name)),
    () => new Set(),
  );
  return following;
}

function followSwitch({ name }, label = gettext("Follow")) {
  const attributes = { type: "button", "aria-label": fill(gettext("Follow %(name)s"), { name }) };
  const button = html("button.button.small.follow", attributes, label);
  followed().then((names) => (button.ariaPressed = names.has(name)));
  button.addEventListener("click", async () => {
    const wanted = button.ariaPressed !== "true";
    try {
      await (wanted ? put : del)(`/me/following/${encodeURIComponent(name)}`);
      button.ariaPressed = wanted;
    } catch (error) {
      button.replaceWith(html("span.small", { role: "alert" }, error.message));
    }
  });
  return button;
}
