from accounts.models import User
from games.bots import REVIEWERS
from games.matches.table import Table
from games.refusals import ConflictError, ForbiddenError
from games.rules.phrase import gettext_noop


def seat_to_advise(table: Table, user: User) -> int:
    """The seat of `user`, if a hint is fair to everyone and of use now."""
    number = table.require_seat(user)
    if table.match.game not in REVIEWERS:
        raise ConflictError(gettext_noop("this game has no decisions to help with"))
    if table.match.shared_deal:
        raise ForbiddenError(gettext_noop("there are no hints on a deal that others play too"))
    if table.match.rated or len(table.users) > 1:
        raise ForbiddenError(gettext_noop("hints are only for unrated matches against bots alone"))
    table.require_in_play()
    if number not in table.progress.turns:
        raise ConflictError(gettext_noop("it is not your turn"))
    return number
