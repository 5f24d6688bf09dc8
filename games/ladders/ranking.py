"""Reading a ladder. The cost follows the number of different scores, not of players."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import accumulate

from django.db.models import Count, F, OuterRef, Q, QuerySet, Subquery, Sum
from django.utils import timezone

from accounts.models import User
from accounts.names import name_key
from games.ladders.listing import shelf_for
from games.models.rating import ALL_TIME, Ladder, RatingChange, Rung, Shelf, Standing

PAGE_SIZE = 50
RANK_ORDER = ("-score", "-matches", "user")  # the last is the older account
WEEK = timedelta(days=7)


@dataclass(frozen=True)
class Row:
    rank: int
    standing: Standing

    @property
    def page(self) -> int:
        return (self.rank - 1) // PAGE_SIZE + 1


def find_ladder(game: str, season: str = ALL_TIME) -> Ladder:
    """Until a match is rated on it, a ladder is empty and has no row."""
    return Ladder.objects.filter(game=game, season=season).first() or Ladder(None, game, season)


def standings_of(user: User) -> dict[str, Standing]:
    """The player's all-time standing in each game that they have played rated."""
    standings = user.standings.filter(ladder__season=ALL_TIME).select_related("ladder")
    return {standing.ladder.game: standing for standing in standings}


class Ranking:
    """One shelf of a ladder, best first. Like a list, it has a length and slices."""

    def __init__(self, ladder: Ladder, shelf: Shelf = Shelf.RANKED) -> None:
        self.ladder, self.shelf = ladder, shelf
        # `in`, because an empty ladder has no id.
        here = Q(ladder__in=[ladder.pk], shelf=shelf)
        self._standings = Standing.objects.filter(here).order_by(*RANK_ORDER)
        rungs = list(Rung.objects.filter(here).order_by("-score").values_list("score", "players"))
        self._scores = [score for score, _ in rungs]
        self._above = [0, *accumulate(players for _, players in rungs)]  # each rung, then the total

    def __len__(self) -> int:
        return self._above[-1]

    def __getitem__(self, span: slice) -> list[Row]:
        start, stop, _ = span.indices(len(self))
        if start >= stop:
            return []
        rung = bisect_right(self._above, start) - 1
        skip = start - self._above[rung]
        ids = self._standings.filter(score__lte=self._scores[rung])[skip : skip + stop - start]
        standings = Standing.objects.filter(pk__in=ids.values("pk")).order_by(*RANK_ORDER)
        rows = enumerate(standings.select_related("user"), start + 1)
        return self._shown(Row(rank, standing) for rank, standing in rows)

    def row_of(self, user: User) -> Row | None:
        return next(iter(self._ranked(self._standings.filter(user=user))), None)

    def search(self, text: str) -> list[Row]:
        """The best players whose names hold `text`: a page of them at most."""
        named = User.objects.filter(name_key__contains=name_key(text))
        found = self._standings.filter(user__in=named).values("pk")[:PAGE_SIZE]
        return self._ranked(Standing.objects.filter(pk__in=found).order_by(*RANK_ORDER))

    def _ranked(self, standings: QuerySet[Standing]) -> list[Row]:
        """For players who need not be neighbours: each is placed within their own rung."""
        matches = OuterRef("matches")
        ahead = self._standings.filter(
            Q(matches__gt=matches) | Q(matches=matches, user__lt=OuterRef("user")),
            score=OuterRef("score"),
        )
        counted = ahead.order_by().values("score").annotate(players=Count("*")).values("players")
        above = dict(zip(self._scores, self._above, strict=False))
        return self._shown(
            Row(above[each.score] + (each.ahead or 0) + 1, each)
            for each in standings.select_related("user").annotate(ahead=Subquery(counted))
            if each.score in above  # not so if a match ended between the two reads
        )

    def _shown(self, rows: Iterable[Row]) -> list[Row]:
        """Without those whom the worker is about to hide. A closed season keeps everyone."""
        now, shown = timezone.now(), []
        for row in rows:
            row.standing.ladder = self.ladder
            if (
                self.ladder.closed_at
                or shelf_for(row.standing, row.standing.user, now) == self.shelf
            ):
                shown.append(row)
        return shown


def movements(game: str, user_ids: Sequence[int], now: datetime) -> dict[int, int]:
    """The rating won or lost in the last week, for those of these players who played."""
    recent = RatingChange.objects.filter(user__in=user_ids, at__gt=now - WEEK, result__game=game)
    return dict(recent.values_list("user").annotate(moved=Sum(F("after") - F("before"))))
