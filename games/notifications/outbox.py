"""Queues notices inside the transaction that makes them true. A live move queues nothing."""

from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta

from django.db.models import F

from accounts.models import User
from games.models.match import Match, Seat
from games.models.notice import Kind, Notice

# Time for a player who is on the way to the table to get there, and so need no mail.
GRACE = timedelta(seconds=10)


def invited(match: Match, guest: User, now: datetime) -> None:
    _queue(match, [guest], [Kind.INVITED], 0, now)


def match_started(match: Match, seats: Sequence[Seat], now: datetime) -> None:
    people = _people(seats)
    # A live table that waited for a guest may fill when its host has gone to do something else.
    if match.correspondence or (len(people) > 1 and not match.paired):
        _queue(match, people, [Kind.STARTED], 0, now)


def turn_opened(match: Match, seat: Seat, now: datetime) -> None:
    """The reminder is queued now too; `timing` holds it back, however the deadline moves."""
    if match.correspondence and seat.turn is not None:
        _queue(match, _people([seat]), [Kind.TURN, Kind.REMINDER], seat.turn, now)


def turn_missed(match: Match, seat: Seat, now: datetime) -> None:
    if match.correspondence and seat.user:
        _queue(match, [seat.user], [Kind.FORFEITED if seat.left else Kind.MISSED], match.seq, now)


def match_ended(match: Match, seats: Sequence[Seat], now: datetime) -> None:
    """Finished or cancelled."""
    if match.correspondence:
        _queue(match, _people(seats), [Kind.ENDED], match.seq, now)


def choose(user: User, mail: str) -> None:
    """Changes how often `user` gets mail, which applies to what is already waiting."""
    user.mail = mail
    user.save(update_fields=["mail"])
    if mail == User.Mail.NONE:
        user.notices.all().delete()
    else:
        user.notices.filter(claimed=False).update(due_at=F("ripe_at"))


def _people(seats: Sequence[Seat]) -> list[User]:
    return [seat.user for seat in seats if seat.user and not seat.left]


def _queue(
    match: Match, users: Iterable[User], kinds: Sequence[Kind], seq: int, now: datetime
) -> None:
    ripe = now + GRACE
    notices = [
        Notice(user=user, match=match, kind=kind, seq=seq, ripe_at=ripe, due_at=ripe)
        for user in users
        if user.email and user.mail != User.Mail.NONE
        for kind in kinds
    ]
    Notice.objects.bulk_create(notices, ignore_conflicts=True)
