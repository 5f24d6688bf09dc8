"""Trains the hard bot's networks from nothing, by actor-critic self-play, a hand at a time."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from games.bots.network import Network
from games.bots.president.dealing import deal, exchange, posts_after
from games.bots.president.fast_rules import FastHand, counted
from games.bots.president.features import FEATURES, describe
from games.bots.president.trained_player import TrainedPlayer, softmax
from games.rules.president.cards import pack_of
from games.rules.president.options import with_defaults
from games.rules.president.score import points_by_place

SEATS = {2: 2, 3: 6, 4: 56, 5: 15, 6: 14, 7: 2, 8: 2, 9: 1, 10: 1}  # how often each is practised
# The share of plain players among a learner's rivals. The networks are told who is plain, so they
# learn both to punish the plain player and to hold their own against themselves.
PLAIN_SHARES = (0.0, 0.0, 0.5, 1.0, 1.0)

POLICY_RATE = 7e-4
VALUE_RATE = 2e-5
CURIOSITY = 0.05  # the reward for keeping several plays in mind
TRACE = 0.6  # the lambda of TD(lambda)
_CENTRING = 1e-4  # keeps scores near zero, well inside the range of a lane


class Decision(NamedTuple):
    turn: list[int]
    described: list[list[int]]
    hidden: list[int]
    scores: list[float]
    chances: list[float]
    chosen: int


def untrained(seed: int) -> TrainedPlayer:
    return TrainedPlayer(
        policy=Network.untrained(FEATURES, units=96, places=23, spread=0.015, seed=seed),
        value=Network.untrained(FEATURES, units=64, places=26, spread=0.005, seed=seed + 1),
    )


def train(player: TrainedPlayer, hands: int, seed: int) -> Iterator[None]:
    """Improves the player in place, and yields after each hand."""
    random = Random(seed)
    for number in range(hands):
        fast = random_start(random)
        decisions = _play(player.policy, fast, random)
        points = points_by_place(len(fast.hands))
        pace = 1.03 - number / hands
        for seat, place_points in zip(fast.finished, points, strict=True):
            result = 2 * (place_points - points[-1]) / (points[0] - points[-1]) - 1
            _learn(player, decisions[seat], result, pace)
        yield


def random_start(random: Random) -> FastHand:
    (seats,) = random.choices(list(SEATS), list(SEATS.values()))
    options = with_defaults(seats, {})
    if random.random() < 0.08:
        options = {"pack": random.choice((40, 48)), "packs": random.choice((1, 2))}
    pack = pack_of(options["pack"], options["packs"])
    hands = deal(counted(pack), [len(pack[seat::seats]) for seat in range(seats)], random)
    share, learner = random.choice(PLAIN_SHARES), random.randrange(seats)
    plain = [seat != learner and random.random() < share for seat in range(seats)]
    order = random.sample(range(seats), seats) if random.random() < 0.65 else []
    exchange(hands, order, plain)
    leader = order[-1] if order else random.randrange(seats)
    return FastHand(hands, leader, plain, posts_after(order, seats))


def _play(policy: Network, fast: FastHand, random: Random) -> list[list[Decision]]:
    decisions: list[list[Decision]] = [[] for _ in fast.hands]
    while fast.holders:
        seat = fast.turn
        play = fast.plain_play()
        if not fast.plain[seat] and 0 < play[1] < fast.sizes[seat]:
            options = fast.plays()
            turn, described = describe(fast, options)
            shared = policy.hidden(turn)
            hidden = [policy.hidden(features, shared) for features in described]
            scores = [policy.output(each) for each in hidden]
            chances = softmax(scores)
            (chosen,) = random.choices(range(len(options)), chances)
            decisions[seat].append(Decision(turn, described, hidden, scores, chances, chosen))
            play = options[chosen]
        fast.make(play)
    return decisions


def _learn(
    player: TrainedPlayer, decisions: Sequence[Decision], result: float, pace: float
) -> None:
    value = player.value
    for decision in reversed(decisions):
        hidden = value.hidden(decision.turn)
        expected = value.output(hidden)
        surprise = result - expected
        value.learn(decision.turn, value.step(hidden, VALUE_RATE * pace * surprise))
        _reinforce(player.policy, decision, surprise, pace)
        result = expected + TRACE * surprise


def _reinforce(policy: Network, decision: Decision, surprise: float, pace: float) -> None:
    turn, described, hidden, scores, chances, chosen = decision
    mean = sum(chance * score for chance, score in zip(chances, scores, strict=True))
    curiosity, shared = CURIOSITY * (0.3 + 0.7 * pace), 0
    for index, chance in enumerate(chances):
        slope = surprise * ((index == chosen) - chance)
        slope -= curiosity * chance * (scores[index] - mean) + _CENTRING * scores[index]
        if abs(slope) > 1e-3:
            step = policy.step(hidden[index], POLICY_RATE * pace * slope)
            policy.learn(described[index], step)
            shared += step
    if shared:
        policy.learn(turn, shared)
