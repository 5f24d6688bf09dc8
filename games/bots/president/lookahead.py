"""Weighs a turn's choices: at first sight, and by playing each on in the same guessed deals."""

from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import permutations
from random import Random

import numpy as np

from games.bots.president.features import seats_in_order
from games.bots.president.hands import LEVELS, Array, Hands, plain_plays
from games.bots.president.network import Opinion, opinion_of, softmax
from games.bots.president.turn import Choice, Turn

_SELDOM, _NEVER = 1e-4, 1e-12  # not zero, since every card must go somewhere


class Lookahead:
    def __init__(self, turn: Turn, random: Random) -> None:
        self.turn, self._seed = turn, random.getrandbits(64)
        self.opinion = opinion_of(turn.hands)

    @cached_property
    def _random(self) -> np.random.Generator:
        return np.random.default_rng(self._seed)

    @cached_property
    def likings(self) -> dict[Choice, float]:
        """Gives the chance that the network makes each choice, its favourite first."""
        choices, [first] = list(self.turn.moves), softmax(self.opinion.liking)
        if len(choices[0]) == 1:
            chances = {choice: first[choice] for choice in choices}
        else:  # two cards go back, one after the other
            plays = np.flatnonzero(self.turn.hands.legal())
            after = self.turn.hands[np.zeros_like(plays)]
            after.make(plays)
            second = dict(zip(plays, softmax(opinion_of(after).liking), strict=True))
            chances = {
                choice: sum(
                    first[a] * second[a][b] for a, b in set(permutations(choice)) if first[a]
                )
                for choice in choices
            }
        return dict(sorted(chances.items(), key=lambda each: -each[1]))

    def guesses(self, many: int) -> Hands:
        """Deals the unseen cards as the network thinks that they lie, given the play so far."""
        turn, now = self.turn, self.turn.hands
        rivals = seats_in_order(now)[0, 1:]
        sizes = now.sizes[0, rivals, None]
        odds = self.opinion.whereabouts[0, : len(rivals)] + np.log(sizes + 1e-12)
        expected = softmax(odds.T).T * now.cards[0, rivals].sum(0)
        fit = np.zeros(turn.known.shape)
        fit[rivals] = (expected - turn.known[rivals]).clip(_SELDOM)
        if (post := now.post[0, turn.seat]) > 0 and not now.reversed[0]:
            # The tribute was the payer's best, so it has nothing higher.
            fit[now.post[0] == -post, now.received[0, turn.seat].nonzero()[0][0] + 1 :] = _NEVER
        hands = dealt_anew(turn, many, self._random, fit)
        _guess_the_exchange(hands, turn.seat)
        return hands

    def points(self, choices: Sequence[Choice], worlds: int, turns: int) -> Array:
        """Gives the hand's points, by choice and guessed deal, as seen `turns` own turns later."""
        hands = after(self.guesses(worlds), choices)
        points, _ = foreseen(hands, self.turn.seat, turns, self._random)
        return np.reshape(points, (len(choices), worlds))

    def played_out(self, choices: Sequence[Choice], worlds: int) -> Hands:
        """Plays each choice out with the network's favourites, in the order of `after`."""

        def plays(hands: Hands) -> Array:
            legal = hands.legal()
            chosen = plain_plays(legal)
            # Plain play will do once the seat is out, and saves the network's time.
            if (matters := (legal.sum(1) > 1) & hands.cards[:, self.turn.seat].any(1)).any():
                chosen[matters] = opinion_of(hands[matters]).liking.argmax(1)
            return chosen

        return finished(after(self.guesses(worlds), choices), plays)


def finished(hands: Hands, plays: Callable[[Hands], Array]) -> Hands:
    """Plays the hands to their end. Of what it gives, only the places are up to date."""
    going, rows = hands[hands.rows], hands.rows
    while True:
        if (over := going.over).any():
            hands.place[rows[over]] = going.place[over]
            going, rows = going[~over], rows[~over]
        if not len(rows):
            return hands
        going.make(plays(going))


def dealt_anew(turn: Turn, many: int, random: np.random.Generator, fit: Array) -> Hands:
    """Deals the cards that could be anywhere, by how well each level fits each seat."""
    hands, loose = turn.hands[np.zeros(many, int)], turn.hands.cards[0] - turn.known
    hands.cards[:], room = turn.known, np.tile(loose.sum(1), (many, 1))
    fit = fit / loose.sum(1, keepdims=True).clip(1)
    # The most choosy cards go first, while every seat still has room.
    doubt = (fit / fit.max(0)).sum(0)
    for level in np.repeat(LEVELS, loose.sum(0))[np.repeat(doubt, loose.sum(0)).argsort()]:
        seats = (room * fit[:, level] / random.standard_exponential(room.shape)).argmax(1)
        hands.cards[hands.rows, seats, level] += 1
        room[hands.rows, seats] -= 1
    return hands


def after(worlds: Hands, choices: Sequence[Choice]) -> Hands:
    """Makes the first choice in every world, then the second, and so on."""
    hands = worlds[np.tile(worlds.rows, len(choices))]
    for plays in np.repeat(choices, len(worlds), 0).T:
        hands.make(plays)
    return hands


def foreseen(hands: Hands, seat: int, turns: int, random: np.random.Generator) -> Array:
    """Lets the network play every seat, and gives what `seat` expects on its `turns`-th turn.

    The first row has its points for the hand, and the second its chance of winning the match,
    which is NaN where its place was settled sooner.
    """
    results, rows, left = np.full((2, len(hands)), np.nan), hands.rows, np.full(len(hands), turns)
    while True:
        settled = hands.over | (hands.sizes[:, seat] == 0)
        results[0, rows[settled]] = hands.points()[settled, seat]
        if not (goes_on := ~settled & (left > 0)).any():
            return results
        hands, rows, left = hands[goes_on], rows[goes_on], left[goes_on]
        opinion = opinion_of(hands)
        left -= (hands.turn == seat) & ~hands.owed.any(1)
        results[:, rows[left == 0]] = opinion.points[left == 0], opinion.chance[left == 0]
        hands.make(_drawn(opinion, random))
        if not left.all():
            hands, rows, left = hands[left > 0], rows[left > 0], left[left > 0]


def _drawn(opinion: Opinion, random: np.random.Generator) -> Array:
    plays: Array = (opinion.liking + random.gumbel(size=opinion.liking.shape)).argmax(1)
    return plays


def _guess_the_exchange(hands: Hands, seat: int) -> None:
    """Supposes that two others exchanged the best cards of the one for the worst of the other."""
    if hands.reversed[0]:
        return  # which cards were best has changed since
    post, owed, held = hands.post[0], hands.owed[0], hands.cards + hands.played
    for payee in np.flatnonzero((post > 0) & (post != abs(post[seat]))):
        payer, count = (post == -post[payee]).argmax(), post[payee]
        tribute = _lowest(held[:, payee, ::-1], count)[:, ::-1]
        hands.sent[:, payer] = hands.received[:, payee] = tribute
        if not owed[payee]:
            hands.sent[:, payee] = hands.received[:, payer] = _lowest(held[:, payer], count)


def _lowest(cards: Array, count: int) -> Array:
    lowest: Array = (count - cards.cumsum(1) + cards).clip(0, cards)
    return lowest
