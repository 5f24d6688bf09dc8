"""The better half of each table goes on, down to one final table."""

from collections.abc import Sequence

from games.rules.phrase import gettext_noop
from games.tournaments.formats.field import Field, Outcome, Seats, Standing, Table
from games.tournaments.formats.format import Format
from games.tournaments.formats.seating import snake, table_sizes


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
        """Two who are left play a final, and one takes it by walkover."""
        return not set(self.contenders(field)) - field.away

    def contenders(self, field: Field) -> list[int]:
        if not field.rounds:
            return list(field.seeds)
        if _is_final(field.rounds[-1]):
            return []
        through = _going_on(field.rounds[-1], field)
        return [each for each in field.seeds if each in through]

    def eliminated(self, field: Field) -> dict[int, int]:
        out = dict[int, int]()
        for number, tables in enumerate(field.rounds, 1):
            for table in tables:  # which is the last word, whatever became of an earlier result
                for player in table.players:
                    out.pop(player, None)
            if not _is_final(tables):
                seated = {player for table in tables for player in table.players}
                out |= dict.fromkeys(seated - _going_on(tables, field), number)
        return out

    def _tables(self, field: Field) -> list[Seats]:
        players = [each for each in self.contenders(field) if each not in field.away]
        sizes = _sizes(len(players), field.seats)
        byes = sizes.count(1)
        return [*((each,) for each in players[:byes]), *snake(players[byes:], sizes[byes:])]

    def standings(self, field: Field) -> list[Standing]:
        """Ranks by the last round in which each sat. There, whoever left follows all who stayed."""
        reached = dict.fromkeys(field.seeds, 0)
        for number, tables in enumerate(field.rounds, 1):
            reached.update({player: number for table in tables for player in table.players})
        beyond = len(field.rounds) + 1
        reached.update(dict.fromkeys(set(self.contenders(field)) - field.away, beyond))
        if (final := _final(field)) and final.over:
            worst_first = reversed(_in_order(final, field))
            reached.update({player: at for at, player in enumerate(worst_first, beyond)})
        return sorted(
            field.by_points(),
            key=lambda each: (
                each.entrant in field.removed,
                -reached[each.entrant],
                each.entrant in field.away,
                -each.points,
                field.seed_numbers[each.entrant],
            ),
        )

    def _is_decided(self, field: Field) -> bool:
        """A knockout with no champion has no runner-up either."""
        if (final := _final(field)) is None or final.outcome == Outcome.VOID:
            return False
        champions = {*final.winners, *(set(final.players) - field.away)} - field.removed
        return bool(champions) and super()._is_decided(field)


def _sizes(players: int, seats: int) -> list[int]:
    """Pairs take all their byes at once, first, so that every later round is full."""
    if players <= seats:
        return [players]
    byes = (1 << (players - 1).bit_length()) - players if seats == 2 else 0
    return [1] * byes + table_sizes(players - byes, seats)


def _better_half(players: int) -> int:
    return (players + 1) // 2


def _is_final(tables: Sequence[Table]) -> bool:
    return len(tables) == 1


def _final(field: Field) -> Table | None:
    return field.rounds[-1][0] if field.rounds and _is_final(field.rounds[-1]) else None


def _in_order(table: Table, field: Field) -> list[int]:
    """Of those who are level, whoever is still there comes first, and then the better seed."""
    place = dict(zip(table.players, table.places or (), strict=False))
    return sorted(
        table.players,
        key=lambda each: (place.get(each, 0), each in field.away, field.seed_numbers[each]),
    )


def _going_on(tables: Sequence[Table], field: Field) -> set[int]:
    """Gives the better half of each table, with everyone whose table is still in play."""
    return {
        player
        for table in tables
        for player in _in_order(table, field)[
            : _better_half(len(table.players)) if table.over else None
        ]
    }
