from itertools import islice
from random import Random
from statistics import fmean

import pytest

from games.bots.president.fast_rules import GOLD, LEVEL, counted
from games.bots.president.hidden_cards import HiddenCards
from games.rules.president import PRESIDENT
from tests.bots.positions import Sitting


def guesses(sitting, seat, many=100):
    worlds = HiddenCards(*sitting.seen(seat)).worlds(Random(1))
    return [world.hands for world in islice(worlds, many)]


def after_the_exchange(position):
    return position.hand_number == 2 and not position.unanswered_tributes


@pytest.mark.parametrize("seats", [2, 4, 7])
def test_a_guess_shares_out_exactly_the_cards_still_held(seats):
    for sitting in islice(Sitting(seats).turns(seed=3), 0, None, 11):
        cards, seat = sitting.position.cards, sitting.seat
        for hands in guesses(sitting, seat, many=2):
            assert hands[seat] == counted(cards[seat])
            assert [sum(hand) for hand in hands] == [len(hand) for hand in cards]
            assert bytes(map(sum, zip(*hands, strict=True))) == counted(sum(cards, ()))


def test_with_nothing_to_go_on_a_card_is_anywhere_alike():
    sitting = Sitting(4).until(lambda position: True, seed=1)
    seat = next(seat for seat in range(4) if "2o" not in sitting.position.cards[seat])
    worlds = guesses(sitting, seat, many=900)
    for rival in {0, 1, 2, 3} - {seat}:
        assert fmean(hands[rival][GOLD] for hands in worlds) == pytest.approx(1 / 3, abs=0.07)


@pytest.mark.parametrize("seed", range(4))
def test_the_president_knows_what_the_last_player_got_and_cannot_have(seed):
    sitting = Sitting(4).until(after_the_exchange, seed, PRESIDENT.plain_move)
    president, *_, last = sitting.position.posts
    tribute, gift = sitting.position.view(president)["exchange"]
    ceiling, given = min(LEVEL[card] for card in tribute["cards"]), counted(gift["cards"])
    for hands in guesses(sitting, president):
        assert all(held >= count for held, count in zip(hands[last], given, strict=True))
        assert not any(hands[last][ceiling + 1 :])


def test_an_onlooker_expects_the_top_cards_with_the_president():
    sitting = Sitting(4).until(after_the_exchange, 1, PRESIDENT.plain_move)
    president, vice, _, last = sitting.position.posts
    worlds = guesses(sitting, vice)
    tops = [fmean(sum(hands[seat][-3:]) for hands in worlds) for seat in (president, last)]
    assert tops[0] > tops[1] + 1.5


def test_plain_players_are_told_from_others():
    def move(view):
        return view["legal"][-1] if view["seat"] == 1 else PRESIDENT.plain_move(view)

    sitting = Sitting(4).until(lambda position: position.hand_number == 3, 1, move)
    _, odd, *plain = HiddenCards(*sitting.seen(0)).plainness
    assert odd < 0.01
    assert min(plain) > 0.9


def test_a_plain_player_who_passes_a_single_card_has_nothing_higher():
    def someone_passed_a_single(position):
        passed = position.trick and not position.trick[-1].cards
        return position.hand_number == 3 and passed and [c[:-1] for c in position.top] == ["12"]

    sitting = Sitting(4).until(someone_passed_a_single, 3, PRESIDENT.plain_move)
    passer, above = sitting.position.trick[-1].seat, LEVEL["12o"] + 1
    worlds = guesses(sitting, sitting.seat)
    assert all(
        any(any(hand[above:]) for s, hand in enumerate(w) if s != sitting.seat) for w in worlds
    )
    assert fmean(any(hands[passer][above:]) for hands in worlds) < 0.1
