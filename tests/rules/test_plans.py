from collections import Counter
from random import Random

import pytest

from games.rules.errors import IllegalError, MalformedError
from games.rules.president import PRESIDENT
from games.rules.shuffle import Shuffle
from tests.rules.positions import after, president
from tests.rules.random_options import tables_with_every_value

ORDERS = PRESIDENT.orders


def plan(position, seat=1, answer_with="", leads=(), **others):
    given = {"answer_with": answer_with.split(), "leads": [each.split() for each in leads]}
    return ORDERS.for_seat(position, seat, ORDERS.read(position, given | others))


def made(position, kept, seat=1):
    move = ORDERS.move(position, seat, kept)
    return move and (" ".join(sorted(move.get("cards", []))) or "pass")


@pytest.mark.parametrize(
    ("given", "move"),
    [
        ({"answer_with": "4c 12c 12e 10c 10e"}, "10c 10e"),
        ({"answer_with": "10c 12c 12e 2o"}, "12c 12e"),
        ({"answer_with": "10c 2o"}, "2o"),
        ({"answer_with": "4c 10c", "pass_when_stuck": True}, None),
        ({"answer_with": "10c 10e 12c 12e", "keep_sets": True}, "12c 12e"),
        ({"answer_with": "10c 10e 10b", "keep_sets": True}, None),
        ({"answer_with": "10c 10e", "trick": "pass"}, "pass"),
        ({"answer_with": "12c 12e", "trick": "answer", "up_to": 7}, "pass"),
    ],
)
def test_an_answer_is_the_lowest_set_of_the_released_cards(given, move):
    position = president("3o 7o 7c | 4c 10c 10e 10b 12c 12e 2o", "0 7o 7c")
    assert made(position, plan(position, **given)) == move


def test_only_the_order_to_pass_passes():
    position = president("3o 7o | 4c 5c", "0 7o")
    assert made(position, plan(position, answer_with="4c", go_out=True)) is None
    assert made(position, plan(position, answer_with="4c", pass_when_stuck=True)) == "pass"


def test_going_out_comes_before_the_plan_and_after_an_order_for_the_trick():
    leading = president("4c | 3o 3c")
    assert made(leading, plan(leading, leads=["3o"], go_out=True)) == "3c 3o"
    answering = president("3o 7o 7c | 2o 2c", "0 7o 7c")
    assert made(answering, plan(answering, answer_with="2o", go_out=True)) == "2c 2o"
    assert made(answering, plan(answering, go_out=True, trick="pass")) == "pass"


def test_leads_go_in_order_with_what_is_left_of_them():
    position = president("3o 4o 4c | 5c 5e 6c 7c 12c", "0 3o")
    kept = plan(position, leads=["6c", "5c 5e", "7c"])
    position = after(position, "1 6c", "0 pass", "1 5c", "0 pass")
    assert ORDERS.in_force(position, kept) == {"leads": [["5e"], ["7c"]]}
    assert made(position, kept) == "5e"
    assert made(after(position, "1 5e", "0 pass", "1 7c", "0 pass"), kept) is None


def test_with_two_packs_a_card_that_is_named_once_is_spent_once():
    position = president("3o 4o 4c | 5c 5c 6c 6c 7c", "0 3o", packs=2)
    kept = plan(position, answer_with="5c", leads=["6c"])
    position = after(position, "1 5c", "0 pass")
    assert ORDERS.in_force(position, kept) == {"leads": [["6c"]]}
    kept = ORDERS.after_order(position, kept)
    assert made(after(position, "1 6c", "0 pass"), kept) is None


def test_only_going_out_outlasts_the_hand_and_nothing_is_given_in_the_exchange():
    position = president("3o | 5c 6c")
    kept = plan(position, answer_with="5c", leads=["6c"], keep_sets=True, go_out=True)
    position = after(position, "0 3o", "4c 4e | 5c 6c 1c 2c")
    assert ORDERS.in_force(position, kept) == {"go_out": True}
    assert made(position, plan(position, 0, leads=["4c"]), 0) is None
    assert ORDERS.in_force(position, plan(position, answer_with="12b", hand_number=1)) == {}


@pytest.mark.parametrize(
    ("given", "error"),
    [
        ({"answer_with": ["3o"]}, IllegalError),
        ({"answer_with": ["5c", "5c"]}, IllegalError),
        ({"answer_with": ["ace"]}, IllegalError),
        ({"leads": [["5c"], ["4o"]]}, IllegalError),
        ({"leads": [["5c", "6c"]]}, IllegalError),
        ({"leads": [[]]}, IllegalError),
        ({"leads": ["5c"]}, MalformedError),
        ({"leads": [["5c"]] * 97}, MalformedError),
        ({"answer_with": "5c"}, MalformedError),
        ({"answer_with": [["5c"]]}, MalformedError),
        ({"go_out": 1}, MalformedError),
        ({"seat": 0}, MalformedError),
    ],
)
def test_a_plan_that_makes_no_sense_is_refused(given, error):
    position = president("3o 4o | 5c 6c")
    with pytest.raises(error):
        ORDERS.for_seat(position, 1, ORDERS.read(position, given))


def test_under_any_house_rules_a_plan_makes_its_lowest_legal_answer():
    random, answers = Random(1), 0
    for seats, options in tables_with_every_value(PRESIDENT, random, least=12):
        position = PRESIDENT.start(seats, options)
        cards = Shuffle(random.randbytes(32)).deal(1, position.pack, seats)
        position, _ = position.apply({"type": "deal", "cards": cards})
        while position.to_act:
            [seat] = position.to_act
            hand, legal, level = position.cards[seat], position.legal(seat), position.order.level
            released = random.sample(hand, random.randint(0, len(hand)))
            sets = [move["cards"] for move in legal if "cards" in move and position.top]
            heights = [max(map(level.get, s)) for s in sets if Counter(s) <= Counter(released)]
            move = ORDERS.move(position, seat, plan(position, seat, " ".join(released)))
            assert bool(move) == bool(heights)
            if move:
                assert Counter(move["cards"]) <= Counter(released)
                assert max(map(level.get, move["cards"])) == min(heights)
                answers += 1
            position, _ = position.apply((move or legal[-1]) | {"seat": seat})
    assert answers > 100
