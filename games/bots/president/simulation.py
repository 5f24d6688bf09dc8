"""Tries a turn's choices in the same guessed worlds, so that their luck mostly cancels out."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import islice
from math import fsum, sqrt
from random import Random
from typing import NamedTuple, cast

from games.bots.president import endgame
from games.bots.president.fast_rules import Play
from games.bots.president.hidden_cards import HiddenCards, World
from games.bots.president.trained_player import trained
from games.bots.president.turn import Choice, Turn
from games.rules.events import Event, Json

FEWEST_TOGETHER = 16  # fewer hands than this are played out sooner one by one


class Gap(NamedTuple):
    mean: float
    error: float  # the standard error of the mean

    @property
    def certainty(self) -> float:
        """Gives the size of the gap in standard errors."""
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
        hands = next(self._worlds).hands
        self.typical = World(hands, [chance > 0.5 for chance in self.hidden.plainness])

    def sure_wins(self) -> list[Choice] | None:
        """Gives the choices that beat the last rival by force, if that can be worked out."""
        if self.turn.is_gift or not self.hidden.all_dealt:
            return None
        fast = self.turn.fast_hand(self.typical)
        return list(endgame.winning_plays(fast)) if endgame.is_solvable(fast) else None

    def run(self, choices: Sequence[Choice], worlds: int) -> None:
        guesses = list(islice(self._worlds, worlds))
        # Late in a hand worlds recur, and without whims they would go the same way again.
        keys: Sequence[object] = (
            range(worlds)
            if self._whim
            else [b"".join(world.hands) + bytes(world.plain) for world in guesses]
        )
        distinct = dict(zip(keys, guesses, strict=True))
        orders = self._play_out(list(distinct.values()), choices)
        worths = [self._worth(tuple(order)) for order in orders]
        for index, choice in enumerate(choices):
            by_key = dict(zip(distinct, worths[index :: len(choices)], strict=True))
            self.results[choice] += (by_key[key] for key in keys)

    def _play_out(self, worlds: Sequence[World], choices: Sequence[Choice]) -> list[list[int]]:
        """Gives each choice's finishing order in the first world, then the second, and so on."""
        turn = self.turn
        if len(worlds) * len(choices) < FEWEST_TOGETHER:
            starts = [fast for world in worlds for fast in turn.after(world, choices)]
            return [trained().play_out(fast, turn.seat, self._whim) for fast in starts]

        # Not at the top: the serving process imports the bots, but should not load NumPy.
        from games.bots.president.batch.hands import Hands
        from games.bots.president.batch.policy import play_out

        plain = [bytes(world.plain) for world in worlds for _ in choices]
        if turn.is_gift:
            starts = [fast for world in worlds for fast in turn.after(world, choices)]
            hands = Hands(starts[0], [b"".join(fast.hands) for fast in starts], plain)
        else:
            dealt = [b"".join(turn.hands_in(world)) for world in worlds]
            hands = Hands(turn.fast_hand(worlds[0]), [d for d in dealt for _ in choices], plain)
            hands.open_with(cast(list[Play], list(choices)) * len(worlds))
        return play_out(hands, turn.seat, self._whim)

    def start_afresh(self) -> None:
        for results in self.results.values():
            results.clear()

    def mean(self, choice: Choice) -> float:
        return fsum(self.results[choice]) / len(self.results[choice])

    def gap(self, choice: Choice, other: Choice) -> Gap:
        """Says how much better `choice` did than `other`, in the worlds where both were tried."""
        gaps = [a - b for a, b in zip(self.results[choice], self.results[other], strict=False)]
        mean = fsum(gaps) / len(gaps)
        variance = fsum((each - mean) ** 2 for each in gaps) / (len(gaps) - 1)
        return Gap(mean, sqrt(variance / len(gaps)))
