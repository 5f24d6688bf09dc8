"""Trains the network from nothing by self-play, with PPO and a critic that sees every hand.

This is the only module that needs PyTorch.
"""

from itertools import pairwise
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from games.bots.president import network
from games.bots.president.features import (
    Description,
    above,
    describe,
    seats_in_order,
    strengths,
    threats_in,
)
from games.bots.president.hands import MOST_SEATS, Array, plain_plays
from games.bots.president.network import OUTPUTS, Opinion, forward, through
from games.bots.president.self_play import Tables

WIDTH, PLAY_WIDTH = 256, 64
HANDS_A_TABLE, FEWEST_TABLES, MOST_TABLES = 1000, 64, 1024  # more tables give steadier steps
# A round is long because the turns at its end are judged off the seat's turn, and so less well.
STEPS, STEPS_A_BATCH = 96, 6
RATE, CLIP, TRACE = 1.5e-3, 0.2, 0.6
CURIOSITY = (0.09, 0.02)  # the weight of entropy, at the start and at the end
POINT_WORTH = 0.2  # beside 1 for the match; points are the less noisy guide
EARLIER_SELVES, ROUNDS_APART = 8, 20
_NEWTON_SCHULZ = (
    (4.0848, -6.8946, 2.9270),
    (3.9505, -6.3029, 2.6377),
    (3.7418, -5.5913, 2.3037),
    (2.8769, -3.1427, 1.2046),
)


class Seen(NamedTuple):
    """A turn at each table."""

    told: Description
    order: Tensor
    cards: Tensor  # in that order
    secrets: Tensor  # what only the critic is told

    def at(self, tables: Tensor) -> "Seen":
        table, legal, plays = self.told
        told = Description(table[tables], legal[tables], plays[tables[legal.nonzero()[:, 0]]])
        return Seen(told, *(each[tables] for each in self[1:]))


class Lesson(NamedTuple):
    """The turns of one step at which the learner made the play."""

    seen: Seen
    play: Tensor
    log_odds: Tensor
    advantage: Tensor
    returns: Tensor  # by seat in order: the chance of the match, and the hand's points


class Training:
    def __init__(self, hands: int, seed: int, checkpoint: Path) -> None:
        """Goes on from the checkpoint, if there is one."""
        self.hands, self.played, self._rounds, self._checkpoint = hands, 0, 0, checkpoint
        stored = torch.load(checkpoint) if checkpoint.exists() else None
        self._random = Random(f"{seed}:{stored and stored['rounds']}")
        torch.set_flush_denormal(True)  # the odds of poor moves are so small as to slow it
        torch.manual_seed(self._random.getrandbits(32))
        tables = min(max(hands // HANDS_A_TABLE, FEWEST_TABLES), MOST_TABLES)
        self._tables = Tables(tables, str(self._random.random()))
        (table, _, plays), _, _, secrets = self._look()
        self._policy = _layers(table.shape[1], WIDTH, WIDTH, WIDTH, OUTPUTS + PLAY_WIDTH)
        first, _, second, bias = _layers(plays.shape[1], PLAY_WIDTH, PLAY_WIDTH)
        self._policy += [first, second, bias, torch.zeros(PLAY_WIDTH, requires_grad=True)]
        self._critic = _layers(WIDTH + secrets.shape[1], WIDTH, WIDTH, 2 * MOST_SEATS)
        self._earlier = [_frozen(self._policy)]
        if stored:
            self._policy, self._critic, self._earlier = stored["networks"]
            self.played, self._rounds = stored["played"], stored["rounds"]
        weights = [*self._policy, *self._critic]
        self._momenta = {each: torch.zeros_like(each) for each in weights if _is_hidden(each.shape)}
        others = [each for each in weights if each not in self._momenta]
        self._adam = torch.optim.Adam(others, betas=(0.9, 0.99), fused=True)
        if stored:
            self._adam.load_state_dict(stored["optimizer"])

    def save(self, weights: Path) -> None:
        network.save([each.numpy(force=True) for each in self._policy], weights)
        stored = {
            "networks": (self._policy, self._critic, self._earlier),
            "optimizer": self._adam.state_dict(),
            "played": self.played,
            "rounds": self._rounds,
        }
        torch.save(stored, draft := self._checkpoint.with_suffix(".part"))
        draft.replace(self._checkpoint)

    def round(self) -> None:
        """Plays some turns at every table, and learns from them."""
        left = max(1 - self.played / self.hands, 0)
        self._rounds += 1
        curiosity = CURIOSITY[1] + (CURIOSITY[0] - CURIOSITY[1]) * left
        with torch.no_grad():
            lessons = self._play()
        self._random.shuffle(lessons)
        for number, lesson in enumerate(lessons, start=1):
            torch.autograd.backward(self._loss(lesson, curiosity))
            if number % STEPS_A_BATCH == 0:
                with torch.no_grad():
                    self._step(RATE * min(left, self._rounds / 5))
        if self._rounds % ROUNDS_APART == 0:
            self._earlier = [*self._earlier, _frozen(self._policy)][-EARLIER_SELVES:]

    def _step(self, rate: float) -> None:
        """Moves the hidden layers by Muon, and the rest by Adam."""
        torch.nn.utils.clip_grad_norm_(self._policy, STEPS_A_BATCH)
        self._adam.param_groups[0]["lr"] = rate * 2 / 3
        self._adam.step()
        self._adam.zero_grad()
        for matrix, momentum in self._momenta.items():
            assert matrix.grad is not None
            step = _evened(matrix.grad.lerp(momentum.lerp_(matrix.grad, 0.1), 0.9))
            matrix.sub_(step, alpha=rate * 0.2 * max(matrix.shape) ** 0.5)
            matrix.grad = None

    def _look(self) -> Seen:
        hands = self._tables.hands
        order = seats_in_order(hands)
        at = hands.rows[:, None], order
        arrays = order, hands.cards[at], _secrets(hands.cards[at], self._tables.styles[at])
        told = Description(*map(torch.from_numpy, describe(hands, order)))
        return Seen(told, *map(torch.from_numpy, arrays))

    def _judge(self, seen: Seen) -> tuple[Opinion, Tensor]:
        """Gives the network's opinion, and the critic's of each seat in order."""
        opinion, hidden = forward(self._policy, seen.told)
        values, _ = through(self._critic, torch.cat([hidden.detach(), seen.secrets], 1))
        return opinion, values.view(-1, MOST_SEATS, 2)

    def _play(self) -> list[Lesson]:
        earlier, tables = self._random.choice(self._earlier), self._tables
        values, movers, results = [], [], []
        turns: list[tuple[Tensor, Seen, Tensor, Tensor]] = []
        while True:
            opinion, in_order = self._judge(now := self._look())
            values.append(in_order.take_along_dim(now.order.argsort(1)[:, :, None], 1))
            movers.append(now.order[:, 0])
            if len(turns) == STEPS:
                break
            style = _drawn(torch.from_numpy(tables.styles[tables.hands.rows, tables.hands.turn]))
            opinion.liking[style == 1] = forward(earlier, now.at(style == 1).told)[0].liking
            opinion.liking[style == 3] = 0
            log_odds, own = _log_odds(opinion, now.told.legal), style == 0
            plain = torch.from_numpy(plain_plays(now.told.legal.numpy()))
            play = torch.where(style == 2, plain, _drawn(log_odds.exp()))
            results.append([torch.from_numpy(each) for each in tables.make(play.numpy())])
            turns.append((own, now.at(own), play[own], _picked(log_odds, play)[own]))
        rewards, ended = map(torch.stack, zip(*results, strict=True))
        self.played += int(ended[:, :, 1].sum())

        surprises = _surprises(torch.stack(values), rewards, ended[:, :, 1], torch.stack(movers))
        lessons = []
        for (own, seen, play, odds), *by_seat in zip(turns, surprises, values, strict=False):
            more, value = (each[own].take_along_dim(seen.order[:, :, None], 1) for each in by_seat)
            advantage = more[:, 0, 0] + POINT_WORTH * more[:, 0, 1]
            lessons.append(Lesson(seen, play, odds, advantage, value + more))
        spread, mean = torch.std_mean(torch.cat([each.advantage for each in lessons]))
        return [each._replace(advantage=(each.advantage - mean) / spread) for each in lessons]

    def _loss(self, lesson: Lesson, curiosity: float) -> Tensor:
        opinion, values = self._judge(seen := lesson.seen)
        log_odds = _log_odds(opinion, seen.told.legal)
        ratio = (_picked(log_odds, lesson.play) - lesson.log_odds).clamp(max=2).exp()
        gain = torch.minimum(
            *(r * lesson.advantage for r in (ratio, ratio.clip(1 - CLIP, 1 + CLIP)))
        )
        entropy = -(log_odds.exp() * log_odds).sum(1)

        scale = torch.tensor([1, 1 / 9])  # points span about three, and chances one
        foreseen = torch.stack([opinion.chance, opinion.points], 1)
        foresight = ((foreseen - lesson.returns[:, 0]) ** 2 * scale).sum(1)
        own = 4 * foresight - gain - curiosity * entropy

        rivals = seen.cards[:, 1:].float()
        room = (rivals.sum(2, keepdim=True) + 1e-9).log()
        guessing = -(rivals * (opinion.whereabouts + room).log_softmax(1)).sum() / rivals.sum()

        errors = ((values - lesson.returns) ** 2 * scale).sum(2)
        loss: Tensor = own.mean() + guessing + (errors.sum(1) + 4 * errors[:, 0]).mean()
        return loss


def _secrets(cards: Array, styles: Array) -> Array:
    """Gives every seat's cards and style, and how the first four hands stand to each other."""
    parts = [(above(cards) + cards) / 6, cards[:, :4] > 1, styles[:, :, 2:]]
    for seat in range(4):
        rivals = np.maximum.reduce([cards[:, other] for other in range(4) if other != seat])
        parts.append(strengths(cards[:, seat], threats_in(rivals)))
    return np.concatenate([part.reshape(len(cards), -1) for part in parts], 1, dtype=np.float32)


def _surprises(values: Tensor, rewards: Tensor, ended: Tensor, movers: Tensor) -> Tensor:
    """Gives how much better the hand went than the critic thought: generalised advantage.

    It trusts the critic only on a seat's own turns, where that sees the seat's cards in detail.
    """
    surprises = rewards + ~ended[:, :, None, None] * values[1:] - values[:-1]
    is_mover = movers[1:, :, None] == torch.arange(MOST_SEATS)
    traces = torch.where(is_mover, TRACE, 1.0) * ~ended[:, :, None]
    for step in reversed(range(len(surprises) - 1)):
        surprises[step] += traces[step, :, :, None] * surprises[step + 1]
    return surprises


def _evened(matrix: Tensor) -> Tensor:
    """Brings the singular values near to 1, so that rare directions learn as fast as common ones.

    PyTorch's own Muon does this in 16 bits, which most processors are slow at.
    """
    if len(matrix) > matrix.shape[1]:
        return _evened(matrix.T).T
    matrix = matrix / (matrix.norm() + 1e-12)
    for a, b, c in _NEWTON_SCHULZ:
        square = matrix @ matrix.T
        matrix = a * matrix + (b * square + c * square @ square) @ matrix
    return matrix


def _is_hidden(shape: tuple[int, ...]) -> bool:
    return shape[1:] in ((WIDTH,), (PLAY_WIDTH,))


def _layers(*sizes: int) -> list[Tensor]:
    weights = []
    for rows, columns in pairwise(sizes):
        spread = rows**-0.5 if _is_hidden((rows, columns)) else 1e-3
        weights += [torch.randn(rows, columns) * spread, torch.zeros(columns)]
    return [each.requires_grad_() for each in weights]


def _frozen(weights: list[Tensor]) -> list[Tensor]:
    return [each.detach().clone() for each in weights]


def _log_odds(opinion: Opinion, legal: Tensor) -> Tensor:
    return torch.where(legal, opinion.liking, -1e4).log_softmax(1)


def _drawn(chances: Tensor) -> Tensor:
    sums = chances.cumsum(1)
    return (sums <= torch.rand(len(sums), 1) * sums[:, -1:] * 0.999999).sum(1)


def _picked(rows: Tensor, columns: Tensor) -> Tensor:
    return rows.take_along_dim(columns[:, None], 1)[:, 0]
