"""The entrants of a tournament, the tables that they have sat at, and the points that follow."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from statistics import fmean

from games.rules.result import winners_by

WIN = 1000  # for a first place, and for a bye

Seats = tuple[int, ...]  # entrants, by seat


class Outcome(StrEnum):
    """How a table came to its places."""

    PLAYED = "played"
    ENDED = "ended"  # early: those who stayed are level
    WALKOVER = "walkover"  # at most one of its players was still in the tournament
    VOID = "void"  # its places still say who went on, but earn nothing


@dataclass(frozen=True)
class Table:
    """A table of one is a bye."""

    players: Seats
    over: bool = False
    places: tuple[int, ...] | None = None  # by seat; none while in play
    outcome: Outcome = Outcome.PLAYED

    @property
    def is_bye(self) -> bool:
        return len(self.players) == 1

    @property
    def points(self) -> list[float]:
        """Gives points by seat, in even steps from last place to first.

        Equal places share theirs.
        """
        if self.is_bye:
            return [WIN]
        if (places := self.places) is None or self.outcome == Outcome.VOID:
            return [0] * len(self.players)
        if self.outcome == Outcome.WALKOVER:
            return [WIN if place == 1 else 0 for place in places]
        beaten = (sum(p > own for p in places) + (places.count(own) - 1) / 2 for own in places)
        return [WIN * count / (len(places) - 1) for count in beaten]

    @property
    def winners(self) -> list[int]:
        """A draw has none, and neither has a bye."""
        if self.places is None or self.outcome in (Outcome.ENDED, Outcome.VOID):
            return []
        return [self.players[seat] for seat in winners_by(self.places)]


@dataclass(frozen=True)
class Standing:
    entrant: int
    points: float
    opposition: float  # the mean strength of those met at each table, summed over the tables
    wins: int  # first places


@dataclass(frozen=True, kw_only=True)
class Field:
    seeds: Sequence[int]  # every entrant, the best rated first
    seats: int  # at a usual table
    rounds: Sequence[Sequence[Table]] = ()
    length: int | None = None  # in rounds, if it is fixed
    away: Set[int] = frozenset()  # not to be paired
    removed: Set[int] = frozenset()  # those of the away who may not return
    left_in: Mapping[int, int] = field(default_factory=dict)  # the round, of the away
    apart: Set[tuple[int, int]] = frozenset()  # pairs who would rather not meet

    @property
    def tables(self) -> Iterator[Table]:
        return (table for tables in self.rounds for table in tables)

    @property
    def present(self) -> list[int]:
        return [each for each in self.seeds if each not in self.away]

    @property
    def fewest(self) -> int:
        """Gives the players of the smallest table that is worth a round."""
        return max(2, self.seats - 1)

    @cached_property
    def seed_numbers(self) -> dict[int, int]:
        return {entrant: number for number, entrant in enumerate(self.seeds)}

    @cached_property
    def meetings(self) -> defaultdict[int, Counter[int]]:
        """Says how often each entrant has sat with each other."""
        met = defaultdict[int, Counter[int]](Counter)
        for table in self.tables:
            for player in table.players:
                met[player].update(other for other in table.players if other != player)
        return met

    @property
    def odd_tables(self) -> Counter[int]:
        """Says how often each entrant has sat at a table of an unusual size."""
        unusual = (table for table in self.tables if len(table.players) != self.seats)
        return Counter(player for table in unusual for player in table.players)

    def with_round(self, tables: Sequence[Seats]) -> "Field":
        """Gives the field as it is once this round is paired."""
        paired = [Table(players, over=len(players) == 1) for players in tables]
        return replace(self, rounds=[*self.rounds, paired])

    def by_points(self) -> list[Standing]:
        """Ties go to the stronger opposition, then to more first places, then to the seed."""
        points, sat = defaultdict[int, float](float), Counter[int]()
        for table in self.tables:
            sat.update(table.players)
            for player, won in zip(table.players, table.points, strict=True):
                points[player] += won
        # A round that someone missed counts as a draw here, so that their opponents lose nothing.
        strength = {
            each: points[each] + WIN / 2 * (len(self.rounds) - sat[each]) for each in self.seeds
        }
        average = fmean(strength.values())
        opposition, wins = defaultdict[int, float](float), Counter[int]()
        for tables in self.rounds:
            round_is_over = all(table.over for table in tables)
            for table in tables:
                wins.update(table.winners)
                if table.is_bye:  # it waits for the tables, with which it is compared
                    opposition[table.players[0]] += average if round_is_over else 0
                elif table.over and table.outcome != Outcome.VOID:
                    for player in table.players:
                        met = (strength[other] for other in table.players if other != player)
                        opposition[player] += fmean(met)
        # Rounded before they are compared, since thirds add up differently in different orders.
        standings = (
            Standing(each, round(points[each], 2), round(opposition[each], 2), wins[each])
            for each in self.seeds
        )
        return sorted(standings, key=lambda each: (-each.points, -each.opposition, -each.wins))
