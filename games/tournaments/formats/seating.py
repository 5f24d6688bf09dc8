"""Splitting players into tables, so that those who should not meet do not."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from games.tournaments.formats.field import Seats

CLASH = 10**9  # a pair's cost from here up outweighs any sum of lesser ones
SWAP_REACH = 8  # tables
SWAP_PASSES = 6
SEARCHED_UP_TO = 48  # players; among more, swaps find room enough
SEARCH_STEPS = 20_000

Tables = list[list[int]]  # of indices into the players


def table_sizes(players: int, seats: int) -> list[int]:
    """Gives usual tables, then the few that are a seat larger or smaller.

    Pairs may leave one out.
    """
    tables, spare = divmod(players, seats)
    if seats == 2 or spare == 0:
        return [seats] * tables
    if spare == 1:
        return [seats] * (tables - 1) + [seats + 1]
    short = seats - spare
    return [seats] * (tables + 1 - short) + [seats - 1] * short


def snake(players: Sequence[int], sizes: Sequence[int]) -> list[Seats]:
    """Deals the players out and back, so that the best are apart and the tables equally strong."""
    tables: Tables = [[] for _ in sizes]
    waiting = iter(players)
    for lap in range(max(sizes, default=0)):
        for number in range(len(sizes))[:: -1 if lap % 2 else 1]:
            if lap < sizes[number]:
                tables[number].append(next(waiting))
    return [tuple(table) for table in tables]


@dataclass
class Seating:
    """Fills tables from the top, improves them by swaps, and in a small field searches further."""

    players: Sequence[int]  # in order of preference
    seats: int
    cost: Sequence[Sequence[int]]  # of each two sitting together, by their indices
    odd_cost: Sequence[int]  # of each sitting at a table of an unusual size

    def best(self) -> tuple[list[Seats], int]:
        """Gives the tables, and how many clashes they could not avoid."""
        tables = self._swapped(self._filled())
        if self._clashes(tables) and len(self.players) <= SEARCHED_UP_TO:
            tables = self._swapped(self._searched(tables))
        named = [tuple(self.players[each] for each in sorted(table)) for table in tables]
        return named, self._clashes(tables)

    def _clashes(self, tables: Tables) -> int:
        return sum(self.cost[a][b] // CLASH for table in tables for a, b in combinations(table, 2))

    def _filled(self) -> Tables:
        free, tables = list(range(len(self.players))), []
        for size in table_sizes(len(free), self.seats):
            table = [free.pop(0)]
            joining = self.cost[table[0]]
            while len(table) < size:
                table.append(min(free, key=joining.__getitem__))
                free.remove(table[-1])
                joining = [a + b for a, b in zip(joining, self.cost[table[-1]], strict=True)]
            tables.append(table)
        return tables

    def _swapped(self, tables: Tables) -> Tables:
        near = [
            (one, other)
            for number, one in enumerate(tables)
            for other in tables[number + 1 : number + 1 + SWAP_REACH]
        ]
        for _ in range(SWAP_PASSES):
            if not sum(self._swap(one, other) for one, other in near):
                break
        return tables

    def _swap(self, one: list[int], other: list[int]) -> bool:
        """Makes the best exchange of two players between these tables, if any is a gain."""
        odder = (len(one) != self.seats) - (len(other) != self.seats)

        def gain_of_crossing(player: int) -> int:
            """Gives the gain of a move from `one` to `other`.

            A player costs nothing beside themselves.
            """
            row = self.cost[player].__getitem__
            return sum(map(row, one)) - sum(map(row, other)) + odder * self.odd_cost[player]

        gains = {player: gain_of_crossing(player) for player in one + other}
        gain, a, b = max(
            (gains[a] - gains[b] + 2 * self.cost[a][b], a, b) for a in one for b in other
        )
        if gain > 0:
            one[one.index(a)], other[other.index(b)] = b, a
        return gain > 0

    def _searched(self, best: Tables) -> Tables:
        """Searches by branch and bound for a seating with fewer clashes.

        It gives up after so many steps.
        """
        fewest, steps = self._clashes(best), SEARCH_STEPS

        def grown(
            table: list[int], size: int, free: list[int], clashes: int
        ) -> Iterator[tuple[list[int], int]]:
            nonlocal steps
            if len(table) == size:
                yield table, clashes
                return
            for number, player in enumerate(free):
                steps -= 1
                more = clashes + sum(self.cost[player][each] // CLASH for each in table)
                if more < fewest and steps > 0:
                    yield from grown([*table, player], size, free[number + 1 :], more)

        def search(tables: Tables, free: list[int], sizes: list[int], clashes: int) -> None:
            nonlocal best, fewest
            if not free:
                best, fewest = tables, clashes
            for size in dict.fromkeys(sizes):
                others = sizes.copy()
                others.remove(size)
                for table, more in grown(free[:1], size, free[1:], clashes):
                    rest = [each for each in free if each not in table]
                    search([*tables, table], rest, others, more)

        search([], list(range(len(self.players))), [len(table) for table in best], 0)
        return best
