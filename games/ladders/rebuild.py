"""Working every rating out again from the finished matches. Closed seasons stand as they are."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from math import isclose
from operator import itemgetter
from typing import Any, Generic, TypeVar

from django.db import models, transaction
from django.utils import timezone

from games.ladders import listing
from games.ladders.book import Book, Finisher
from games.ladders.locks import lock_ladders
from games.ladders.rate import all_time_ladder, number_result
from games.models.match import Match, Seat, Status
from games.models.rating import ALL_TIME, Ladder, RatingChange, Rung, Standing
from games.rules import GAMES

HISTORY = ("seat", "place", "before", "after", "at")
ROWS_PER_STATEMENT = 500

Row = TypeVar("Row", RatingChange, Standing)
Tick = Callable[[], object]  # called for each match counted


def rebuild(games: Iterable[str] = GAMES, tick: Tick = lambda: None) -> None:
    """Stores what the finished matches give, writing only the rows that differ."""
    for game in games:
        with transaction.atomic():
            lock_ladders()
            all_time_ladder(game)
            for match in _unnumbered(game):
                number_result(match)
            history, standings = _recount(game, tick)
            history.mend()
            standings.mend()
            _shelve_afresh(game)


def differences() -> list[str]:
    """Every way in which the stored ratings differ from what the finished matches give."""
    # The lock holds up play, so it is taken only to rule out a match that ended meanwhile.
    if not any(any(_differences_in(game)) for game in GAMES):
        return []
    with transaction.atomic():
        lock_ladders()
        return [line for game in GAMES for line in _differences_in(game)]


class _Comparison(Generic[Row]):
    """Stored rows beside the rows that there should be, matched by a key."""

    def __init__(
        self,
        stored: models.QuerySet[Row],
        right: Iterable[Row],
        key: Callable[[Row], object],
        fields: Sequence[str],
    ) -> None:
        self.model: type[Row] = stored.model
        self.wrong: list[tuple[Row, str]] = []  # a stored row, and what is the matter with it
        unmatched = {key(row): row for row in right}
        for row in stored.iterator():
            if (should := unmatched.get(key(row))) is None:
                self.wrong.append((row, "no finished match accounts for it"))
            elif fault := _fault(vars(row), vars(should), fields):
                self.wrong.append((row, fault))
            else:
                del unmatched[key(row)]
        self.to_store: list[Row] = list(unmatched.values())
        replaced = {key(row) for row, _ in self.wrong}
        self.missing: list[Row] = [row for row in self.to_store if key(row) not in replaced]

    def lines(self) -> Iterator[str]:
        yield from (f"Rating of {row}: {fault}" for row, fault in self.wrong)
        yield from (f"Rating of {row}: it is missing" for row in self.missing)

    def mend(self) -> None:
        ids = [row.pk for row, _ in self.wrong]
        for start in range(0, len(ids), ROWS_PER_STATEMENT):
            self.model.objects.filter(pk__in=ids[start : start + ROWS_PER_STATEMENT]).delete()
        self.model.objects.bulk_create(self.to_store, batch_size=ROWS_PER_STATEMENT)


def _fault(stored: Mapping[str, Any], right: Mapping[str, Any], fields: Sequence[str]) -> str:
    def agree(a: Any, b: Any) -> bool:
        # Another machine's exp() may differ in the last digit.
        return isclose(a, b) if isinstance(a, float) else bool(a == b)

    return ", ".join(
        f"{field} is {stored[field]} and should be {right[field]}"
        for field in fields
        if not agree(stored[field], right[field])
    )


def _recount(game: str, tick: Tick) -> tuple[_Comparison[RatingChange], _Comparison[Standing]]:
    ladders = {ladder.season: ladder for ladder in Ladder.objects.filter(game=game)}
    book = Book(ladders.get(ALL_TIME) or Ladder(game=game))
    seats = (
        Seat.objects.filter(match__result__game=game, match__result__voided_at=None)
        .order_by("match__result__number", "number")
        .values_list("match", "match__ended_at", "match__result__season__season", "user", "place")
    )
    changes = []
    for (match_id, at, season), rows in groupby(seats.iterator(), itemgetter(0, 1, 2)):
        quarter = ladders.get(season) or Ladder.objects.get(game=game, season=season)
        finishers = [Finisher._make(row[3:]) for row in rows]
        changes += book.enter(match_id, finishers, at, quarter)
        tick()
    history = RatingChange.objects.filter(result__game=game)
    return (
        _Comparison(history, changes, lambda row: (row.result_id, row.user_id), HISTORY),
        _Comparison(
            _open_standings(game),
            book.standings.values(),
            lambda row: (row.ladder_id, row.user_id),
            listing.TOTALS,
        ),
    )


def _differences_in(game: str) -> Iterator[str]:
    yield from (f"Match {match.pk} finished but was never rated" for match in _unnumbered(game))
    for comparison in _recount(game, lambda: None):
        yield from comparison.lines()
    counted = Counter(
        {(rung.ladder_id, rung.shelf, rung.score): rung.players for rung in _open_rungs(game)}
    )
    if counted != listing.rungs_of(_open_standings(game).iterator()):
        yield f"The ranks on the {game} ladders do not follow from their standings"


def _shelve_afresh(game: str) -> None:
    now = timezone.now()
    standings = list(_open_standings(game).select_related("ladder", "user"))
    moved = []
    for standing in standings:
        if standing.shelf != (shelf := listing.shelf_for(standing, standing.user, now)):
            standing.shelf = shelf
            moved.append(standing)
    Standing.objects.bulk_update(moved, ["shelf"], batch_size=ROWS_PER_STATEMENT)
    _open_rungs(game).delete()
    listing.save_rungs(listing.rungs_of(standings))


def _unnumbered(game: str) -> models.QuerySet[Match]:
    finished = Match.objects.filter(game=game, rated=True, status=Status.FINISHED)
    return finished.filter(result=None).order_by("ended_at", "pk")


def _open_standings(game: str) -> models.QuerySet[Standing]:
    return Standing.objects.filter(ladder__game=game, ladder__closed_at=None)


def _open_rungs(game: str) -> models.QuerySet[Rung]:
    return Rung.objects.filter(ladder__game=game, ladder__closed_at=None)
