"""Writes each notice inside the transaction that makes it true. A live move writes none.

Nothing here takes one back: `truth` says whether it still holds.
"""

from collections.abc import Collection, Iterable, Sequence
from copy import copy
from datetime import date, datetime, timedelta

from django.db.models import F
from django.utils import timezone

from accounts.models import User
from games.matches.models import Match, Seat, Status
from games.notifications import devices, open_pages
from games.notifications.models import Kind, News, Notice, NoticeQuerySet
from games.rules.events import Json
from games.site import limits

# Time for a player who is on the way to the table to get there, and so need no mail.
GRACE = timedelta(seconds=10)

# A stranger can bring these about at will.
_AT_WILL = (Kind.INVITED, Kind.REMOVED, Kind.AWAITED, Kind.VOTE)
# Each of these says where the reader now stands, so the latest replaces the rest.
_STANDINGS = (News.LET_IN, News.REFUSED, News.PUT_OUT, News.OWNER, News.ADMIN, News.MEMBER)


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
    notice = Notice(kind=kind, match=match, seq=seq, sender=sender, read=read)
    notice.details, notice.created_at = details or {}, now or timezone.now()
    send(notice, users, by_mail=by_mail)


def send(notice: Notice, users: Iterable[User], *, by_mail: bool) -> None:
    """The one way to tell anyone anything: each gets a copy, in place of any like it."""
    if not (readers := [user for user in users if user.is_active]):
        return
    _like(notice).filter(user__in=readers).delete()
    by_mail = by_mail and not (notice.sender and notice.sender.is_guest)
    disturbed = {user for user in readers if by_mail and _may_disturb(notice, user)}
    notice.ripe_at = notice.created_at + GRACE

    def copy_for(user: User) -> Notice:
        own = copy(notice)
        own.user, own.due_at = user, notice.ripe_at if user in disturbed and user.email else None
        return own

    written = Notice.objects.bulk_create(map(copy_for, readers))
    if disturbed:  # what is worth a letter is worth a push
        devices.send([each for each in written if each.user in disturbed])
    open_pages.players_changed(user.pk for user in readers)


def _like(notice: Notice) -> NoticeQuerySet:
    """Those that it would only repeat, or bring up to date."""
    if notice.kind == Kind.STAFF or notice.announcement:
        return Notice.objects.none()
    same = Notice.objects.filter(kind=notice.kind, match=notice.match)
    same = same.filter(tournament=notice.tournament, club=notice.club)
    if notice.news in _STANDINGS:
        return same.filter(news__in=_STANDINGS)
    return same.filter(news=notice.news, sender=notice.sender) if notice.news else same


def _may_disturb(notice: Notice, reader: User) -> bool:
    """Beyond a few a day from one person or place, such notices go only to the inbox."""
    if notice.kind not in _AT_WILL and notice.news not in (News.ASKING, *_STANDINGS):
        return True
    if notice.sender and reader.follows.filter(followed=notice.sender).exists():
        return True
    source = notice.sender_id or notice.match_id or notice.tournament_id or notice.club_id
    return limits.allows("disturbance", f"{reader.pk}:{source}")


def invited(match: Match, guest: User, now: datetime, sender: User | None = None) -> None:
    tell([guest], Kind.INVITED, match, now=now, sender=sender)


def match_started(match: Match, seats: Sequence[Seat], now: datetime) -> None:
    # A live table that waited for a guest may fill when its host has gone to do something else.
    if match.correspondence or (len(_people(seats)) > 1 and not match.paired):
        _tell_table(seats, Kind.STARTED, match, now, seq=0)


def turn_opened(match: Match, seat: Seat, now: datetime, *, known: bool = False) -> None:
    """The reminder is written now too; `timing` holds it back, however the deadline moves."""
    if match.correspondence and seat.turn is not None:
        read = known or seat.is_watched(now)
        for kind in (Kind.TURN, Kind.REMINDER):
            tell(_people([seat]), kind, match, now=now, seq=seat.turn, read=read)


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
    """Finished or cancelled. `asked` if its players brought that about, by play or by vote.

    Those who left are told too, for it is only now that they have a place.
    """
    company = sum(seat.user_id is not None for seat in seats) > 1
    if match.correspondence or not asked:
        _tell_table(seats, Kind.ENDED, match, now, seq=match.seq)
    elif company and match.status == Status.FINISHED:
        _tell_table(seats, Kind.ENDED, match, now, seq=match.seq, by_mail=False)


def voided(match: Match) -> None:
    tell(User.objects.filter(seats__match=match), Kind.VOIDED, match)


def day_closed(user_ids: Collection[int], day: date) -> None:
    """Once, and for the inbox alone: the day closes while half the world is asleep."""
    details = {"day": day.isoformat()}
    told = Notice.objects.filter(user__in=user_ids, kind=Kind.DAILY, details=details)
    untold = User.objects.filter(pk__in=user_ids).exclude(pk__in=told.values("user"))
    tell(untold, Kind.DAILY, details=details, by_mail=False)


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
        readers = [seat.user for seat in seats if seat.user and seat.is_watched(now) == read]
        tell(readers, kind, match, now=now, seq=seq, by_mail=by_mail, read=read)
