"""Reading who did best: on a board, on a day and in a month. Only an index is ever walked."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Generic, TypeVar

from django.db.models import QuerySet

from accounts.models import UNLISTED, User
from games.daily import duplicate
from games.daily.models import Attempt, Board, Day, Entrant, MonthlyStanding

PAGE_SIZE = 50

R = TypeVar("R", Entrant, MonthlyStanding)
Players = Iterable[User] | Iterable[int]  # accounts or their ids; a queryset becomes a subquery


@dataclass(frozen=True)
class Ranked(Generic[R]):
    rank: int
    row: R


class Standings(Generic[R]):
    """Rows, best first, where equal scores share a rank. It has a length and slices."""

    def __init__(self, rows: QuerySet[R], score: str, among: Players | None) -> None:
        self._rows: QuerySet[R] = rows if among is None else rows.filter(user__in=among)
        self._score = score
        self._scored: QuerySet[R] = self._rows.filter(**{f"{score}__gte": 0})

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, span: slice) -> list[Ranked[R]]:
        order = (f"-{self._score}", "pk")
        ids = list(self._scored.order_by(*order).values_list("pk", flat=True)[span])
        found = self._rows.model.objects.select_related("user").in_bulk(ids)
        ranks: dict[float, int] = {}
        ranked = []
        for index, row in enumerate((found[pk] for pk in ids if pk in found), span.start or 0):
            score = getattr(row, self._score)
            if score is not None:  # else struck a moment ago
                if score not in ranks:
                    ranks[score] = index + 1 if ranks or not index else self._rank(score)
                ranked.append(Ranked(ranks[score], row))
        return ranked

    def of(self, user_id: int | None) -> Ranked[R] | None:
        row = self._scored.filter(user__in=[user_id]).select_related("user").first()
        return Ranked(self._rank(getattr(row, self._score)), row) if row else None

    @cached_property
    def _length(self) -> int:
        return self._scored.count()

    def _rank(self, score: float) -> int:
        return 1 + self._rows.filter(**{f"{self._score}__gt": score}).count()


def of_day(day: Day, among: Players | None = None) -> Standings[Entrant]:
    """Ranks a day. With `among` it ranks only those players, on their usual percentages."""
    return Standings(Entrant.objects.filter(day=day), "percent", among)


def of_month(month: date, among: Players | None = None) -> Standings[MonthlyStanding]:
    """Like the other ladders, it leaves out programs and suspended or deleted accounts."""
    rows = MonthlyStanding.objects.filter(month=month.replace(day=1))
    return Standings(rows.exclude(user__in=User.objects.filter(UNLISTED)), "points", among)


class Results:
    """The ranked tries at a board, best first, each with its percentage."""

    def __init__(self, board: Board) -> None:
        self.board = board

    def __len__(self) -> int:
        return sum(self.board.tally)

    def __getitem__(self, span: slice) -> list[tuple[Attempt, float]]:
        placed = self.board.attempts.filter(ranked=True, place__gte=1).order_by("place", "pk")
        ids = list(placed.values_list("pk", flat=True)[span])
        found = Attempt.objects.select_related("entrant__user").in_bulk(ids)
        tries = [found[pk] for pk in ids]
        return [
            (each, duplicate.board_percent(self.board.tally, each.place or 0)) for each in tries
        ]
