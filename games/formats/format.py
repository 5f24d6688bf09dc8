"""What a format must provide."""

from abc import ABC, abstractmethod
from collections import Counter
from itertools import permutations
from typing import ClassVar

from games.formats.field import Field, Seats, Standing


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
        """About how many rounds it takes, if the organiser names no number."""

    @abstractmethod
    def is_complete(self, field: Field) -> bool:
        """Whether no round is left to pair."""

    @abstractmethod
    def _tables(self, field: Field) -> list[Seats]: ...

    def next_round(self, field: Field) -> list[Seats]:
        """Its tables, the byes last. At each, players take the seats that they have had least."""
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

    def contenders(self, field: Field) -> list[int]:
        """Those who may be paired again, whether or not they are away."""
        return list(field.seeds)

    def eliminated(self, field: Field) -> dict[int, int]:
        """The round in which each went out. Nobody goes out at a final table."""
        return {}

    def standings(self, field: Field) -> list[Standing]:
        """Best first. No two entrants share a rank."""
        return field.by_points()
