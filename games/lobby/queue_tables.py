"""The site's side of the ranked queue: pairing, offers that run out, and seating."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from itertools import islice

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from accounts.models import BARRED, Block, User
from games.ladders.locks import lock_ladders
from games.lobby.creation import Player, create_match
from games.matches import admission, uptime
from games.models.lock import Lock
from games.models.match import Match, new_secret
from games.models.queue import Offer, Pace, Ticket
from games.models.rating import ALL_TIME, Standing
from games.rating import pairing
from games.rating.skill import START
from games.rules import GAMES
from games.rules.game import Game

TIME_TO_ACCEPT = timedelta(seconds=20)
PRESENT_FOR = timedelta(seconds=10)  # after a heartbeat; anyone quieter is offered no table
LAPSE_AFTER = timedelta(seconds=30)
KEEP_USED = timedelta(seconds=60)
TABLES_PER_STEP = 10


@dataclass(frozen=True)
class Terms:
    turn_seconds: int
    point_every: timedelta  # how fast a ticket's reach widens


TERMS = {
    Pace.LIVE: Terms(30, timedelta(seconds=0.1)),
    Pace.CORRESPONDENCE: Terms(86400, timedelta(seconds=6)),
}


def lock_queue() -> None:
    """One lock for all the queues: a live ticket in one replaces that in another."""
    Lock.objects.take("queue")


def table_size(game: Game) -> int:
    return game.ranked.seats[0]


def pair(game: Game, pace: Pace) -> bool:
    """Offers, or by correspondence starts, the tables that are ready. True if there were any."""
    if not _ready_tables(game, pace):  # a look without the lock, since there are usually none
        return False
    with transaction.atomic():
        lock_queue()
        for tickets in _ready_tables(game, pace):
            if pace == Pace.LIVE:
                offer = Offer.objects.create(expires_at=timezone.now() + TIME_TO_ACCEPT)
                offer.tickets.set(tickets)
            else:
                seat(tickets, new_secret())
    return True


def clear_out() -> None:
    """Ends offers that ran out, and drops the tickets that are used, lapsed or barred."""
    now = timezone.now()
    # Silence counts against a player only while the site was there to be heard.
    up_until = min(uptime.last_beat() or now, now)
    was_down = bool(uptime.outages_since(up_until - LAPSE_AFTER))
    expired = Offer.objects.filter(expires_at__lte=up_until)
    used = Q(match__isnull=False, seen_at__lte=now - KEEP_USED)
    barred = Q(user__in=User.objects.filter(BARRED))
    lapsed = Q(pace=Pace.LIVE, match=None, seen_at__lte=up_until - LAPSE_AFTER)
    old = Ticket.objects.filter(used | barred if was_down else used | barred | lapsed, offer=None)
    if not expired.exists() and not old.exists():
        return
    with transaction.atomic():
        lock_queue()
        for offer in expired:
            if not was_down:
                offer.tickets.filter(accepted_at=None).delete()
            withdraw(offer)
        old.delete()


def withdraw(offer: Offer) -> None:
    """Whoever still holds a ticket goes back to the place that they had."""
    offer.tickets.update(offer=None, accepted_at=None, seed="")
    Offer.objects.filter(pk=offer.pk).delete()


def seat(tickets: Sequence[Ticket], secret: str) -> None:
    """Starts the match, unless something has come between its players. Hold the queue's lock."""
    first, now = tickets[0], timezone.now()
    match = Match(
        game=first.game,
        rules_version=GAMES[first.game].version,
        size=len(tickets),
        turn_seconds=TERMS[Pace(first.pace)].turn_seconds,
        rated=True,
        paired=True,
        secret=secret,
    )
    lock_ladders()
    if admission.unwelcome(match, [ticket.user for ticket in tickets], now):
        for ticket in tickets:
            if admission.unwelcome(match, [ticket.user], now):  # with whoever it might be
                ticket.delete()
        return
    create_match(match, [Player(ticket.user, ticket.seed) for ticket in tickets])
    Ticket.objects.filter(pk__in=[each.pk for each in tickets]).update(match=match, seen_at=now)


def _ready_tables(game: Game, pace: Pace) -> list[list[Ticket]]:
    now = timezone.now()
    free = Ticket.objects.unused().filter(game=game.name, pace=pace, offer=None)
    free = free.able_to_play(now)
    if pace == Pace.LIVE:
        free = free.filter(seen_at__gt=now - PRESENT_FOR)
    tickets = {ticket.user_id: ticket for ticket in free.order_by("created_at", "pk")}
    if len(tickets) < table_size(game):
        return []
    users = free.values("user")
    standings = Standing.objects.filter(ladder__game=game.name, ladder__season=ALL_TIME)
    ratings = dict(standings.filter(user__in=users).values_list("user", "score"))
    blocks = Block.objects.filter(by__in=users, blocked__in=users).values_list("by", "blocked")
    waiters = [
        pairing.Waiter(
            user_id,
            ratings.get(user_id, START),
            pairing.FIRST_REACH + (now - ticket.created_at) / TERMS[pace].point_every,
        )
        for user_id, ticket in tickets.items()
    ]
    tables = pairing.tables(waiters, table_size(game), {frozenset(pair) for pair in blocks})
    return [[tickets[user_id] for user_id in table] for table in islice(tables, TABLES_PER_STEP)]
