"""The site's side of the ranked queue: pairing, offers that run out, and seating."""

from collections.abc import Iterable, Sequence
from datetime import timedelta
from functools import partial

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from accounts.models import BARRED, User
from games.ladders.models import lock_ladders
from games.lobby import matchmaking, seating
from games.lobby.creation import Player, create_match
from games.lobby.models import Offer, Pace, Ticket
from games.lobby.pool import LAPSE_AFTER, TERMS
from games.matches import admission, uptime
from games.matches.commands import perform
from games.matches.models import Match, new_secret
from games.matches.table import Table
from games.notifications import open_pages
from games.rules import GAMES
from games.rules.errors import RefusalError
from games.rules.game import Game
from games.rules.phrase import gettext_noop
from games.site.models import Lock
from games.site.refusals import ConflictError

TIME_TO_ACCEPT = timedelta(seconds=20)
TABLES_PER_COMMIT = 3  # others' moves wait while these are dealt
KEEP_USED = timedelta(seconds=60)
LEAVE_IN_PEACE = timedelta(minutes=5)  # an open table whose player let an offer go


def lock_queue() -> None:
    """Takes the one lock of all the queues, since a live ticket in one replaces that in another."""
    Lock.objects.take("queue")


def pair(game: Game, pace: Pace) -> bool:
    """Offers, or by correspondence starts, the tables that are ready. True if there were any."""
    # The search takes no lock, since a crowd makes it long, and there is usually nobody to seat.
    if not (companies := matchmaking.ready(game, pace)):
        return False
    with transaction.atomic():
        lock_queue()
        companies = _still_ready(companies, game, pace)
        for company in companies if pace == Pace.LIVE else companies[:TABLES_PER_COMMIT]:
            if pace == Pace.LIVE:
                _offer(company)
            else:
                seat(company.tickets, new_secret(), company.table, company.bots)
    return True


def _still_ready(
    companies: list[matchmaking.Company], game: Game, pace: Pace
) -> list[matchmaking.Company]:
    """Searches again only if a ticket has changed, or an open table may have."""
    found = {ticket.pk: ticket.bots for company in companies for ticket in company.tickets}
    free = matchmaking.free_tickets(game, pace, timezone.now()).filter(pk__in=found)
    if not companies[0].table and dict(free.values_list("pk", "bots")) == found:
        return companies
    return matchmaking.ready(game, pace)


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
            silent = [] if was_down else list(offer.tickets.filter(accepted_at=None))
            withdraw(offer, refused_by=silent)
        show_change(old.values_list("user", flat=True))
        old.delete()


@transaction.atomic
def take_up(offer: Offer) -> None:
    """Seats those who have all accepted, unless the offer was withdrawn or taken up meanwhile."""
    lock_queue()
    if tickets := list(offer.tickets.select_related("user").order_by("accepted_at", "pk")):
        seat(tickets, offer.secret, offer.match, offer.bots)
        withdraw(offer)


def withdraw(offer: Offer, refused_by: Sequence[Ticket] = ()) -> None:
    """Those who refused it leave the queue, and the others go back to the place that they had."""
    show_change(offer.tickets.values_list("user", flat=True))
    if any(ticket.from_table for ticket in refused_by):
        Match.objects.filter(pk=offer.match_id).update(offer_after=timezone.now() + LEAVE_IN_PEACE)
    gone = Q(pk__in=[ticket.pk for ticket in refused_by]) | Q(from_table=True, match=None)
    offer.tickets.filter(gone).delete()
    offer.tickets.update(offer=None, accepted_at=None, seed="")
    Offer.objects.filter(pk=offer.pk).delete()


def show_change(user_ids: Iterable[int]) -> None:
    open_pages.players_changed(user_ids)
    open_pages.lobby_changed()


def seat(tickets: Sequence[Ticket], secret: str, table: Match | None, bots: int) -> None:
    """Starts the match, unless something has come between its players. Hold the queue's lock."""
    players = [Player(ticket.user, ticket.seed) for ticket in tickets]
    players += [Player(bot=GAMES[tickets[0].game].ranked.bot)] * bots
    show_change(ticket.user_id for ticket in tickets)
    match = _fill(table, players) if table else _open(tickets, players, secret)
    if match:
        used = Ticket.objects.filter(pk__in=[ticket.pk for ticket in tickets])
        used.update(match=match, seen_at=timezone.now())


def _open(tickets: Sequence[Ticket], players: Sequence[Player], secret: str) -> Match | None:
    game, now = GAMES[tickets[0].game], timezone.now()
    match = Match(
        game=game.name,
        rules_version=game.version,
        size=len(players),
        turn_seconds=TERMS[Pace(tickets[0].pace)].turn_seconds,
        rated=True,
        paired=True,
        secret=secret,
    )
    match.tracker = match.correspondence and game.has_tracker
    lock_ladders()
    if not admission.unwelcome(match, [ticket.user for ticket in tickets], now):
        return create_match(match, players).match
    for ticket in tickets:
        if admission.unwelcome(match, [ticket.user], now):  # with whoever it might be
            ticket.delete()
    return None


def _fill(table: Match, players: Sequence[Player]) -> Match | None:
    """Seats all of the players or none, since the table may have changed since the offer."""
    try:
        with transaction.atomic():
            return perform(table.pk, partial(_seat_and_start, players=players)).match
    except RefusalError:
        return None


def _seat_and_start(table: Table, players: Sequence[Player]) -> None:
    if table.bots:  # added since the offer, so nobody has agreed to them
        raise ConflictError(gettext_noop("that table is no longer on offer"))
    for player in players:
        if player.user:
            seating.join(table, player.user, player.seed or None)
        else:
            seating.add_bots(table, table.users[0], player.bot, count=1)
    if not table.in_play:
        seating.start_short(table, table.users[0])


def _offer(company: matchmaking.Company) -> None:
    table, tickets = company.table, list(company.tickets)
    offer = Offer.objects.create(
        expires_at=timezone.now() + TIME_TO_ACCEPT,
        match=table,
        secret=table.secret if table else new_secret(),
        bots=company.bots,
    )
    for user in matchmaking.to_ask(table, len(tickets)) if table else ():
        Ticket.objects.filter(user=user).live().exclude(match=None).delete()
        own = {"game": tickets[0].game, "from_table": True}
        tickets += [Ticket.objects.get_or_create(user=user, pace=Pace.LIVE, defaults=own)[0]]
    Ticket.objects.filter(pk__in=[ticket.pk for ticket in tickets]).update(offer=offer)
    show_change(ticket.user_id for ticket in tickets)
