"""A player's side of the ranked queue: taking a ticket, keeping it, accepting, leaving."""

from collections import Counter
from collections.abc import Iterable
from datetime import datetime, timedelta

from django.core.cache import caches
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from games.ladders import eligibility
from games.lobby import pool, queue_tables
from games.lobby.models import Offer, Pace, Ticket, TicketQuerySet
from games.rules import game_named
from games.rules.phrase import gettext_noop
from games.site.refusals import ConflictError

RENEW_AFTER = timedelta(seconds=3)  # spares the disk a write for every heartbeat
CROWD = 8
CROWD_COUNTED_EVERY = 1  # seconds


def enter(user: User, game: str, pace: Pace, *, bots: bool | None = None) -> None:
    """Takes a ticket, or keeps the one held. Nobody waits for two live tables at once.

    `bots` says whether they may fill the table. To refuse them withdraws an offer that has any.
    """
    game_named(game)
    eligibility.check_person(user)
    if not user.tickets.exists():  # it touches no offer, so a crowd needs no lock
        _take_ticket(user, game, pace, bots)
        return
    with transaction.atomic():
        queue_tables.lock_queue()
        held = Ticket.objects.filter(user=user, pace=pace)
        if pace == Pace.LIVE:
            _give_up(held.exclude(game=game))
        held.filter(game=game).exclude(match=None).delete()
        held.filter(game=game).update(seen_at=timezone.now())
        if bots is not None:
            held.filter(game=game).update(bots=bots)
        for offer in Offer.objects.filter(tickets__in=held.filter(bots=False), bots__gt=0):
            queue_tables.withdraw(offer)
        _take_ticket(user, game, pace, bots)


def _take_ticket(user: User, game: str, pace: Pace, bots: bool | None) -> None:
    if pace == Pace.LIVE:
        eligibility.check_not_playing_live(user)
    ticket = Ticket(user=user, game=game, pace=pace, bots=bots is not False)
    Ticket.objects.bulk_create([ticket], ignore_conflicts=True)
    queue_tables.show_change([user.pk])


@transaction.atomic
def leave(user: User, game: str, pace: Pace) -> None:
    """Leaves the queue, which is also the way to decline an offer."""
    queue_tables.lock_queue()
    _give_up(Ticket.objects.filter(user=user, game=game_named(game).name, pace=pace))


@transaction.atomic
def leave_all(user: User) -> None:
    queue_tables.lock_queue()
    _give_up(Ticket.objects.filter(user=user))


def keep_alive(user: User, *others: User) -> None:
    renew(Ticket.objects.unused().filter(user__in=[user, *others]))


def renew(tickets: Iterable[Ticket]) -> None:
    now = timezone.now()
    live = (ticket for ticket in tickets if ticket.pace == Pace.LIVE)
    if stale := [ticket.pk for ticket in live if ticket.seen_at <= now - RENEW_AFTER]:
        Ticket.objects.filter(pk__in=stale).update(seen_at=now)


def accept(user: User, commitment: str, seed: str | None = None) -> None:
    """Says yes to the offer with this commitment. The last to do so starts the match."""
    now = timezone.now()
    ticket = next((each for each in tickets_of(user.pk) if each.pace == Pace.LIVE), None)
    if ticket and ticket.match and ticket.match.commitment == commitment:
        return  # sent twice
    offer = ticket.offer if ticket else None
    if not (ticket and offer and offer.commitment == commitment and now < offer.expires_at):
        raise ConflictError(gettext_noop("that table is no longer on offer"))
    unanswered = Ticket.objects.filter(pk=ticket.pk, offer=offer, accepted_at=None)
    if unanswered.update(accepted_at=now, seen_at=now, seed=seed or ""):
        queue_tables.show_change([user.pk])
    # With its own answer committed, so that of two who answer at once, one sees both.
    if all(accepted_at for _, accepted_at in answers_to(offer)):
        queue_tables.take_up(offer)


def tickets_of(user_id: int) -> TicketQuerySet:
    return Ticket.objects.filter(user=user_id).current().select_related("offer").order_by("pk")


def answers_to(offer: Offer) -> QuerySet[Ticket, tuple[int, datetime | None]]:
    """Says who was asked, and when they accepted."""
    return Ticket.objects.filter(offer=offer).values_list("user", "accepted_at")


def waiting(now: datetime) -> Counter[tuple[str, str]]:
    """Says how many wait in each (game, pace), in the queue or at a table like its own.

    A crowd is counted once in a while, and not once for each of its members.
    """
    counts: Counter[tuple[str, str]] | None = caches["local"].get("queue:crowd")
    if counts is None:
        counts = Counter({line: len(users) for line, users in pool.waiting(now).items()})
        if counts.total() >= CROWD:
            caches["local"].set("queue:crowd", counts, CROWD_COUNTED_EVERY)
    return counts


def _give_up(tickets: TicketQuerySet) -> None:
    for ticket in tickets.select_related("offer"):
        if ticket.offer:
            queue_tables.withdraw(ticket.offer, refused_by=[ticket])
        queue_tables.show_change([ticket.user_id])
        ticket.delete()
