"""The one routine by which a match ends, with a result or without."""

from games.ladders.rating import rate
from games.matches.models import Ending, Status
from games.matches.notices import match_ended
from games.matches.table import Table

_BY_ITS_PLAYERS = (
    Ending.Reason.PLAYED,
    Ending.Reason.AGREED,
    Ending.Reason.DESERTED,
    Ending.Reason.REPLACED,
)


def end_if_over(table: Table) -> None:
    """Ends the match if it is over.

    It acts once, since the status changes under the match's lock.
    """
    match, places = table.match, table.position.places
    if match.status in (Status.FINISHED, Status.CANCELLED):
        return
    if places:
        match.status, reason = Status.FINISHED, str(Ending.Reason.PLAYED)
        for seat, place in zip(table.seats, places, strict=True):
            seat.place = place
    elif table.cancelled_because is not None:
        match.status, reason = Status.CANCELLED, table.cancelled_because
    else:
        return
    match.ended_at = table.now
    if match.rated and places:
        rate(match, table.seats, table.position)
    Ending.objects.create(match=match, reason=reason)
    match_ended(match, table.seats, table.now, asked=reason in _BY_ITS_PLAYERS)
