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
from games.bots.president.features import describe, seats_in_order
from games.bots.president.hands import MOST_SEATS, plain_plays
from games.bots.president.network import OUTPUTS, Opinion, forward
from games.bots.president.self_play import Tables

WIDTH = 256
HANDS_A_TABLE = 1600  # a longer training has more tables, and so steadier steps
STEPS, BATCHES = 48, 24  # in a round
RATE, CLIP, TRACE = 6e-4, 0.2, 0.85
CURIOSITY = (0.03, 0.004)  # the weight of entropy, at the start and at the end
POINT_WORTH = 0.2  # beside 1 for the match; points are the less noisy guide
EARLIER_SELVES, ROUNDS_APART = 8, 50


class Seen(NamedTuple):
    """A turn at each table."""

    inputs: Tensor
    legal: Tensor
    order: Tensor
    cards: Tensor  # these two are in that order, and secret
    styles: Tensor

    def with_secrets(self, hidden: Tensor) -> Tensor:
        """Gives the critic what the network has made of the turn, and what it may not know."""
        from_the_top = self.cards.flip(2).cumsum(2) / 6
        parts = (from_the_top, self.cards[:, :4] > 1, self.styles[:, :, 2:])
        return torch.cat([hidden.detach(), *(part.flatten(1) for part in parts)], 1)


class Lesson(NamedTuple):
    play: Tensor
    log_odds: Tensor
    learnt: Tensor  # whether the learner made the play
    advantage: Tensor
    returns: Tensor  # by seat in order: the match won, and the hand's points


class Training:
    def __init__(self, hands: int, seed: int, checkpoint: Path) -> None:
        """Goes on from the checkpoint, if there is one."""
        self.hands, self.played, self._rounds, self._checkpoint = hands, 0, 0, checkpoint
        stored = torch.load(checkpoint) if checkpoint.exists() else None
        self._random = Random(f"{seed}:{stored and stored['rounds']}")
        torch.set_flush_denormal(True)  # the odds of poor moves are so small as to slow it
        torch.manual_seed(self._random.getrandbits(32))
        self._tables = Tables(max(hands // HANDS_A_TABLE, 256), str(self._random.random()))
        seen = self._look()
        self._policy = _layers(seen.inputs.shape[1], WIDTH, WIDTH, WIDTH, OUTPUTS)
        _, hidden = forward(self._policy, seen.inputs)
        self._critic = _layers(seen.with_secrets(hidden).shape[1], WIDTH, WIDTH, 2 * MOST_SEATS)
        self._earlier = [_frozen(self._policy)]
        if stored:
            self._policy, self._critic, self._earlier = stored["networks"]
            self.played, self._rounds = stored["played"], stored["rounds"]
        self._optimizer = torch.optim.Adam([*self._policy, *self._critic], fused=True)
        if stored:
            self._optimizer.load_state_dict(stored["optimizer"])

    def save(self, weights: Path) -> None:
        network.save([each.numpy(force=True) for each in self._policy], weights)
        stored = {
            "networks": (self._policy, self._critic, self._earlier),
            "optimizer": self._optimizer.state_dict(),
            "played": self.played,
            "rounds": self._rounds,
        }
        torch.save(stored, draft := self._checkpoint.with_suffix(".part"))
        draft.replace(self._checkpoint)

    def round(self) -> None:
        """Plays some turns at every table, and learns from them."""
        left = max(1 - self.played / self.hands, 0)
        self._rounds += 1
        self._optimizer.param_groups[0]["lr"] = RATE * min(left, self._rounds / 5)
        curiosity = CURIOSITY[1] + (CURIOSITY[0] - CURIOSITY[1]) * left**2
        with torch.no_grad():
            seen, lesson = self._play()
        learnt = lesson.learnt.nonzero()[:, 0]
        for batch in learnt[torch.randperm(len(learnt))].chunk(BATCHES):
            self._optimizer.zero_grad()
            some = Seen(*(each[batch] for each in seen)), Lesson(*(each[batch] for each in lesson))
            torch.autograd.backward(self._loss(*some, curiosity))
            torch.nn.utils.clip_grad_norm_(self._policy, 1)
            self._optimizer.step()
        if self._rounds % ROUNDS_APART == 0:
            self._earlier = [*self._earlier, _frozen(self._policy)][-EARLIER_SELVES:]

    def _look(self) -> Seen:
        hands = self._tables.hands
        order = seats_in_order(hands)
        at = hands.rows[:, None], order
        arrays = describe(hands, order), hands.legal(), order, hands.cards[at]
        return Seen(*map(torch.from_dlpack, (*arrays, self._tables.styles[at])))

    def _judge(self, seen: Seen) -> tuple[Opinion, Tensor]:
        """Gives the network's opinion, and the critic's of each seat in order."""
        outputs, hidden = forward(self._policy, seen.inputs)
        values, _ = forward(self._critic, seen.with_secrets(hidden))
        return Opinion.read(outputs), values.view(-1, MOST_SEATS, 2)

    def _play(self) -> tuple[Seen, Lesson]:
        earlier, seen, values = self._random.choice(self._earlier), [self._look()], []
        steps: list[tuple[Tensor, ...]] = []
        while True:
            opinion, in_order = self._judge(now := seen[-1])
            values.append(in_order.take_along_dim(now.order.argsort(1)[:, :, None], 1))
            if len(steps) == STEPS:
                break
            style = _drawn(now.styles[:, 0].log())
            opinion.liking[style == 1] = Opinion.read(
                forward(earlier, now.inputs[style == 1])[0]
            ).liking
            opinion.liking[style == 3] = 0
            log_odds = _log_odds(opinion, now.legal)
            plain = torch.from_dlpack(plain_plays(np.from_dlpack(now.legal)))
            play = torch.where(style == 2, plain, _drawn(log_odds))
            results = map(torch.from_dlpack, self._tables.make(np.from_dlpack(play)))
            steps.append((play, _picked(log_odds, play), style == 0, *results))
            seen.append(self._look())
        plays, odds, learnt, rewards, ended = map(torch.stack, zip(*steps, strict=True))
        self.played += int(ended[:, :, 1].sum())

        whole = Seen(*map(torch.cat, zip(*seen[:-1], strict=True)))
        movers = torch.stack([each.order[:, 0] for each in seen])
        surprises = _surprises(torch.stack(values), rewards, ended, movers)
        surprise, value = (
            each.flatten(0, 1).take_along_dim(whole.order[:, :, None], 1)
            for each in (surprises, torch.stack(values[:-1]))
        )
        advantage = surprise[:, 0, 0] + POINT_WORTH * surprise[:, 0, 1]
        advantage = (advantage - advantage.mean()) / advantage.std()
        returns = value + surprise
        return whole, Lesson(plays.flatten(), odds.flatten(), learnt.flatten(), advantage, returns)

    def _loss(self, seen: Seen, lesson: Lesson, curiosity: float) -> Tensor:
        opinion, values = self._judge(seen)
        log_odds = _log_odds(opinion, seen.legal)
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


def _surprises(values: Tensor, rewards: Tensor, ended: Tensor, movers: Tensor) -> Tensor:
    """Gives how much better the hand went than the critic thought: generalised advantage.

    It trusts the critic only on a seat's own turns, where that sees the seat's cards in detail.
    """
    surprises = rewards + ~ended[:, :, None] * values[1:] - values[:-1]
    is_mover = movers[1:, :, None] == torch.arange(MOST_SEATS)
    traces = torch.where(is_mover, TRACE, 1.0) * ~ended[:, :, 1:]
    for step in reversed(range(len(surprises) - 1)):
        surprises[step] += traces[step, :, :, None] * surprises[step + 1]
    return surprises


def _layers(*sizes: int) -> list[Tensor]:
    weights = []
    for rows, columns in pairwise(sizes):
        spread = rows**-0.5 if columns == WIDTH else 1e-3
        weights += [torch.randn(rows, columns) * spread, torch.zeros(columns)]
    return [each.requires_grad_() for each in weights]


def _frozen(weights: list[Tensor]) -> list[Tensor]:
    return [each.detach().clone() for each in weights]


def _log_odds(opinion: Opinion, legal: Tensor) -> Tensor:
    return torch.where(legal, opinion.liking, -1e4).log_softmax(1)


def _drawn(log_odds: Tensor) -> Tensor:
    return (log_odds - torch.empty_like(log_odds).exponential_().clamp(min=1e-20).log()).argmax(1)


def _picked(rows: Tensor, columns: Tensor) -> Tensor:
    return rows.take_along_dim(columns[:, None], 1)[:, 0]
