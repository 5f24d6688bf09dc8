from itertools import islice
from random import Random

import pytest

from games.bots import LEVELS, choose
from games.bots.arena import ENTRANTS
from games.bots.president import hard
from games.rules.drunkard import DRUNKARD
from games.rules.president import PRESIDENT
from tests.bots.positions import Sitting
from tests.rules.random_options import tables_with_every_value


@pytest.fixture(autouse=True)
def _brief_search(monkeypatch):
    monkeypatch.setattr(hard, "WORLDS", 2)


def chosen(level, sitting, seed=0):
    return choose("president", level, *sitting.seen(), Random(seed))


@pytest.mark.parametrize("seats", range(2, 11))
@pytest.mark.parametrize(("pack", "packs"), [(40, 1), (48, 1), (40, 2), (48, 2)])
def test_every_level_moves_legally_at_any_table_and_in_the_exchange(seats, pack, packs):
    kinds = set()
    sittings = Sitting(seats, pack=pack, packs=packs, hands=2).turns(seed=seats)
    for number, sitting in enumerate(sittings):
        if number % 17 == 0 or sitting.position.unanswered_tributes:
            for level in LEVELS:
                move = chosen(level, sitting)
                assert move in sitting.position.legal(sitting.seat)
                kinds.add(move["type"])
    assert {"play", "give"} <= kinds


@pytest.mark.parametrize(("seats", "options"), tables_with_every_value(PRESIDENT, Random(2), 18))
def test_every_bot_moves_legally_under_any_house_rules(seats, options):
    sitting = Sitting(seats, **options | {"hands": 2, "goal": None})
    for number, _ in enumerate(sitting.turns(seats, PRESIDENT.plain_move)):
        if number % 13 == 0 or sitting.position.unanswered_tributes:
            for level in ENTRANTS if number % 39 == 0 else LEVELS:
                assert chosen(level, sitting) in sitting.position.legal(sitting.seat)


def test_plain_is_the_yardstick_of_the_rules():
    for sitting in Sitting(4).turns(seed=1):
        assert chosen("plain", sitting) == PRESIDENT.plain_move(sitting.position.view(sitting.seat))


def with_two_rivals_hands_mixed(sitting, random):
    """The same match in the first hand, but dealt so that two rivals now hold other cards."""
    one, other = random.sample([seat for seat in range(4) if seat != sitting.seat], 2)
    held, dealt = sitting.position.cards, [list(hand) for hand in sitting.log[0]["cards"]]
    for a, b in zip(held[one], reversed(held[other]), strict=False):
        if "3o" not in (a, b):  # it decides who leads
            dealt[one][dealt[one].index(a)], dealt[other][dealt[other].index(b)] = b, a
    twin = Sitting(4).apply({"type": "deal", "cards": dealt})
    for event in sitting.log:
        if event["type"] in ("play", "pass"):
            twin.apply(event)
    return twin


@pytest.mark.parametrize("level", ENTRANTS)
def test_rearranging_unseen_cards_changes_no_choice(level):
    random = Random(2)
    for seed, sitting in enumerate(islice(Sitting(4).turns(seed=2), 24)):
        twin = with_two_rivals_hands_mixed(sitting, random)
        assert twin.position.cards != sitting.position.cards
        assert chosen(level, twin, seed) == chosen(level, sitting, seed)


@pytest.mark.parametrize("level", ENTRANTS)
def test_a_bot_copes_with_a_partial_deal_and_no_history(level):
    view, _ = Sitting.typed("4c 4e 9o 2o", "5c 1e", "6c", pack=48).seen()
    assert choose("president", level, view, [], Random(0)) in view["legal"]


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_flips_in_drunkard(level):
    position, _ = DRUNKARD.start(2).apply({"type": "deal", "cards": [["AS"], ["KS"]]})
    assert choose("drunkard", level, position.view(0), [], Random(0)) == {"type": "flip"}


def test_easy_usually_plays_plainly_but_wastes_high_cards_and_splits_sets():
    sitting = Sitting.typed("4c 4e 12c 12e 2o", "5c")
    moves = [" ".join(chosen("easy", sitting, seed)["cards"]) for seed in range(200)]
    assert max(moves, key=moves.count) == "4e 4c"
    assert set(moves) == {"4e 4c", "12e 12c", "4c", "4e"}


@pytest.mark.parametrize("level", ["easy", "medium"])
@pytest.mark.parametrize(("seats", "options"), [(4, {}), (3, {"twos": "low", "revolution": True})])
def test_no_level_that_slips_passes_up_going_out_or_spends_its_best_on_a_three(
    level, seats, options
):
    outs = lows = 0
    for seed, sitting in enumerate(Sitting(seats, hands=6, **options).turns(seed=1)):
        position, hand = sitting.position, sitting.position.cards[sitting.seat]
        cards = chosen(level, sitting, seed).get("cards", [])
        if any(len(move.get("cards", ())) == len(hand) for move in position.legal(sitting.seat)):
            assert len(cards) == len(hand)
            outs += 1
        elif position.top and position.order.level[position.top[0]] <= 1:
            assert hand[-1] not in cards or len({card[:-1] for card in hand}) <= 2
            lows += 1
    assert min(outs, lows) > 5
