"""Commands by which a seat changes hands: for a guest on a new device, or for a substitute.

Whoever may agree could also ask from a second browser, to see the cards. So it is only for casual
tables, everyone sees who agreed, and whoever lost the seat can take it back unasked.
"""

from datetime import timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import User
from accounts.names import name_key
from games.lobby.models import Invitation
from games.matches import admission, deadlines
from games.matches.models import Seat, Status
from games.matches.notices import turn_opened
from games.matches.table import Table
from games.notifications import notices
from games.notifications.models import Kind
from games.rules.errors import MalformedError
from games.rules.phrase import gettext_noop
from games.series.models import Claim, Regular, Series
from games.site import broadcast, limits
from games.site.refusals import ConflictError, ForbiddenError, NotFoundError

STANDS_FOR = timedelta(days=7)
MOST_WAITING = 5  # at one table; one more replaces the oldest


def at(table: Table) -> QuerySet[Claim]:
    stale = Q(status=Claim.Status.ASKED, at__lte=table.now - STANDS_FOR)
    return Claim.objects.filter(seat__match=table.match).exclude(stale).order_by("pk")


def takes_claims(table: Table) -> bool:
    """An ended match does too until the next has started, since its seats lead to that one."""
    match = table.match
    if not match.is_casual or match.practice or (match.ended_at and not match.started_at):
        return False
    return not (match.ended_at and match.series and match.series.last_played != match)


def awaits_answer(series: Series, user: User) -> bool:
    """Says whether they have asked for a seat in the last match, and nobody has answered."""
    asked = user.claims.filter(status=Claim.Status.ASKED, at__gt=timezone.now() - STANDS_FOR)
    return asked.filter(seat__match=series.last_played).exists()


def is_a_guests(seat: Seat) -> bool:
    return bool(seat.user) and all(each.is_guest for each in (seat.user, seat.named_after) if each)


def guests_of_rematch(table: Table) -> list[tuple[int, Seat]]:
    """Lists the guests' seats, with their numbers, that a stranger at an open rematch may claim.

    A guest who has not come to it yet has their seat at the last match.
    """
    last = table.match.series.last_played if table.match.series else None
    if not last:
        return []
    earlier = last.seats.select_related("user", "named_after").order_by("number")
    missing = [
        (number, seat)
        for number, seat in enumerate(earlier)
        if last.is_casual and seat.user not in table.users
    ]
    seated = list(enumerate(table.seats)) if takes_claims(table) else []
    return [(number, seat) for number, seat in missing + seated if is_a_guests(seat)]


def may_answer(table: Table, seat: Seat, user: User) -> bool:
    if user in (seat.user, seat.named_after):
        return True
    number = table.seat_of(user.pk)
    stays = number is not None and not (table.in_play and table.seats[number].left)
    return stays and is_a_guests(seat)


def may_take_back(seat: Seat, user: User) -> bool:
    lost = seat.claims.filter(status=Claim.Status.AGREED, taken_from=user)
    return bool(seat.named_after_id) and (user == seat.named_after or lost.exists())


def claim(table: Table, user: User, number: int) -> None:
    if number not in range(len(table.seats)):
        raise MalformedError(gettext_noop("there is no such seat"))
    seat = table.seats[number]
    _require_possible(table, seat, user)
    if may_take_back(seat, user):
        return _take_back(table, seat, user)
    _require_welcome(table, seat, user)
    limits.spend("claim", user)
    waiting = at(table).filter(status=Claim.Status.ASKED)
    at(table).filter(claimant=user, taken_from=None).delete()
    Claim.objects.filter(
        pk__in=list(waiting.reverse()[MOST_WAITING - 1 :].values_list("pk", flat=True))
    ).delete()
    Claim.objects.create(seat=seat, claimant=user, at=table.now)
    asked = [each for each in table.users if may_answer(table, seat, each)]
    notices.tell(asked, Kind.CLAIM, table.match, now=table.now, sender=user)
    return _show(table)


def answer(table: Table, user: User, name: str, *, agree: bool) -> None:
    waiting = at(table).filter(status=Claim.Status.ASKED)
    asked = waiting.filter(claimant__name_key=name_key(name), claimant__is_active=True).first()
    if asked is None:
        table.require_seat(user)
        raise NotFoundError(gettext_noop("nobody of that name asks for a seat here"))
    [seat] = (each for each in table.seats if each.pk == asked.seat_id)
    if not may_answer(table, seat, user):
        raise ForbiddenError(gettext_noop("that seat is not yours to give"))
    if agree:
        _require_possible(table, seat, asked.claimant)
        _require_welcome(table, seat, asked.claimant)
        asked.taken_from = seat.user
        _hand_over(table, seat, asked.claimant, by=user)
    asked.status = Claim.Status.AGREED if agree else Claim.Status.REFUSED
    asked.answered_by, asked.at = user, table.now
    asked.save()
    _show(table)


def _require_possible(table: Table, seat: Seat, user: User) -> None:
    if not table.match.is_casual:
        raise ForbiddenError(
            gettext_noop("no seat changes hands in a rated match, a tournament or a daily deal")
        )
    if not takes_claims(table):
        raise ConflictError(gettext_noop("this match is over: ask at the current one"))
    if user in table.users:
        raise ConflictError(gettext_noop("you already have a seat at this table"))
    at_the_next = Seat.objects.filter(
        match__series__in=[table.match.series_id], match__ended_at=None
    )
    if table.match.ended_at and at_the_next.filter(user__in=[seat.user_id]).exists():
        raise ConflictError(gettext_noop("this match is over: ask at the current one"))
    if seat.user is None or (seat.left and table.in_play and not may_take_back(seat, user)):
        raise ForbiddenError(
            gettext_noop("only the seat of a player who is still in can change hands")
        )


def _require_welcome(table: Table, seat: Seat, user: User) -> None:
    admission.require_welcome(table.match, user, table.users, table.now)
    held = at(table).filter(Q(taken_from=user) | Q(claimant=user, taken_from__isnull=False))
    named = any(each.named_after == user for each in table.seats)
    if named or held.exclude(seat=seat).exists():
        raise ForbiddenError(gettext_noop("you have held another seat at this table"))


def _take_back(table: Table, seat: Seat, user: User) -> None:
    """Undoes the handover that took it from `user`, and all that followed from that one."""
    agreed = seat.claims.filter(status=Claim.Status.AGREED)
    if user != seat.named_after:
        agreed = agreed.filter(pk__gte=agreed.filter(taken_from=user).earliest("pk").pk)
    agreed.update(status=Claim.Status.TAKEN_BACK)
    _hand_over(table, seat, user, by=user)
    _show(table)


def _hand_over(table: Table, seat: Seat, user: User, *, by: User) -> None:
    match, before = table.match, seat.user
    assert before, "only an account's seat is claimed"
    for number in table.held_by(before.pk):
        each = table.seats[number]
        each.user, each.keeper = (user, None) if each is seat else (None, user)
        plays_slowly = match.correspondence and match.status == Status.PLAYING
        each.orders = match.rules.orders.by_correspondence() if plays_slowly else {}
        each.ordered_moves, each.watching_until = [], None
        each.wants_pause = each.wants_cancel = False
        if each.night:
            each.night_zone, each.night_starts = user.time_zone, user.night_starts
        turn_opened(match, each, table.now)
    named_after = seat.named_after or before
    seat.named_after = None if named_after == user else named_after
    deadlines.adjust_clocks(table)
    _pass_on_the_place(table, before, user)
    table.note_turn_news(before.pk)
    table.note_turn_news(user.pk)
    told = {before, *table.users} - {by}
    notices.tell(told, Kind.HANDOVER, match, now=table.now, sender=user)


def _pass_on_the_place(table: Table, before: User, user: User) -> None:
    """Moves what the player had said of the next match, and any invitation to it."""
    series = [table.match.series_id]
    for rows, key in (
        (Regular.objects.filter(series__in=series), "user"),
        (Invitation.objects.filter(match__series__in=series), "guest"),
    ):
        if rows.filter(**{key: before}).exists():
            rows.filter(**{key: user}).delete()
            rows.filter(**{key: before}).update(**{key: user})


def _show(table: Table) -> None:
    news = [(table.match.pk, {"message": {"claims_changed": True}, "for_pages": True})]
    broadcast.publish_on_commit(news)
