"""What a format must provide."""

from abc import ABC, abstractmethod
from collections import Counter
from dataclasses import dataclass, replace
from itertools import permutations, takewhile
from typing import ClassVar

from games.tournaments.formats.field import Field, Outcome, Seats, Standing

TROPHIES = 3


@dataclass(frozen=True)
class Outlook:
    """All that follows from a field as it stands."""

    standings: list[Standing]
    trophies: set[int]  # if it ends like this
    is_over: bool  # no table is in play, and no round is left
    is_last_round: bool  # whoever may yet return
    has_room: bool  # for the next round


class Format(ABC):
    name: ClassVar[str]
    title: ClassVar[str]
    summary: ClassVar[str]
    tie_breaks: ClassVar[str]
    takes_latecomers: ClassVar[bool] = False
    eliminates: ClassVar[bool] = False  # so its length follows from its entrants
    overlap: ClassVar[int] = 1  # the rounds that may be in play at once, by correspondence

    @abstractmethod
    def usual_length(self, entrants: int, seats: int) -> int:
        """Gives about how many rounds it takes, if the organiser names no number."""

    @abstractmethod
    def is_complete(self, field: Field) -> bool:
        """Says whether no round is left to pair."""

    @abstractmethod
    def _tables(self, field: Field) -> list[Seats]: ...

    def next_round(self, field: Field) -> list[Seats]:
        """Pairs the next round, the byes last.

        At each table, players take the seats that they have had least.
        """
        sat = Counter(
            (player, seat)
            for table in field.tables
            if not table.is_bye
            for seat, player in enumerate(table.players)
        )

        def repeats(order: Seats) -> int:
            return sum(sat[player, seat] for seat, player in enumerate(order))

        tables = [min(permutations(table), key=repeats) for table in self._tables(field)]
        return sorted(tables, key=lambda table: len(table) == 1)

    def outlook(self, field: Field, overlap: int) -> Outlook:
        """Says what can follow.

        Where rounds overlap, the tables in play are counted, so none holds up the rest.
        """
        playing = sum(not table.over for table in field.tables)
        is_complete = self.is_complete(field)
        room = (overlap - 1) * len(field.rounds[-1]) if field.rounds else 0
        return Outlook(
            standings=self.standings(field),
            trophies=set() if playing else self.trophies(field),
            is_over=is_complete and not playing,
            is_last_round=self.is_last_round(field),
            has_room=playing <= room and not is_complete,
        )

    def is_last_round(self, field: Field) -> bool:
        """Says whether no round is left to pair, whoever may yet return."""
        return self.is_complete(replace(field, away=field.removed))

    def contenders(self, field: Field) -> list[int]:
        """Gives those who may be paired again, whether or not they are away."""
        return list(field.seeds)

    def eliminated(self, field: Field) -> dict[int, int]:
        """Gives the round in which each went out. Nobody goes out at a final table."""
        return {}

    def dropouts(self, field: Field) -> set[int]:
        """Gives those who are gone before the end.

        To leave a table of the last round is only to lose.
        """
        last = {each for each, number in field.left_in.items() if number == len(field.rounds)}
        last -= field.removed
        ran_its_course = self.is_complete(replace(field, away=field.away - last))
        return {*field.removed, *(field.away - last if ran_its_course else field.away)}

    def standings(self, field: Field) -> list[Standing]:
        """Ranks the field with no shared rank.

        Dropouts follow all who stayed, and the removed follow them.
        """
        dropouts = self.dropouts(field)
        return sorted(
            self._by_points(field),
            key=lambda each: (
                each.entrant in field.removed,
                each.entrant in dropouts,
                -each.points,
                each.entrant in field.away,
            ),
        )

    def trophies(self, field: Field) -> set[int]:
        """Gives those who take one if the tournament ends like this."""
        if not self._is_decided(field):
            return set()
        earned = {player for table in field.tables for player in table.players}
        earned -= self.dropouts(field)
        best = (each.entrant for each in self.standings(field)[:TROPHIES])
        return set(takewhile(earned.__contains__, best))

    def _by_points(self, field: Field) -> list[Standing]:
        return field.by_points()

    def _is_decided(self, field: Field) -> bool:
        """Says whether anything but the seeds ranks the field."""
        won = (table.winners and table.outcome == Outcome.PLAYED for table in field.tables)
        return any(won)
