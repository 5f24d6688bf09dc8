"""Writes each notice inside the transaction that makes it true. A live move writes none."""

from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta

from django.db.models import F
from django.utils import timezone

from accounts.models import User
from games.models.match import Match, Seat, Status
from games.models.notice import Kind, Notice
from games.notifications import devices, inbox, open_pages
from games.rules.events import Json

# Time for a player who is on the way to the table to get there, and so need no mail.
GRACE = timedelta(seconds=10)

# What is no longer true once a table has started or closed.
_BEFORE_THE_START = (Kind.INVITED, Kind.AWAITED)


def tell(
    users: Iterable[User],
    kind: Kind,
    match: Match | None = None,
    *,
    now: datetime | None = None,
    seq: int = 0,
    sender: User | None = None,
    details: Json | None = None,
    by_mail: bool = True,
    read: bool = False,
) -> None:
    """The one way to tell anyone anything. It replaces a like notice about the same table."""
    if not (readers := [user for user in users if user.is_active]):
        return
    now = now or timezone.now()
    by_mail = by_mail and not (sender and sender.is_guest)
    if match:
        Notice.objects.filter(user__in=readers, match=match, kind=kind).delete()
    written = Notice.objects.bulk_create(
        Notice(
            user=user,
            kind=kind,
            match=match,
            seq=seq,
            sender=sender,
            details=details or {},
            created_at=now,
            read=read,
            ripe_at=now + GRACE,
            due_at=now + GRACE if by_mail and user.email else None,
        )
        for user in readers
    )
    if by_mail:  # what is worth a letter is worth a push
        devices.send(written)
    open_pages.players_changed(user.pk for user in readers)


def take_back(match: Match | str, kinds: Sequence[Kind], user: User | None = None) -> None:
    """Removes what has ceased to be true, from everyone or from one reader."""
    notices = Notice.objects.filter(match=match, kind__in=kinds)
    inbox.remove(notices.filter(user=user) if user else notices)


def invited(match: Match, guest: User, now: datetime, sender: User | None = None) -> None:
    tell([guest], Kind.INVITED, match, now=now, sender=sender)


def match_started(match: Match, seats: Sequence[Seat], now: datetime) -> None:
    take_back(match, _BEFORE_THE_START)
    # A live table that waited for a guest may fill when its host has gone to do something else.
    if match.correspondence or (len(_people(seats)) > 1 and not match.paired):
        _tell_table(seats, Kind.STARTED, match, now, seq=0)


def turn_opened(match: Match, seat: Seat, now: datetime, *, known: bool = False) -> None:
    """The reminder is written now too; `timing` holds it back, however the deadline moves."""
    if match.correspondence and seat.turn is not None:
        read = known or seat.is_watched(now)
        for kind in (Kind.TURN, Kind.REMINDER):
            tell(_people([seat]), kind, match, now=now, seq=seat.turn, read=read)


def turn_closed(match: Match, seat: Seat) -> None:
    if match.correspondence and seat.user:
        take_back(match, [Kind.TURN, Kind.REMINDER], seat.user)


def turn_missed(match: Match, seat: Seat, now: datetime) -> None:
    if seat.left:
        forfeited(match, seat, now)
    elif match.correspondence:
        tell(_people([seat]), Kind.MISSED, match, now=now, seq=match.seq)


def forfeited(match: Match, seat: Seat, now: datetime) -> None:
    """On time, or replaced for being idle."""
    if seat.user:
        tell([seat.user], Kind.FORFEITED, match, now=now, seq=match.seq)


def match_ended(match: Match, seats: Sequence[Seat], now: datetime, *, asked: bool = True) -> None:
    """Finished or cancelled. `asked` if its players brought that about, by play or by vote."""
    take_back(match, [*_BEFORE_THE_START, Kind.STARTED, Kind.VOTE, Kind.MISSED])
    company = sum(seat.user_id is not None for seat in seats) > 1
    if match.correspondence or not asked:
        _tell_table(seats, Kind.ENDED, match, now, seq=match.seq)
    elif company and match.status == Status.FINISHED:
        _tell_table(seats, Kind.ENDED, match, now, seq=match.seq, by_mail=False)


def voided(match: Match) -> None:
    tell(User.objects.filter(seats__match=match), Kind.VOIDED, match)


def staff_acted(user: User, action: str) -> None:
    """`action` is a key of `wording.STAFF_ACTIONS`."""
    tell([user], Kind.STAFF, details={"action": action})


def choose(user: User, mail: str) -> None:
    """Changes how often `user` gets mail, which applies to what is already waiting."""
    user.mail = mail
    user.save(update_fields=["mail"])
    user.notices.to_mail().filter(claimed=False).update(due_at=F("ripe_at"))


def _people(seats: Sequence[Seat]) -> list[User]:
    return [seat.user for seat in seats if seat.user and not seat.left]


def _tell_table(
    seats: Sequence[Seat],
    kind: Kind,
    match: Match,
    now: datetime,
    *,
    seq: int,
    by_mail: bool = True,
) -> None:
    """Those who have it on screen are told there, and find the notice already read."""
    for read in (False, True):
        readers = _people([seat for seat in seats if seat.is_watched(now) == read])
        tell(readers, kind, match, now=now, seq=seq, by_mail=by_mail, read=read)
