"""People with no account, who play on the device of a player at the table."""

import re

from accounts.models import User
from accounts.names import LONGEST_NAME
from games.lobby import seating
from games.matches import admission
from games.matches.table import Table
from games.rules.errors import MalformedError
from games.rules.phrase import gettext_noop
from games.rules.progress import Progress
from games.site.refusals import ConflictError, ForbiddenError
from games.site.text import one_line

_RESERVED = re.compile(r"(bot|deleted) [\d-]+", re.IGNORECASE)


def add(table: Table, keeper: User, typed: str) -> None:
    match, name = table.match, one_line(typed, LONGEST_NAME)
    table.require_seat(keeper)
    if not match.is_casual:
        raise ForbiddenError(gettext_noop("only an unrated table takes companions"))
    admission.require_room(table)
    if not name or _RESERVED.fullmatch(name):
        raise MalformedError(gettext_noop("give this player a name"))
    if table.is_name_taken(name):
        raise ConflictError(gettext_noop("%(name)s already sits here"), name=name)
    seating.add_seat(table, keeper=keeper, companion=name)
    match.house_rules = match.rules.for_children | match.house_rules
    table.progress = Progress(match.rules.start(match.size, match.house_rules))
    seating.start_if_ready(table)
