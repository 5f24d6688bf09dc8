"""The provable shuffle. `docs/programmers/shuffle.md` describes it for authors of checkers."""

import hashlib
import hmac
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self, TypeVar

from games.rules.events import Card

T = TypeVar("T")

SECRET_BYTES = 32
AS_HEX = "[0-9a-fA-F]{64}"  # the pattern of a secret, a seed or a commitment


def commitment(secret: bytes) -> str:
    return hashlib.sha256(secret).hexdigest()


@dataclass(frozen=True)
class Shuffle:
    key: bytes

    @classmethod
    def of(cls, secret: bytes, seeds: Iterable[bytes]) -> Self:
        return cls(hashlib.sha256(secret + b"".join(seeds)).digest())

    def seated(self, joiners: Sequence[T]) -> list[T]:
        """Puts the players, who come in joining order, in seat order."""
        return self._shuffled(joiners, "seats")

    def shuffled_pack(self, number: int, pack: Iterable[Card]) -> list[Card]:
        return self._shuffled(sorted(pack), str(number))

    def deal(self, number: int, pack: Iterable[Card], seats: int) -> list[list[Card]]:
        """Deals the whole pack for deal `number`, counted from 1, as one list a seat."""
        cards = self.shuffled_pack(number, pack)
        first = (number - 1) % seats
        return [cards[(seat - first) % seats :: seats] for seat in range(seats)]

    def _shuffled(self, items: Sequence[T], label: str) -> list[T]:
        def weight(index: int) -> bytes:
            return hmac.digest(self.key, f"{label}:{index}".encode("ascii"), "sha256")

        return [items[index] for index in sorted(range(len(items)), key=weight)]
