"""Which of those who wait can be seated together now. It reads, and changes nothing."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from itertools import islice

from django.utils import timezone

from accounts.models import Block, User
from games.ladders import eligibility
from games.ladders.models import ALL_TIME, Standing
from games.ladders.skill import START
from games.lobby import pairing, pool
from games.lobby.models import Pace, Ticket, TicketQuerySet
from games.lobby.pool import TERMS, table_size
from games.matches import admission
from games.matches.models import Match, Seat, Status
from games.rules.game import Game
from games.site.worker import earliest

PRESENT_FOR = timedelta(seconds=10)  # after a heartbeat; anyone quieter is offered no table
TABLES_PER_STEP = 10
JUST_PAST = timedelta(seconds=5)  # the last round of pairing may have come before such a moment


@dataclass(frozen=True)
class Company:
    tickets: list[Ticket]
    table: Match | None = None  # the open one that they would fill
    bots: int = 0  # in the other seats


def to_ask(table: Match, coming: int) -> list[User]:
    """Says whom to ask at an open live table: all if it would start short, else those away."""
    seats, now = table.seats.all(), timezone.now()
    short = len(seats) + coming < table.size
    return [seat.user for seat in seats if seat.user and (short or seat.has_gone(now))]


def free_tickets(game: Game, pace: Pace, now: datetime) -> TicketQuerySet:
    free = Ticket.objects.unused().able_to_play(now).filter(game=game.name, pace=pace, offer=None)
    return free.filter(seen_at__gt=now - PRESENT_FOR) if pace == Pace.LIVE else free


def ready(game: Game, pace: Pace) -> list[Company]:
    """Finds who can be seated.

    Full tables go before short ones, those before any with bots, and an open table before a
    new one.
    """
    now = timezone.now()
    free = free_tickets(game, pace, now)
    tickets = list(free.select_related("user").order_by("created_at", "pk"))
    if not tickets:
        return []
    tables = pool.open_tables(now)[game.name, pace]
    patience = now - TERMS[pace].short_after
    for size in dict.fromkeys([table_size(game), game.ranked.seats[0]]):
        since = now if size == table_size(game) else patience
        for table in tables:
            # A table that was opened for fewer is full at its own size, and need not wait.
            if company := _company_for(table, tickets, min(size, table.size), since):
                # Alone in its transaction, which locks the match before the ladders.
                return [company]
        if tickets[0].created_at <= since and (new := _paired(tickets, size, free, now)):
            return new
    return _with_bots(game, tickets, tables, free, now) if game.ranked.bot else []


def _with_bots(
    game: Game, tickets: list[Ticket], tables: list[Match], free: TicketQuerySet, now: datetime
) -> list[Company]:
    """Finds two people who will take bots, of whom one has waited for more in vain."""
    patience, people = now - TERMS[Pace(tickets[0].pace)].short_after, eligibility.FEWEST_PEOPLE
    willing = [ticket for ticket in tickets if ticket.bots]
    unwilling = {ticket.user_id for ticket in tickets if not ticket.bots}
    for table in tables:
        # By correspondence, whoever waits at a table could not be asked.
        may_ask = table.live and all(seat.user_id not in unwilling for seat in table.seats.all())
        if may_ask and (company := _company_for(table, willing, people, patience)):
            return [replace(company, bots=table.size - people)]
    if not willing or willing[0].created_at > patience:
        return []
    return [
        replace(company, bots=table_size(game) - people)
        for company in _paired(willing, people, free, now)
        if company.tickets[0].created_at <= patience
    ]


def next_chance(now: datetime) -> datetime | None:
    """Says when waiting alone may next make a table by correspondence."""
    pace, moments = Pace.CORRESPONDENCE, list[datetime | None]()
    terms, waiting = TERMS[pace], Ticket.objects.unused().filter(pace=pace)
    if not (tickets := list(waiting.select_related("user"))):
        return None
    for ticket in tickets:
        moments += [ticket.created_at + terms.short_after, ticket.user.away_until]
    met = Seat.objects.filter(user__in=waiting.values("user"), match__rated=True)
    since = now - JUST_PAST - timedelta(days=1)
    if first := earliest(met.filter(match__started_at__gt=since), "match__started_at"):
        moments.append(first + timedelta(days=1))  # when that meeting stops counting
    seated = Seat.objects.filter(match__status=Status.OPEN, match__rated=True)
    for opened, away_until in seated.values_list("match__created_at", "user__away_until"):
        moments += [opened + terms.short_after, away_until]
    for game in {ticket.game for ticket in tickets}:
        rivals, scores = [each for each in tickets if each.game == game], _ratings(game, waiting)
        ratings = {scores.get(each.user_id, START) for each in rivals}
        gaps = {abs(one - other) - pairing.FIRST_REACH for one in ratings for other in ratings}
        for ticket in rivals:
            reached = (now - JUST_PAST - ticket.created_at) / terms.point_every
            if gap := min((each for each in gaps if each > reached), default=0):
                moments.append(ticket.created_at + gap * terms.point_every)
    return min((each for each in moments if each and each > now - JUST_PAST), default=None)


def _ratings(game: str, tickets: TicketQuerySet) -> dict[int, int]:
    standings = Standing.objects.filter(ladder__game=game, ladder__season=ALL_TIME)
    return dict(standings.filter(user__in=tickets.values("user")).values_list("user", "score"))


def _company_for(
    table: Match, tickets: Sequence[Ticket], size: int, since: datetime
) -> Company | None:
    """Picks the longest waiting who would make `size` at this table, if one has waited `since`."""
    now, chosen = timezone.now(), []
    users = [seat.user for seat in table.seats.all() if seat.user]
    if len(users) + len(tickets) < size or table.offers.exists():
        return None
    for ticket in tickets:
        wanted = len(users) < size and ticket.user not in users
        if wanted and not admission.unwelcome(table, [*users, ticket.user], now):
            users.append(ticket.user)
            chosen.append(ticket)
    if not chosen or len(users) < size or min(table.created_at, chosen[0].created_at) > since:
        return None
    asked = to_ask(table, len(chosen)) if table.live else []
    resting = table.offer_after and table.offer_after > now
    busy = Ticket.objects.filter(user__in=asked, offer__isnull=False)
    return None if (resting and asked) or busy.exists() else Company(chosen, table)


def _paired(
    tickets: Sequence[Ticket], size: int, free: TicketQuerySet, now: datetime
) -> list[Company]:
    if len(tickets) < size:
        return []
    game, terms, users = tickets[0].game, TERMS[Pace(tickets[0].pace)], free.values("user")
    ratings = _ratings(game, free)
    blocks = Block.objects.filter(by__in=users, blocked__in=users).values_list("by", "blocked")
    waiters = [
        pairing.Waiter(
            ticket.user_id,
            ratings.get(ticket.user_id, START),
            pairing.FIRST_REACH + (now - ticket.created_at) / terms.point_every,
        )
        for ticket in tickets
    ]
    by_user = {ticket.user_id: ticket for ticket in tickets}
    kept_apart = {frozenset(pair) for pair in blocks} | eligibility.met_enough(users, now)
    tables = pairing.tables(waiters, size, kept_apart)
    return [Company([by_user[each] for each in ids]) for ids in islice(tables, TABLES_PER_STEP)]
