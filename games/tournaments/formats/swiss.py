"""Everyone plays every round, at a table of like scores."""

from collections import Counter
from collections.abc import Sequence
from math import ceil, log2

from games.rules.phrase import gettext_noop
from games.tournaments.formats.field import WIN, Field, Seats, Standing
from games.tournaments.formats.format import Format
from games.tournaments.formats.seating import CLASH, Seating, snake, table_sizes

KEPT_APART = 1000 * CLASH  # worse than any number of repeated meetings
ODD_TABLE = 6 * WIN  # for each that a player has sat at before: worth a gap of about a win
BYES_TRIED = 8


class Swiss(Format):
    name = "swiss"
    title = gettext_noop("Swiss")
    summary = gettext_noop("Everyone plays every round, against others with a like score.")
    tie_breaks = gettext_noop(
        "Ties go to whoever met opponents with more points, then to more first places, and then"
        " to the better seed."
    )
    takes_latecomers = True

    def usual_length(self, entrants: int, seats: int) -> int:
        return min(max(3, ceil(log2(entrants)) - (seats > 2)), max(3, entrants - 1))

    def is_complete(self, field: Field) -> bool:
        length = field.length or self.usual_length(len(field.seeds), field.seats)
        return len(field.rounds) >= length or len(field.present) < field.fewest

    def _tables(self, field: Field) -> list[Seats]:
        ranked = [each for each in field.by_points() if each.entrant not in field.away]
        if sum(table_sizes(len(ranked), field.seats)) == len(ranked):
            return _seated(field, ranked)[0]
        byes = Counter(table.players[0] for table in field.tables if table.is_bye)
        least = min(byes[each.entrant] for each in ranked)
        due = [each for each in reversed(ranked) if byes[each.entrant] == least]
        tried = []
        # The lowest of those who are due one, unless the rest could then not avoid a repeat.
        for resting in due[: BYES_TRIED if len(ranked) <= BYES_TRIED**2 else 1]:
            tables, clashes = _seated(field, [each for each in ranked if each != resting])
            tried.append((clashes, [*tables, (resting.entrant,)]))
            if not clashes:
                break
        return min(tried, key=lambda attempt: attempt[0])[1]


def _seated(field: Field, ranked: Sequence[Standing]) -> tuple[list[Seats], int]:
    players = [each.entrant for each in ranked]
    if not field.rounds:  # or the best would all meet at once
        dealt = snake(players, table_sizes(len(players), field.seats))
        players = [player for table in dealt for player in table]
    index = {player: number for number, player in enumerate(players)}
    points = [round(each.points) for each in ranked]
    cost = [[(own - other) ** 2 // WIN for other in points] for own in points]
    for player, row in zip(players, cost, strict=True):
        for other, times in field.meetings[player].items():
            if other in index:
                row[index[other]] += times * CLASH
    for one, other in field.apart:
        if one in index and other in index:
            cost[index[one]][index[other]] = cost[index[other]][index[one]] = KEPT_APART
    odd = field.odd_tables
    return Seating(players, field.seats, cost, [ODD_TABLE * odd[each] for each in players]).best()
