"""Reading a ladder. The cost follows the number of different scores, not of players."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import accumulate
from typing import Any

from django.db.models import Count, F, OuterRef, Q, QuerySet, Subquery, Sum
from django.utils import timezone

from accounts.models import User
from accounts.names import name_key
from games.ladders.listing import TOTALS, section_for
from games.ladders.models import ALL_TIME, Ladder, RatingChange, Rung, Section, Standing

PAGE_SIZE = 50
RANK_ORDER = ("-score", "-matches", "user")  # the last is the older account
WEEK = timedelta(days=7)
# Fifty whole accounts are slow to read, and a row needs only these.
_OF_USER = ("username", "is_active", "is_bot", "is_barred", "is_guest", "deleted_at")
_SHOWN = ("ladder", "section", *TOTALS, *(f"user__{name}" for name in _OF_USER))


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
    """Gives the player's all-time standing in each game that they have played rated."""
    standings = user.standings.filter(ladder__season=ALL_TIME).select_related("ladder")
    return {standing.ladder.game: standing for standing in standings}


class Ranking:
    """One section of a ladder, best first. Like a list, it has a length and slices."""

    def __init__(self, ladder: Ladder, section: Section = Section.RANKED) -> None:
        self.ladder, self.section = ladder, section
        stored = Rung.objects.filter(ladder__in=[ladder.pk], section=section)  # it may be unsaved
        rungs = stored.order_by("-score").values_list("score", "players")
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
        from_rung = _in_section(self.ladder, self.section).filter(score__lte=self._scores[rung])
        named = from_rung.select_related("user").only(*_SHOWN)
        standings = named[skip : skip + stop - start]
        rows = enumerate(standings, start + 1)
        return self._shown(Row(rank, standing) for rank, standing in rows)

    def row_of(self, user: User) -> Row | None:
        if not self._scores:
            return None
        own = _in_section(self.ladder, self.section).filter(user=user)
        return next(iter(self._ranked(_placed(own, self.ladder, self.section))), None)

    def search(self, text: str) -> list[Row]:
        """Gives the best players whose names hold `text`: a page of them at most."""
        if not self._scores:
            return []
        named = User.objects.filter(name_key__contains=name_key(text))
        found = (
            _in_section(self.ladder, self.section).filter(user__in=named).values("pk")[:PAGE_SIZE]
        )
        standings = Standing.objects.filter(pk__in=found).order_by(*RANK_ORDER)
        return self._ranked(_placed(standings, self.ladder, self.section))

    def _ranked(self, placed: Iterable[Any]) -> list[Row]:
        above = dict(zip(self._scores, self._above, strict=False))
        return self._shown(
            Row(above[each.score] + (each.ahead or 0) + 1, each)
            for each in placed
            if each.score in above  # not so if a match ended between the two reads
        )

    def _shown(self, rows: Iterable[Row]) -> list[Row]:
        """Leaves out those whom the worker is about to hide. A closed season keeps everyone."""
        now, shown = timezone.now(), []
        for row in rows:
            row.standing.ladder = self.ladder
            if (
                self.ladder.closed_at
                or section_for(row.standing, row.standing.user, now) == self.section
            ):
                shown.append(row)
        return shown


def _in_section(ladder: Ladder, section: Section) -> QuerySet[Standing]:
    return Standing.objects.filter(ladder=ladder, section=section).order_by(*RANK_ORDER)


def _placed(standings: QuerySet[Standing], ladder: Ladder, section: Section) -> QuerySet[Any]:
    """Annotates each standing with how many are `ahead` of it on its own rung."""
    matches = OuterRef("matches")
    ahead = _in_section(ladder, section).filter(
        Q(matches__gt=matches) | Q(matches=matches, user__lt=OuterRef("user")),
        score=OuterRef("score"),
    )
    counted = ahead.order_by().values("score").annotate(players=Count("*")).values("players")
    return standings.select_related("user").annotate(ahead=Subquery(counted))


def movements(game: str, user_ids: Sequence[int], now: datetime) -> dict[int, int]:
    """Gives the rating won or lost in the last week, for those of these players who played."""
    recent = RatingChange.objects.filter(user__in=user_ids, at__gt=now - WEEK, result__game=game)
    return dict(recent.values_list("user").annotate(moved=Sum(F("after") - F("before"))))
