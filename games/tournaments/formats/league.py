"""Everyone meets everyone, as evenly as the tables allow."""

from dataclasses import replace
from math import ceil

from games.rules.phrase import gettext_noop
from games.tournaments.formats.field import Field, Outcome, Seats, Standing, Table
from games.tournaments.formats.format import Format
from games.tournaments.formats.seating import CLASH, Seating
from games.tournaments.formats.swiss import Swiss

REPEATS = 1.4  # larger tables cannot avoid some, and need about this many times the least rounds


class League(Format):
    name = "league"
    title = gettext_noop("League")
    summary = gettext_noop("Everyone meets everyone, as evenly as the tables allow.")
    tie_breaks = Swiss.tie_breaks
    overlap = 3

    def usual_length(self, entrants: int, seats: int) -> int:
        if seats == 2:
            return entrants - 1 + entrants % 2
        return 1 if entrants <= seats + 1 else ceil(REPEATS * (entrants - 1) / (seats - 1))

    def is_complete(self, field: Field) -> bool:
        present = set(field.present)
        if len(present) < field.fewest:
            return True
        if field.length or field.seats == 2:
            return len(field.rounds) >= (field.length or self.usual_length(len(field.seeds), 2))
        return all(present - field.meetings[each].keys() == {each} for each in present)

    def _tables(self, field: Field) -> list[Seats]:
        if field.seats > 2:
            return _least_met(field)
        pairs = _circle(field, len(field.rounds))
        tables = (tuple(each for each in pair if each not in field.away) for pair in pairs)
        return [table for table in tables if table]

    def _by_points(self, field: Field) -> list[Standing]:
        """A bye in place of a match counts as a win over the player who was not there."""
        if field.seats > 2:
            return field.by_points()
        rounds = []
        for number, tables in enumerate(field.rounds):
            due = {pair[0]: pair for pair in _circle(field, number) if len(pair) == 2}
            due |= {pair[1]: pair[::-1] for pair in due.values()}
            rounds.append(
                [
                    Table(due[table.players[0]], True, (1, 2), Outcome.WALKOVER)
                    if table.is_bye and table.players[0] in due
                    else table
                    for table in tables
                ]
            )
        return replace(field, rounds=rounds).by_points()


def _circle(field: Field, rounds_before: int) -> list[Seats]:
    """One stays put and the rest move round. In an odd field, one faces nobody."""
    evened: list[int | None] = [*field.seeds, *[None] * (len(field.seeds) % 2)]
    fixed, *ring = evened
    turn = rounds_before % len(ring)
    order = [fixed, *ring[turn:], *ring[:turn]]
    pairs = zip(order[: len(order) // 2], reversed(order), strict=False)
    return [tuple(each for each in pair if each is not None) for pair in pairs]


def _least_met(field: Field) -> list[Seats]:
    """Those who have met least sit together, beginning with whoever has most left to meet."""
    present, met = set(field.present), field.meetings
    players = sorted(field.present, key=lambda each: len(present & met[each].keys()))
    rows = (met[player] for player in players)
    cost = [[CLASH * row.get(other, 0) for other in players] for row in rows]
    odd = field.odd_tables
    return Seating(players, field.seats, cost, [odd[each] for each in players]).best()[0]
