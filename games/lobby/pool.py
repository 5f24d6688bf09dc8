"""Who waits for a rated match: those in the queue, and those at a public table like its own."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Prefetch, Q

from games.lobby.models import Pace, Ticket
from games.matches.models import Match, Seat, Status
from games.rules import GAMES
from games.rules.game import Game

LAPSE_AFTER = timedelta(seconds=30)  # of a live ticket, or seat, whose holder gives no sign


@dataclass(frozen=True)
class Terms:
    turn_seconds: int
    point_every: timedelta  # how fast a ticket's reach widens
    short_after: timedelta  # from then on, the fewest players that a rated match takes will do


TERMS = {
    Pace.LIVE: Terms(30, timedelta(seconds=0.1), timedelta(seconds=30)),
    Pace.CORRESPONDENCE: Terms(86400, timedelta(seconds=6), timedelta(days=1)),
}


def table_size(game: Game) -> int:
    return game.usual_seats if game.usual_seats in game.ranked.seats else game.ranked.seats[0]


def pace_of(match: Match) -> Pace | None:
    """Gives the queue whose tables are just like this one, if there is one."""
    game = match.rules
    if match.private or not match.rated or match.size > table_size(game):
        return None
    if match.bank_seconds or match.night_pause or game.differences(match.size, match.house_rules):
        return None
    return next((pace for pace, it in TERMS.items() if it.turn_seconds == match.turn_seconds), None)


def open_tables(now: datetime) -> defaultdict[tuple[str, str], list[Match]]:
    """Gives the tables that could start, by (game, pace), oldest first, with their seats."""
    found = defaultdict(list)
    seats = Prefetch("seats", Seat.objects.select_related("user__presence").order_by("joined"))
    rated = Match.objects.filter(status=Status.OPEN, private=False, rated=True, due_at__gt=now)
    for match in rated.order_by("created_at").prefetch_related(seats):
        pace = pace_of(match) if match.game in GAMES else None
        if pace and all(_within_call(seat, now) for seat in match.seats.all()):
            found[match.game, str(pace)].append(match)
    return found


def waiting(now: datetime) -> defaultdict[tuple[str, str], set[int]]:
    """Gives the ids of those who wait in each (game, pace)."""
    found = defaultdict(set)
    if Ticket.objects.exists():  # the home page asks, and on most sites there is none
        present = Q(pace=Pace.CORRESPONDENCE) | Q(seen_at__gt=now - LAPSE_AFTER)
        tickets = Ticket.objects.unused().able_to_play(now).filter(present)
        for game, pace, user_id in tickets.values_list("game", "pace", "user"):
            found[game, pace].add(user_id)
    for line, matches in open_tables(now).items():
        found[line].update(s.user_id for match in matches for s in match.seats.all() if s.user_id)
    return found


def _within_call(seat: Seat, now: datetime) -> bool:
    if seat.user is None or seat.user.is_away(now):
        return False
    if not (seat.match.live and seat.has_gone(now)):
        return True
    return hasattr(seat.user, "presence") and seat.user.presence.is_online(now)
