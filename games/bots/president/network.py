"""The hard bot's network. It runs on NumPy's arrays in play, and on PyTorch's in training."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from games.bots.president.features import Description, describe, seats_in_order
from games.bots.president.hands import LEVELS, MOST_SEATS, PLAYS, Array, Hands

WEIGHTS = Path(__file__).with_name("weights.npz")
OUTPUTS = len(PLAYS) + 2 + (MOST_SEATS - 1) * len(LEVELS)  # any more are for the plays' layers


class Opinion(NamedTuple):
    """What the network makes of each hand, for the seat to play."""

    liking: Any  # the log-odds of each play
    chance: Any  # of winning the match
    points: Any  # to be expected from this hand, before any multiplier
    whereabouts: Any  # by rival, in `seats_in_order`, and level: the log-odds of holding one


def through(weights: Sequence[Any], inputs: Any) -> tuple[Any, Any]:
    """Gives the outputs of some layers, and the last hidden one. Missing inputs count as zeros.

    The weights are a matrix and a bias for each layer.
    """
    first, *middle, last = zip(weights[::2], weights[1::2], strict=True)
    hidden = _relu(inputs @ first[0][: inputs.shape[1]] + first[1])
    for matrix, bias in middle:
        hidden = hidden + _relu(hidden @ matrix + bias)
    return hidden @ last[0] + last[1], hidden


def forward(weights: Sequence[Any], told: Description) -> tuple[Opinion, Any]:
    """Gives the opinion, and the last of the layers that read the table.

    Two small layers then weigh each legal play. All ranks share them, so a lesson about one
    serves for the rest.
    """
    *of_table, first, second, bias, last = weights
    outputs, hidden = through(of_table, told.table)
    rows, plays = np.asarray(told.legal).nonzero()
    weighed = _relu(told.plays @ first + outputs[:, OUTPUTS:][rows])
    end = len(PLAYS)
    liking = outputs[:, :end] * 1  # a copy, in either library
    liking[rows, plays] += _relu(weighed @ second + bias) @ last
    whereabouts = outputs[:, end + 2 : OUTPUTS].reshape(-1, MOST_SEATS - 1, len(LEVELS))
    return Opinion(liking, outputs[:, end], outputs[:, end + 1], whereabouts), hidden


def _relu(sums: Any) -> Any:
    return np.maximum(sums, 0, out=sums) if isinstance(sums, np.ndarray) else sums.relu_()


def save(weights: Sequence[Array], file: Path) -> None:
    np.savez_compressed(file, *(each.astype(np.float16) for each in weights))


@cache
def load(file: Path) -> list[Array]:
    threadpool_limits(1, "blas")  # for work this small, more threads only burn processor time
    with np.load(file) as stored:
        return [each.astype(np.float32) for each in stored.values()]


def opinion_of(hands: Hands) -> Opinion:
    """Asks the shipped network. It likes no illegal play."""
    told = describe(hands, seats_in_order(hands))
    opinion, _ = forward(load(WEIGHTS), told)
    return opinion._replace(liking=np.where(told.legal, opinion.liking, -np.inf))


def softmax(odds: Array) -> Array:
    weights = np.exp(odds - odds.max(1, keepdims=True))
    chances: Array = weights / weights.sum(1, keepdims=True)
    return chances
