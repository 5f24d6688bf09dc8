"""The learned part of the hard bot: which plays look right, and how good a turn looks."""

import gzip
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from math import exp
from pathlib import Path
from random import Random
from typing import Self

from games.bots.network import Network
from games.bots.president.fast_rules import FastHand, Play
from games.bots.president.features import describe

WEIGHTS = Path(__file__).with_name("weights")


def softmax(scores: Sequence[float]) -> list[float]:
    best = max(scores)
    weights = [exp(score - best) for score in scores]
    total = sum(weights)
    return [weight / total for weight in weights]


@dataclass(frozen=True)
class TrainedPlayer:
    policy: Network  # a play's log-odds
    value: Network  # the result that the seat to play may expect, from -1 (last) to 1 (first)

    @classmethod
    def load(cls, folder: Path) -> Self:
        files = (folder / "policy.gz", folder / "value.gz")
        return cls(*(Network.from_bytes(gzip.decompress(file.read_bytes())) for file in files))

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        for name, network in (("policy.gz", self.policy), ("value.gz", self.value)):
            (folder / name).write_bytes(gzip.compress(network.to_bytes(), mtime=0))

    def scores(self, fast: FastHand, options: Sequence[Play]) -> list[float]:
        turn, described = describe(fast, options)
        hidden, output = self.policy.hidden, self.policy.output
        shared = hidden(turn)
        return [output(hidden(features, shared)) for features in described]

    def prospects(self, fast: FastHand) -> float:
        turn, _ = describe(fast, ())
        return self.value.output(self.value.hidden(turn))

    def play_out(self, fast: FastHand, seat: int, whim: Random | None = None) -> list[int]:
        """Gives the finishing order. Once the place of `seat` is settled, plain play will do.

        With `whim`, players vary among the plays that look good; without, they take the best.
        """
        plain, sizes = fast.plain, fast.sizes
        while fast.holders and sizes[seat]:
            play = fast.plain_play()
            if play[1] and not plain[fast.turn] and play[1] < sizes[fast.turn]:
                options = fast.plays()
                scores = self.scores(fast, options)
                if whim:
                    [play] = whim.choices(options, softmax(scores))
                else:
                    play = options[scores.index(max(scores))]
            fast.make(play)
        return fast.finish_plainly()


@cache
def trained() -> TrainedPlayer:
    return TrainedPlayer.load(WEIGHTS)
