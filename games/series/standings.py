"""The score of a series. It is worked out from its matches, and stored nowhere."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import groupby
from operator import attrgetter
from typing import Any

from django.core.cache import caches
from django.db.models import Q, QuerySet
from django.utils.translation import gettext

from accounts.names import name_key
from games.matches.models import LoggedEvent, Match, Seat, Status
from games.rules.events import Json
from games.rules.result import post_at, winners_by

_WHO = ("match", "pk", "number", "place", "user", "named_after", "companion", "joined")
_HANDS_KEPT_FOR = 3600  # seconds


@dataclass
class Standing:
    seat: Seat = field(init=False)  # the latest, which gives the name
    matches: int = 0
    wins: int = 0
    streak: int = 0  # of wins, up to the player's last match
    longest_streak: int = 0
    points: int = 0
    posts: Counter[str] = field(default_factory=Counter)

    def add_match(self, *, won: bool) -> None:
        self.matches += 1
        self.wins += won
        self.streak = self.streak + 1 if won else 0
        self.longest_streak = max(self.longest_streak, self.streak)

    def add_hands(self, number: int, hands: list[Json]) -> None:
        for hand in hands:
            self.points += hand["points"][number]
            self.posts[post_at(hand["order"].index(number), len(hand["order"]))] += 1


def counted(matches: QuerySet[Match]) -> QuerySet[Match]:
    played = matches.filter(status=Status.FINISHED, result__voided_at=None)
    return played.filter(practice=False, sealed_until=None)


def number_of(match: Match) -> int:
    """A match that had no result leaves its number to the next."""
    if not match.series:
        return 1
    return 1 + counted(match.series.matches.filter(series_order__lt=match.series_order)).count()


def table_of(match: Match, *, alone: bool = False, with_hands: bool = True) -> list[Standing]:
    """Ranks all who sit at this match, or have played the series up to it, or it `alone`."""
    so_far = Q(series=match.series_id, series_order__lte=match.series_order)
    matches = counted(
        Match.objects.filter(so_far if match.series_id and not alone else Q(pk=match.pk))
    )
    seats = Seat.objects.filter(match__in=matches).order_by("match__series_order", "number")
    rows = list(seats.values_list(*_WHO, named=True))
    hands = _hands_of(matches, rows[-1].pk) if with_hands and rows and match.rules.has_posts else {}
    standings, latest = defaultdict[object, Standing](Standing), {}
    for match_id, group in groupby(rows, attrgetter("match")):
        players = list(group)
        winners = winners_by([each.place for each in players])
        for each in players:
            standings[_player(each)].add_match(won=each.number in winners)
            standings[_player(each)].add_hands(each.number, hands.get(match_id, []))
            latest[_player(each)] = each.pk
    present = match.seats.order_by("joined").values_list(*_WHO, named=True)
    latest |= {_player(each): each.pk for each in present}
    named = Seat.objects.select_related("user", "named_after", "match").in_bulk(latest.values())
    for player, pk in latest.items():
        standings[player].seat = named[pk]
    return sorted(standings.values(), key=lambda each: (-each.wins, -each.points, each.seat.joined))


def score_line(
    match: Match,
    name: Callable[[Seat], str] = attrgetter("local_name"),
    *,
    even_alone: bool = False,
) -> str | None:
    """Gives "Match 7. Wins: Ana 3, Luis 2", for those at this table. A lone match has none."""
    if not (even_alone or (match.series and match.series.matches.exclude(pk=match.pk).exists())):
        return None
    # Until it starts, those of the last match may yet come.
    last = match.series.last_played if match.series and match.status == Status.OPEN else None
    tables = (match.pk, last and last.pk)
    here = (each for each in table_of(match, with_hands=False) if each.seat.match_id in tables)
    wins = ", ".join(f"{name(each.seat)}\N{NO-BREAK SPACE}{each.wins}" for each in here)
    return gettext("Match %(number)s. Wins: %(wins)s.") % {"number": number_of(match), "wins": wins}


def _player(seat: Any) -> object:
    """Gives what stays the same from match to match: an account, a companion's name or a bot's."""
    return seat.named_after or seat.user or name_key(seat.companion) or (seat.joined,)


def _hands_of(matches: QuerySet[Match], last_seat: int) -> dict[str, list[Json]]:
    """Reads the scores of every hand from the logs, once for each new result."""

    def read() -> dict[str, list[Json]]:
        hands = defaultdict(list)
        scored = LoggedEvent.objects.filter(match__in=matches)
        for match_id, hand in scored.filter(turn=None, data__type="score").values_list(
            "match", "data"
        ):
            hands[match_id].append(hand)
        return hands

    key = f"series-hands:{last_seat}:{matches.count()}"
    return caches["local"].get_or_set(key, read, _HANDS_KEPT_FOR) or {}
