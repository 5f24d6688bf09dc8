"""The better half of each table goes on, down to one final table."""

from collections.abc import Sequence

from games.formats.field import Field, Seats, Standing, Table
from games.formats.format import Format
from games.formats.seating import snake, table_sizes
from games.rules.phrase import gettext_noop


class Knockout(Format):
    name = "knockout"
    title = gettext_noop("Knockout")
    summary = gettext_noop("The better half of each table goes on, down to one final table.")
    tie_breaks = gettext_noop(
        "A level result goes to the better seed. At a table of three or five, the middle place"
        " goes on. Those who go out in the same round are ranked by points, and then by seed."
    )
    eliminates = True

    def usual_length(self, entrants: int, seats: int) -> int:
        sizes = _sizes(entrants, seats)
        if len(sizes) == 1:
            return 1
        return 1 + self.usual_length(sum(map(_better_half, sizes)), seats)

    def is_complete(self, field: Field) -> bool:
        left = set(self.contenders(field)) - field.away
        return len(left) < field.fewest

    def contenders(self, field: Field) -> list[int]:
        if not field.rounds:
            return list(field.seeds)
        if _is_final(field.rounds[-1]):
            return []
        through = _going_on(field.rounds[-1], _seed_numbers(field))
        return [each for each in field.seeds if each in through]

    def eliminated(self, field: Field) -> dict[int, int]:
        seed, out = _seed_numbers(field), dict[int, int]()
        for number, tables in enumerate(field.rounds, 1):
            if not _is_final(tables):
                seated = {player for table in tables for player in table.players}
                out |= dict.fromkeys(seated - _going_on(tables, seed), number)
        return out

    def _tables(self, field: Field) -> list[Seats]:
        players = [each for each in self.contenders(field) if each not in field.away]
        sizes = _sizes(len(players), field.seats)
        byes = sizes.count(1)
        return [*((each,) for each in players[:byes]), *snake(players[byes:], sizes[byes:])]

    def standings(self, field: Field) -> list[Standing]:
        seed = _seed_numbers(field)
        reached = dict.fromkeys(field.seeds, 0)
        for number, tables in enumerate(field.rounds, 1):
            reached.update({player: 2 * number for table in tables for player in table.players})
            if not _is_final(tables):
                reached.update(dict.fromkeys(_going_on(tables, seed), 2 * number + 1))
            elif tables[0].over:
                worst_first = reversed(_in_order(tables[0], seed))
                reached.update({player: at for at, player in enumerate(worst_first, 2 * number)})
        return sorted(
            field.by_points(),
            key=lambda each: (-reached[each.entrant], -each.points, seed[each.entrant]),
        )


def _sizes(players: int, seats: int) -> list[int]:
    """Pairs take all their byes at once, first, so that every later round is full."""
    byes = (1 << (players - 1).bit_length()) - players if seats == 2 else 0
    return [1] * byes + table_sizes(players - byes, seats)


def _better_half(players: int) -> int:
    return (players + 1) // 2


def _is_final(tables: Sequence[Table]) -> bool:
    return len(tables) == 1


def _seed_numbers(field: Field) -> dict[int, int]:
    return {entrant: number for number, entrant in enumerate(field.seeds)}


def _in_order(table: Table, seed: dict[int, int]) -> list[int]:
    points = dict(zip(table.players, table.points, strict=True))
    return sorted(table.players, key=lambda player: (-points[player], seed[player]))


def _going_on(tables: Sequence[Table], seed: dict[int, int]) -> set[int]:
    """With everyone whose table is still in play."""
    return {
        player
        for table in tables
        for player in _in_order(table, seed)[
            : _better_half(len(table.players)) if table.over else None
        ]
    }
