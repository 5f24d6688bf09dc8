"""Working every rating out again from the finished matches. Closed seasons stand as they are."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from math import isclose
from operator import attrgetter
from typing import Any, Generic, TypeVar

from django.db import models, transaction
from django.db.models import F
from django.utils import timezone

from games.ladders import listing
from games.ladders.models import (
    ALL_TIME,
    Ladder,
    RatingChange,
    Result,
    Rung,
    Standing,
    Vouch,
    lock_ladders,
)
from games.ladders.rating import Finisher, Standings, all_time_ladder, number_result
from games.matches.models import Match, Seat, Status
from games.rules import GAMES
from games.rules.game import Position
from games.rules.progress import Progress

HISTORY = ("seat", "place", "before", "after", "at", "withheld")
ROWS_PER_STATEMENT = 500
RESULTS_PER_STEP = 50

Row = TypeVar("Row", RatingChange, Standing)
Tick = Callable[[], object]  # called for each match counted


def rebuild(games: Iterable[str] = GAMES, tick: Tick = lambda: None) -> None:
    """Stores what the finished matches give, writing only the rows that differ.

    It counts beside the live ratings, and takes their lock only for a moment at a time.
    """
    for game in games:
        while not _rebuilt(game, tick):
            pass


def ask_for_rebuild(game: str) -> None:
    """Has the worker count a void or a vouch. Hold the ladders' lock."""
    Ladder.objects.filter(game=game, season=ALL_TIME).update(voids=F("voids") + 1)


def awaiting_rebuild() -> list[str]:
    """Gives the games in which a void or a vouch has not been counted yet."""
    return list(Ladder.objects.exclude(voids=F("voids_counted")).values_list("game", flat=True))


def differences() -> list[str]:
    """Lists every way in which the stored ratings differ from what the finished matches give."""
    games = [game for game in GAMES if game not in awaiting_rebuild()]
    # The lock holds up play, so it is taken only to rule out a match that ended meanwhile.
    if not any(any(_differences_in(game)) for game in games):
        return []
    with transaction.atomic():
        lock_ladders()
        return [line for game in games for line in _differences_in(game)]


def _rebuilt(game: str, tick: Tick) -> bool:
    """Rebuilds a game's ratings.

    Returns False if a void or a season's close made the count useless.
    """
    unnumbered = list(_unnumbered(game).values_list("pk", flat=True))
    with transaction.atomic():
        lock_ladders()
        all_time_ladder(game)
        for match in _unnumbered(game).filter(pk__in=unnumbered):
            number_result(match, _final_position(match))
        recount = _Recount(game, tick)
    for history in recount.go_on():
        if history.wrong or history.missing:
            with transaction.atomic():
                lock_ladders()
                if recount.is_outdated():
                    return False
                history.mend()
    with transaction.atomic():
        lock_ladders()
        if recount.is_outdated():
            return False
        for history in recount.go_on():  # the matches that have ended meanwhile
            history.mend()
        recount.standings().mend()
        _list_afresh(game)
        Ladder.objects.filter(game=game).update(voids_counted=F("voids"))
    return True


class _Comparison(Generic[Row]):
    """Stored rows beside the rows that there should be, matched by a key."""

    def __init__(
        self,
        stored: models.QuerySet[Row],
        right: Iterable[Row],
        unique: Sequence[str],
        fields: Sequence[str],
    ) -> None:
        self.model: type[Row] = stored.model
        self.unique, self.fields, key = unique, fields, attrgetter(*unique)
        self.unwanted: list[int] = []
        self.wrong: list[tuple[Row, str]] = []  # a stored row, and what is the matter with it
        unmatched = {key(row): row for row in right}
        for row in stored.iterator():
            if (should := unmatched.get(key(row))) is None:
                self.wrong.append((row, "no finished match accounts for it"))
                self.unwanted.append(row.pk)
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
        rows = self.model.objects
        for start in range(0, len(self.unwanted), ROWS_PER_STATEMENT):
            rows.filter(pk__in=self.unwanted[start : start + ROWS_PER_STATEMENT]).delete()
        rows.bulk_create(
            self.to_store,
            batch_size=ROWS_PER_STATEMENT,
            update_conflicts=True,
            unique_fields=self.unique,
            update_fields=self.fields,
        )


def _fault(stored: Mapping[str, Any], right: Mapping[str, Any], fields: Sequence[str]) -> str:
    def agree(a: Any, b: Any) -> bool:
        # Another machine's exp() may differ in the last digit.
        return isclose(a, b, abs_tol=1e-6) if isinstance(a, float) else bool(a == b)

    return ", ".join(
        f"{field} is {stored[field]} and should be {right[field]}"
        for field in fields
        if not agree(stored[field], right[field])
    )


class _Recount:
    """One game's results, counted in their order a few at a time."""

    def __init__(self, game: str, tick: Tick) -> None:
        self.game, self.tick, self.counted = game, tick, 0
        self.ladders = {ladder.season: ladder for ladder in Ladder.objects.filter(game=game)}
        all_time = self.ladders.get(ALL_TIME) or Ladder(game=game)
        self.right = Standings(all_time, Vouch.objects.filter(game=game))

    def is_outdated(self) -> bool:
        def premises(ladders: Iterable[Ladder]) -> set[object]:
            return {(each.pk, each.voids) for each in ladders if each.voids or each.closed_at}

        return premises(self.ladders.values()) != premises(Ladder.objects.filter(game=self.game))

    def go_on(self) -> Iterator[_Comparison[RatingChange]]:
        """Goes through the results that are left, and yields the history of each few."""
        results = Result.objects.filter(game=self.game).order_by("number")
        dated = results.annotate(at=F("match__ended_at"), quarter=F("season__season"))
        while some := list(dated.filter(number__gt=self.counted)[:RESULTS_PER_STEP]):
            ids, self.counted = [result.pk for result in some], some[-1].number
            finishers = defaultdict(list)
            seats = Seat.objects.filter(match__in=ids).order_by("number")
            for match_id, *finisher in seats.values_list("match", "user", "place"):
                finishers[match_id].append(Finisher._make(finisher))
            changes = []
            for result in some:
                if result.at and not result.voided_at:
                    quarter = self._of(result.quarter)
                    changes += self.right.enter(result, finishers[result.pk], result.at, quarter)
                    self.tick()
            stored = RatingChange.objects.filter(result__in=ids)
            yield _Comparison(stored, changes, ("result_id", "user_id"), HISTORY)

    def standings(self) -> _Comparison[Standing]:
        self.right.count_vouches()
        right = self.right.rows.values()
        return _Comparison(
            _open_standings(self.game), right, ("ladder_id", "user_id"), listing.TOTALS
        )

    def _of(self, season: str) -> Ladder:
        if season not in self.ladders:
            self.ladders[season] = Ladder.objects.get(game=self.game, season=season)
        return self.ladders[season]


def _differences_in(game: str) -> Iterator[str]:
    yield from (f"Match {match.pk} finished but was never rated" for match in _unnumbered(game))
    recount = _Recount(game, lambda: None)
    for history in recount.go_on():
        yield from history.lines()
    yield from recount.standings().lines()
    counted = Counter(
        {(rung.ladder_id, rung.section, rung.score): rung.players for rung in _open_rungs(game)}
    )
    if counted != listing.rungs_of(_open_standings(game).iterator()):
        yield f"The ranks on the {game} ladders do not follow from their standings"


def _list_afresh(game: str) -> None:
    now = timezone.now()
    standings = list(_open_standings(game).select_related("ladder", "user"))
    moved = []
    for standing in standings:
        if standing.section != (section := listing.section_for(standing, standing.user, now)):
            standing.section = section
            moved.append(standing)
    Standing.objects.bulk_update(moved, ["section"], batch_size=ROWS_PER_STATEMENT)
    _open_rungs(game).delete()
    listing.save_rungs(listing.rungs_of(standings))


def _unnumbered(game: str) -> models.QuerySet[Match]:
    finished = Match.objects.filter(game=game, rated=True, status=Status.FINISHED)
    return finished.filter(result=None).order_by("ended_at", "pk")


def _final_position(match: Match) -> Position:
    log = match.events.order_by("seq").values_list("data", flat=True)
    return Progress(match.rules.start(match.size, match.house_rules)).after_all(log).position


def _open_standings(game: str) -> models.QuerySet[Standing]:
    return Standing.objects.filter(ladder__game=game, ladder__closed_at=None)


def _open_rungs(game: str) -> models.QuerySet[Rung]:
    return Rung.objects.filter(ladder__game=game, ladder__closed_at=None)
