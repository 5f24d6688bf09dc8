"""Wins from far behind, which the ladder of a game of pure chance shows beside its streaks."""

from collections.abc import Iterable

from django.db.models import Count

from games.ladders.models import Ladder, RatingChange, Result
from games.rules import GAMES

RESULTS_AT_A_TIME = 20


def find() -> bool:
    """Reads the logs of a few results. Returns whether there may be more."""
    games = [name for name, game in GAMES.items() if game.ranked.is_comeback]
    unread = Result.objects.filter(game__in=games, comeback=None).select_related("match")
    for result in (some := list(unread[:RESULTS_AT_A_TIME])):
        is_comeback = result.match.rules.ranked.is_comeback
        log = result.match.events.order_by("seq").values_list("data", flat=True)
        found = bool(is_comeback and is_comeback(list(log)))
        Result.objects.filter(pk=result.pk).update(comeback=found)
    return len(some) == RESULTS_AT_A_TIME


def counts(ladder: Ladder, user_ids: Iterable[int]) -> dict[int, int]:
    if not ladder.rules.ranked.is_comeback or ladder.pk is None:
        return {}
    wins = RatingChange.objects.filter(user__in=user_ids, place=1, result__comeback=True)
    wins = wins.filter(result__game=ladder.game).exclude(withheld=RatingChange.Withheld.UNOPPOSED)
    if ladder.season:
        wins = wins.filter(result__season=ladder, withheld="")
    return dict(wins.values_list("user").annotate(Count("pk")))
