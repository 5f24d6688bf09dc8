"""A player's side of the ranked queue: taking a ticket, keeping it, accepting, leaving."""

from collections import Counter
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games.ladders import eligibility
from games.lobby import pool, queue_tables
from games.models.queue import Pace, Ticket, TicketQuerySet
from games.refusals import ConflictError
from games.rules import game_named
from games.rules.phrase import gettext_noop

RENEW_AFTER = timedelta(seconds=3)  # spares the disk a write for every heartbeat
CROWD = 20
CROWD_COUNTED_EVERY = timedelta(seconds=1)

_crowd: tuple[datetime, Counter[tuple[str, str]]] | None = None


@transaction.atomic
def enter(user: User, game: str, pace: Pace) -> None:
    """Takes a ticket, or keeps the one held. Nobody waits for two live tables at once."""
    game_named(game)
    eligibility.check_person(user)
    queue_tables.lock_queue()
    if pace == Pace.LIVE:
        eligibility.check_not_playing_live(user)
    held = Ticket.objects.filter(user=user, pace=pace)
    if held.exists():
        if pace == Pace.LIVE:
            _give_up(held.exclude(game=game))
        held.filter(game=game).exclude(match=None).delete()
        held.update_or_create(user=user, game=game, pace=pace, defaults={"seen_at": timezone.now()})
    else:
        Ticket.objects.create(user=user, game=game, pace=pace)
    queue_tables.show_change([user.pk])


@transaction.atomic
def leave(user: User, game: str, pace: Pace) -> None:
    """Also the way to decline an offer."""
    queue_tables.lock_queue()
    _give_up(Ticket.objects.filter(user=user, game=game_named(game).name, pace=pace))


@transaction.atomic
def leave_all(user: User) -> None:
    queue_tables.lock_queue()
    _give_up(Ticket.objects.filter(user=user))


def keep_alive(*users: User) -> None:
    now = timezone.now()
    stale = Ticket.objects.unused().live().filter(user__in=users, seen_at__lte=now - RENEW_AFTER)
    if stale.exists():
        stale.update(seen_at=now)


@transaction.atomic
def accept(user: User, commitment: str, seed: str | None = None) -> None:
    """Says yes to the offer with this commitment. The last to do so starts the match."""
    queue_tables.lock_queue()
    now = timezone.now()
    ticket = Ticket.objects.live().filter(user=user).select_related("offer").first()
    if ticket and ticket.match and ticket.match.commitment == commitment:
        return  # sent twice
    offer = ticket.offer if ticket else None
    if not (ticket and offer and offer.commitment == commitment and now < offer.expires_at):
        raise ConflictError(gettext_noop("that table is no longer on offer"))
    if ticket.accepted_at is None:
        ticket.accepted_at, ticket.seen_at, ticket.seed = now, now, seed or ""
        ticket.save(update_fields=["accepted_at", "seen_at", "seed"])
        queue_tables.show_change([user.pk])
    if not offer.tickets.filter(accepted_at=None).exists():
        tickets = offer.tickets.select_related("user").order_by("accepted_at", "pk")
        queue_tables.seat(list(tickets), offer.secret, offer.match)
        queue_tables.withdraw(offer)


def waiting(now: datetime) -> Counter[tuple[str, str]]:
    """How many wait in each (game, pace), in the queue or at a table like its own.

    A crowd is counted once in a while, and not once for each of its members.
    """
    global _crowd
    if _crowd and timedelta() <= now - _crowd[0] < CROWD_COUNTED_EVERY:
        return _crowd[1].copy()
    counts = Counter({line: len(users) for line, users in pool.waiting(now).items()})
    _crowd = (now, counts.copy()) if counts.total() >= CROWD else None
    return counts


def _give_up(tickets: TicketQuerySet) -> None:
    for ticket in tickets.select_related("offer"):
        if ticket.offer:
            queue_tables.withdraw(ticket.offer, refused_by=[ticket])
        queue_tables.show_change([ticket.user_id])
        ticket.delete()
