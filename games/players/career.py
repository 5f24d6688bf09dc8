"""What a player's profile says about them."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet, Subquery

from accounts.models import User
from games.ladders.models import RatingChange, Result
from games.matches.models import LoggedEvent, Seat
from games.matches.visibility import on_profiles
from games.rules.game import Game
from games.rules.result import post_at

CHART_MATCHES = 200
POSTS_MATCHES = 100  # posts are read from the logs, which are long
RIVALS = 5


@dataclass(frozen=True)
class Rivalry:
    """How often a player finished above, and below, another at the same rated table."""

    rival: User
    met: int
    above: int
    below: int


def rating_history(player: User, game: Game) -> list[tuple[datetime, int]]:
    """Gives the rating after each of the latest matches, and before the first of them."""
    changes = player.rating_changes.filter(result__game=game.name)
    latest = list(changes.order_by("-result__number")[:CHART_MATCHES])[::-1]
    return [(each.at, each.before) for each in latest[:1]] + [(c.at, c.after) for c in latest]


def posts_reached(player: User, game: Game) -> Counter[str]:
    """Counts how the player finished the hands of their latest matches, but for those they left."""
    if not game.has_posts:
        return Counter()
    seats = finished_seats(player).filter(match__game=game.name, match__practice=False, left=False)
    seats = seats.filter(match__result__voided_at=None, match__sealed_until=None)
    numbers = dict(seats.values_list("match", "number")[:POSTS_MATCHES])
    scored = LoggedEvent.objects.filter(match__in=numbers, turn=None, data__type="score")
    return Counter(
        post_at(data["order"].index(numbers[match_id]), len(data["order"]))
        for match_id, data in scored.values_list("match", "data")
    )


def rivalries(player: User, game: Game, viewer_id: int | None) -> list[Rivalry]:
    """Gives the record against those met most often, with the viewer first if they have met."""
    meetings = _meetings(player, game.name)
    most = sorted(meetings, key=lambda row: (row[0] != viewer_id, -row[1], row[0]))[:RIVALS]
    users = User.objects.in_bulk([row[0] for row in most])
    return [Rivalry(users[user_id], *counts) for user_id, *counts in most]


def _meetings(player: User, game: str) -> QuerySet[Any, tuple[int, int, int, int]]:
    # Given the game's name as a plain join, SQLite would start from everyone's results.
    counts = Result.objects.filter(pk=OuterRef("result"), game=game, voided_at=None)
    return (
        RatingChange.objects.filter(Exists(counts), result__changes__user=player)
        .exclude(user=player)
        .values_list("user")
        .annotate(
            met=Count("pk"),
            above=Count("pk", filter=Q(place__gt=F("result__changes__place"))),
            below=Count("pk", filter=Q(place__lt=F("result__changes__place"))),
        )
    )


def history(player: User, viewer_id: int | None) -> QuerySet[Seat]:
    """Gives the player's seats at finished matches, latest first, each with its rating's `gain`."""
    change = RatingChange.objects.filter(result=OuterRef("match"), user=player)
    return (
        finished_seats(player)
        .filter(on_profiles(viewer_id))
        .annotate(gain=Subquery(change.values(gain=F("after") - F("before"))))
    )


def finished_seats(player: User) -> QuerySet[Seat]:
    # By place, not by the match's status, whose index would lead through everyone's matches.
    return player.seats.filter(place__isnull=False).order_by("-match__ended_at", "-pk")
