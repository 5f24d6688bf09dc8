"""A neural network of one hidden layer that is quick in pure Python.

Its input is a list of the features that hold. Each feature owns a row of weights, one for each
hidden unit, and a row is kept as a single large integer with a 30-bit lane for each unit. So one
integer addition adds a whole row, and a few bit operations do the rest for all units at once.
The output is the sum of the even units less the sum of the odd ones: with rectified units, fixed
output weights cost nothing, because a unit's own weights can take any scale.
"""

import struct
from collections.abc import Iterable, Sequence
from random import Random
from typing import Self

_BITS = 30  # one digit of a CPython integer, which makes `% _LANE` a single cheap pass
_LANE = (1 << _BITS) - 1
_HALF = 1 << (_BITS - 1)  # added to each lane, so that its top bit says "not negative"
_HEADER = struct.Struct("<3H")
STORED_BITS = 9  # binary places of a weight that a file keeps


def _packed(lanes: Iterable[int]) -> int:
    return sum(lane << (_BITS * index) for index, lane in enumerate(lanes))


class Network:
    def __init__(self, weights: Sequence[Sequence[int]], places: int) -> None:
        """`weights` are fixed-point numbers with `places` binary places, by feature and unit."""
        self.units, self.places = len(weights[0]), places
        self.one = 1 << places
        self.rows = [_packed(row) for row in weights]
        self._halves = _packed([_HALF] * self.units)
        self._odd = _packed([0, _LANE] * (self.units // 2))

    @classmethod
    def untrained(cls, features: int, units: int, places: int, spread: float, seed: int) -> Self:
        random, scale = Random(seed), spread * (1 << places)
        rows = [[round(random.gauss(0, scale)) for _ in range(units)] for _ in range(features)]
        return cls(rows, places)

    def hidden(self, features: Iterable[int], start: int | None = None) -> int:
        """Gives the hidden units' inputs, perhaps on top of an earlier result."""
        return sum(map(self.rows.__getitem__, features), start or self._halves)

    def output(self, hidden: int) -> float:
        active = hidden & self._halves
        rectified = hidden & (active - (active >> (_BITS - 1)))
        # Modulo _LANE, a number is the sum of its lanes, and inverting a lane negates it.
        total = (rectified ^ self._odd) % _LANE
        return (total - _LANE if total >= _HALF else total) / self.one

    def step(self, hidden: int, size: float) -> int:
        """Gives what to add to a row to move each weight by `size` towards a higher output."""
        active = (hidden & self._halves) >> (_BITS - 1)
        odd = active & self._odd
        return (active - odd - odd) * round(size * self.one)

    def learn(self, features: Iterable[int], step: int) -> None:
        rows = self.rows
        for feature in features:
            rows[feature] += step

    def stored_weights(self) -> list[list[int]]:
        """Gives the weights by feature and unit, with `STORED_BITS` binary places."""
        grain, shifts = 1 << (self.places - STORED_BITS), range(0, _BITS * self.units, _BITS)
        return [
            [round(((lanes >> shift & _LANE) - _HALF) / grain) for shift in shifts]
            for lanes in (row + self._halves for row in self.rows)
        ]

    def to_bytes(self) -> bytes:
        weights = [weight for row in self.stored_weights() for weight in row]
        header = _HEADER.pack(len(self.rows), self.units, self.places)
        return header + struct.pack(f"<{len(weights)}h", *weights)

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        _, units, places = _HEADER.unpack_from(data)
        rows = struct.iter_unpack(f"<{units}h", data[_HEADER.size :])
        return cls([[weight << (places - STORED_BITS) for weight in row] for row in rows], places)
