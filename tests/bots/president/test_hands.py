from random import Random

import numpy as np
import pytest

from games.bots.president.features import describe, seats_in_order
from games.bots.president.hands import Hands, counted, plain_plays
from games.bots.president.turn import Turn, choice_of, table_in
from games.rules.president import PRESIDENT
from tests.bots.positions import Sitting
from tests.rules.random_options import tables_with_every_value, unknown_options

# Add an option here once the fast rules follow it, or need not.
KNOWN = """
    hands goal pack:40,48 packs:1,2 equal:no,allowed,skips passing:free,final twos:high,low
    top_card:2o,1o,3o,5o,none highest_cuts:False,True revolution:False,True give_back:any,worst
    first_lead:last,president titles:folk,polite
"""
USUAL = [(2 + n, {"pack": (40, 48)[n % 2]}) for n in range(9)]
TABLES = [*USUAL, *tables_with_every_value(PRESIDENT, Random(1), least=48)]


def just_dealt(sitting):
    position = sitting.position
    deal = next(event for event in reversed(sitting.log) if event["type"] == "deal")
    cards = np.array([[counted(hand, position.order) for hand in deal["cards"]]])
    table = table_in(position.view(sitting.seat))
    return table.dealt(cards, table.post, opener=np.array([sitting.seat]))


def described(hands):
    return np.concatenate([part.ravel() for part in describe(hands, seats_in_order(hands))])


def test_the_fast_rules_know_every_option():
    assert unknown_options(PRESIDENT, KNOWN) == set()


@pytest.mark.parametrize("seed", range(len(TABLES)))
def test_the_fast_rules_keep_in_step_with_the_real_ones(seed):
    """The network is also told the same in training as in play, where it has only a view."""
    random, (seats, options) = Random(seed), TABLES[seed]
    sitting = Sitting(seats, **options | {"hands": 2, "goal": None})
    sitting.until(lambda now: now.hand_number == 1 + (seed % 3 > 0), seed, PRESIDENT.plain_move)
    hands = just_dealt(sitting)
    while not sitting.position.deal_is_due and not sitting.position.over:
        position, (view, history) = sitting.position, sitting.seen()
        if view["legal"] == [{"type": "pass"}]:
            sitting.play("")
            continue
        turn, legal = Turn(view, history), hands.legal()
        assert hands.turn == [sitting.seat]
        assert (hands.cards == [counted(hand, position.order) for hand in position.cards]).all()
        assert (described(hands) == described(turn.hands)).all()
        if not position.unanswered_tributes:
            assert {(play,) for play in np.flatnonzero(legal)} == set(turn.moves)
        assert plain_plays(legal) == choice_of(PRESIDENT.plain_move(view), turn.order)[0]

        # Large sets are favoured, or revolutions would be rare.
        sizes = [1 + len(move.get("cards", ())) ** 3 for move in turn.moves.values()]
        [choice] = random.choices(list(turn.moves), sizes)
        for play in choice:
            assert hands.legal()[0, play]
            hands.make(np.array([play]))
        sitting.apply(turn.moves[choice] | {"seat": sitting.seat})
    assert hands.over
    *_, scored = (event for event in sitting.log if event["type"] == "score")
    assert hands.points().tolist() == [scored["points"]]


def test_hands_at_tables_of_several_sizes_and_rules_go_together_as_they_do_alone():
    alone = [just_dealt(next(Sitting(seats, **options).turns(1))) for seats, options in TABLES]
    together = Hands.at([(seats, options) for seats, options in TABLES])
    for row, hands in enumerate(alone):
        together.cards[row, : hands.seats[0]], together.turn[row] = hands.cards, hands.turn[0]
    for _ in range(12):
        together.make(plain_plays(together.legal()))
        for row, hands in enumerate(alone):
            hands.make(plain_plays(hands.legal()))
            assert together.turn[row] == hands.turn
            assert (together.cards[row, : hands.seats[0]] == hands.cards).all()
