// The people at the table, each with the way to their profile and to the staff.

import { byId, html } from "../../site/dom.js";
import { fill } from "../../site/text.js";
import { linkedName } from "../board/seat.js";

export function listPlayers({ id, players, seat }, { signedIn }) {
  const reportLink = ({ name, profile }) =>
    html(
      "a.small",
      {
        href: `${profile}report/?match=${id}`,
        "aria-label": fill(gettext("Report %(name)s"), { name }),
      },
      pgettext("a player", "Report"),
    );
  const row = (player, number) =>
    player.profile && html("li", linkedName(player), signedIn && number !== seat && reportLink(player));
  byId("players").append(...players.map(row).filter(Boolean));
}
