from random import Random

import pytest

from games.rules.drunkard import DRUNKARD
from games.rules.errors import MalformedError
from games.rules.president import PRESIDENT
from tests.rules.positions import after, drunkard, president
from tests.rules.random_options import random_match, tables_with_every_value

PASS = {"type": "pass"}


def ordered(position, **given):
    return PRESIDENT.orders.move(position, 1, PRESIDENT.orders.read(position, given))


@pytest.mark.parametrize(("hand", "move"), [("4c 5c", PASS), ("4c 12c", None), ("4c 2o", None)])
def test_pass_when_stuck_passes_only_with_nothing_to_play(hand, move):
    assert ordered(president(f"3o 7o | {hand}", "0 7o"), pass_when_stuck=True) == move


@pytest.mark.parametrize(
    ("up_to", "cards"), [(10, None), (11, ["11e", "11c"]), (1, ["11e", "11c"])]
)
def test_an_order_to_answer_plays_the_lowest_set_up_to_its_rank(up_to, cards):
    position = president("3o 7o 7c | 10c 11c 11e 1c 1e 2o", "0 7o 7c")
    assert ordered(position, trick="answer", up_to=up_to).get("cards") == cards


def test_an_order_that_arrives_after_the_trick_it_names_does_nothing():
    position = president("3o 4o 5o | 12c 1c", "0 3o")
    late = {"trick": "pass", "trick_number": position.view(1)["trick_number"]}
    assert ordered(position, **late) == PASS
    assert ordered(after(position, "1 pass", "0 4o"), **late) is None


def test_no_order_leads():
    assert ordered(president("4c | 3o"), trick="answer", up_to=2) is None


def test_an_order_for_a_trick_lapses_with_it():
    position = president("3o 4o 5o | 12c 1c", "0 3o")
    kept = PRESIDENT.orders.read(position, {"trick": "pass", "pass_when_stuck": True})
    assert PRESIDENT.orders.move(position, 1, kept) == PASS
    position = after(position, "1 pass", "0 4o")
    assert PRESIDENT.orders.in_force(position, kept) == {"pass_when_stuck": True}
    assert PRESIDENT.orders.move(position, 1, kept) is None


@pytest.mark.parametrize(
    ("given", "flips"),
    [({"flip": "battles", "battles": 1}, 2), ({"flip": "dispute"}, 4), ({"flip": "end"}, 12)],
)
def test_flip_for_me_stops_where_it_was_told_to(given, flips):
    position = drunkard("KD 9D 6D AD | 7C 9C 6C 8C 10C JC", max_battles=5)
    kept, made = DRUNKARD.orders.read(position, given), 0
    while not position.over and DRUNKARD.orders.move(position, position.to_act[0], kept):
        position, made = after(position, f"{position.to_act[0]} flip"), made + 1
    assert made == flips


@pytest.mark.parametrize(
    ("game", "given"),
    [
        (PRESIDENT, {"trick": "answer"}),
        (PRESIDENT, {"up_to": 7}),
        (PRESIDENT, {"flip": "end"}),
        (DRUNKARD, {"flip": "battles"}),
        (DRUNKARD, {"flip": "battles", "battles": 0}),
    ],
)
def test_orders_that_make_no_sense_are_refused(game, given):
    with pytest.raises(MalformedError):
        game.orders.read(game.start(2), given)


def test_orders_make_only_legal_moves_under_any_house_rules():
    """An illegal one would undo the opponent's move that it answers."""
    random, made = Random(1), 0
    for seats, options in tables_with_every_value(PRESIDENT, random, least=4):
        for position, _ in random_match(PRESIDENT, seats, options)[:150]:
            for seat in position.to_act:
                hand = list(position.cards[seat])
                plan = {"answer_with": hand, "leads": [[random.choice(hand)]]}
                for given in (plan, {"go_out": True, "trick": "answer", "up_to": 2}):
                    kept = PRESIDENT.orders.read(position, given)
                    if move := PRESIDENT.orders.move(position, seat, kept):
                        position.apply(move | {"seat": seat})  # which raises if it is illegal
                        made += 1
    assert made > 500
