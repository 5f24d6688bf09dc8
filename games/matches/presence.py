"""Which players have their table on screen."""

from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress

from django.db import OperationalError, transaction
from django.db.models import Count, F, IntegerField
from django.db.models.functions import Coalesce, Greatest
from django.utils import timezone

from games.lobby import seating
from games.matches import clocks, store
from games.matches.commands import perform
from games.matches.models import Match, Seat, Status
from games.notifications import inbox
from games.notifications.models import Notice
from games.site import plain_sql


def renew(
    match_ids: set[str], watchers: Mapping[tuple[str, int | None], int]
) -> dict[str, list[str]]:
    """Notes each (match, user) as watching, and the seq that they have seen.

    Returns the names of all who are watching, on any server.
    """
    now, watched, present = timezone.now(), {}, defaultdict(list)
    awaited_at, returned = set(), []
    seats = Seat.objects.filter(match__in=match_ids, bot="")
    holder = Coalesce("user", "keeper", output_field=IntegerField())
    shown_as = Coalesce("named_after__username", "user__username", "companion")
    for pk, match_id, user_id, name, until, status in seats.values_list(
        "pk", "match", holder, shown_as, "watching_until", "match__status"
    ):
        if watching := (match_id, user_id) in watchers:
            watched[pk] = watchers[match_id, user_id]
            if until is None or until <= now:
                returned.append((user_id, match_id))
            if status == Status.OPEN:
                awaited_at.add(match_id)
        if watching or (until and until > now):
            present[match_id].append(name)
    if watched:
        _extend(watched)
    with suppress(OperationalError):
        for user_id, match_id in _with_news(returned):
            inbox.mark_read(user_id, match_id=match_id)
    if awaited_at:
        _start_those_that_waited(awaited_at)
    return present


def end(match_id: str, user_id: int, seen_seq: int) -> None:
    """Another tab of the same player renews it at the next heartbeat."""
    seat = Seat.objects.held_by(user_id).filter(match__in=store.well_formed([match_id]))
    seat.update(
        watching_until=timezone.now(),
        seen_seq=Greatest("seen_seq", seen_seq, output_field=IntegerField()),
    )


def note_seen(match_id: str, user_id: int, seen_seq: int) -> None:
    seat = Seat.objects.held_by(user_id).filter(match=match_id, seen_seq__lt=seen_seq)
    if seat.exists():  # so that a page which only looks away and back writes nothing
        seat.update(seen_seq=seen_seq)


def _with_news(watchers: list[tuple[int, str]]) -> set[tuple[int, str]]:
    unread = Notice.objects.unread().filter(user__in=[user_id for user_id, _ in watchers])
    return set(watchers) & set(unread.values_list("user", "match"))


def _start_those_that_waited(match_ids: set[str]) -> None:
    tables = Match.objects.filter(pk__in=match_ids).alias(taken=Count("seats"))
    with suppress(OperationalError):
        for match_id in tables.filter(taken=F("size")).values_list("pk", flat=True):
            perform(match_id, seating.start_if_ready)


def _extend(seen: Mapping[int, int]) -> None:
    """Takes the seq that each watched seat has seen, by the seat's id."""
    # On a full disk the heartbeat must go on without this.
    with suppress(OperationalError), transaction.atomic():
        # A seat that a move holds waits for the next call, so that this never deadlocks with it.
        free = Seat.objects.filter(pk__in=seen).select_for_update(skip_locked=True)
        seats, until = list(free.only("seen_seq")), timezone.now() + clocks.PRESENT_FOR
        for seat in seats:
            seat.watching_until, seat.seen_seq = until, max(seat.seen_seq, seen[seat.pk])
        plain_sql.update(Seat, ("watching_until", "seen_seq"), seats)
