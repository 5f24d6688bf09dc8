from itertools import chain, islice
from random import Random

import numpy as np
import pytest

from games.bots.president.hands import TOP, counted
from games.bots.president.lookahead import Lookahead
from games.bots.president.turn import Turn
from games.rules.president import PRESIDENT
from games.rules.president.cards import USUAL_ORDER
from tests.bots.positions import Sitting


def guesses(sitting, many=100):
    return Lookahead(Turn(*sitting.seen()), Random(1)).guesses(many).cards


def in_the_second_hand(place, seed):
    def reached(position):
        after_the_exchange = position.hand_number == 2 and not position.unanswered_tributes
        return after_the_exchange and position.turn == position.posts[place]

    return Sitting(4).until(reached, seed, PRESIDENT.plain_move)


@pytest.mark.parametrize("seats", [2, 4, 7])
def test_a_guess_shares_out_exactly_the_cards_still_held(seats):
    for sitting in islice(Sitting(seats, revolution=True).turns(seed=3), 0, None, 11):
        position = sitting.position
        cards = np.array([counted(hand, position.order) for hand in position.cards])
        for hands in guesses(sitting, many=2):
            assert (hands[sitting.seat] == cards[sitting.seat]).all()
            assert (hands.sum(1) == cards.sum(1)).all()
            assert (hands.sum(0) == cards.sum(0)).all()


@pytest.mark.parametrize("seed", range(4))
def test_the_president_knows_what_the_last_player_got_and_cannot_have(seed):
    sitting = in_the_second_hand(0, seed)
    last, (tribute, gift) = sitting.position.posts[-1], sitting.seen()[0]["exchange"]
    ceiling = min(USUAL_ORDER.level[card] for card in tribute["cards"])
    still_held = [card for card in gift["cards"] if card in sitting.position.cards[last]]
    hands = guesses(sitting)[:, last]
    assert (hands >= counted(still_held, USUAL_ORDER)).all()
    assert not hands[:, ceiling + 1 :].any()


def test_an_onlooker_expects_the_top_cards_with_the_president():
    sitting = in_the_second_hand(1, seed=1)
    president, *_, last = sitting.position.posts
    tops = guesses(sitting)[:, :, TOP - 2 :].sum(2).mean(0)
    assert tops[president] > tops[last] + 1.5


def test_guesses_come_nearer_the_truth_than_even_deals_do():
    guessed, even = 0, 0
    matches = (Sitting(4, hands=2).turns(seed, PRESIDENT.plain_move) for seed in range(10))
    for sitting in islice(chain(*matches), 0, None, 9):
        true = np.array([counted(hand, USUAL_ORDER) for hand in sitting.position.cards])
        rivals = np.delete(true, sitting.seat, 0)
        guessed += ((guesses(sitting).mean(0) - true) ** 2).sum()
        even += ((np.outer(rivals.sum(1), rivals.sum(0)) / rivals.sum() - rivals) ** 2).sum()
    assert guessed < 0.9 * even
