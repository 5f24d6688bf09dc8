"""Tries a turn's choices in the same guessed worlds, so that their luck mostly cancels out."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import islice
from math import fsum, sqrt
from random import Random
from typing import NamedTuple

from games.bots.president import endgame
from games.bots.president.hidden_cards import HiddenCards, World
from games.bots.president.trained_player import trained
from games.bots.president.turn import Choice, Turn
from games.rules.events import Event, Json


class Gap(NamedTuple):
    mean: float
    error: float  # the standard error of the mean

    @property
    def certainty(self) -> float:
        """In standard errors."""
        return self.mean / (self.error + 1e-9)


class Simulation:
    def __init__(
        self,
        view: Json,
        history: Sequence[Event],
        random: Random,
        worth: Callable[[Sequence[int]], float],
        *,
        varied: bool = False,
    ) -> None:
        """`worth` values a finishing order. If `varied`, one world can go several ways."""
        self.turn, self.hidden = Turn(view), HiddenCards(view, history)
        self.results: dict[Choice, list[float]] = {choice: [] for choice in self.turn.moves}
        self._worth, self._whim = cache(worth), random if varied else None
        self._worlds = self.hidden.worlds(random)
        self._played: dict[tuple[bytes, Choice], float] = {}  # late in a hand, worlds recur
        hands = next(self._worlds).hands
        self.typical = World(hands, [chance > 0.5 for chance in self.hidden.plainness])

    def sure_wins(self) -> list[Choice] | None:
        """The choices that beat the last rival by force; None unless that can be worked out."""
        if self.turn.is_gift or not self.hidden.all_dealt:
            return None
        fast = self.turn.fast_hand(self.typical)
        return list(endgame.winning_plays(fast)) if endgame.is_solvable(fast) else None

    def run(self, choices: Sequence[Choice], worlds: int) -> None:
        player, turn = trained(), self.turn
        for world in islice(self._worlds, worlds):
            key = b"".join(world.hands) + bytes(world.plain)
            if self._whim:
                self._played.clear()
            if new := [choice for choice in choices if (key, choice) not in self._played]:
                for choice, fast in zip(new, turn.after(world, new), strict=True):
                    order = player.play_out(fast, turn.seat, self._whim)
                    self._played[key, choice] = self._worth(tuple(order))
            for choice in choices:
                self.results[choice].append(self._played[key, choice])

    def start_afresh(self) -> None:
        for results in self.results.values():
            results.clear()

    def mean(self, choice: Choice) -> float:
        return fsum(self.results[choice]) / len(self.results[choice])

    def gap(self, choice: Choice, other: Choice) -> Gap:
        """How much better `choice` did than `other`, in the worlds where both were tried."""
        gaps = [a - b for a, b in zip(self.results[choice], self.results[other], strict=False)]
        mean = fsum(gaps) / len(gaps)
        variance = fsum((each - mean) ** 2 for each in gaps) / (len(gaps) - 1)
        return Gap(mean, sqrt(variance / len(gaps)))
