from random import Random

import pytest

from games.bots.president.fast_rules import counted
from games.bots.president.hidden_cards import World
from games.bots.president.turn import Turn, choice_of
from games.rules.president import PRESIDENT
from games.rules.president.cards import order_of
from tests.bots.positions import Sitting
from tests.rules.random_options import tables_with_every_value, unknown_options

# Add an option here once the fast rules follow it, or need not.
KNOWN = """
    hands goal pack:40,48 packs:1,2 equal:no,allowed,skips passing:free,final twos:high,low
    top_card:2o,1o,3o,5o,none highest_cuts:False,True revolution:False,True give_back:any,worst
    first_lead:last,president titles:folk,polite
"""
USUAL = [(2 + n % 9, {"pack": (40, 48)[n % 2], "packs": 1 + n // 18}) for n in range(36)]
TABLES = [*USUAL, *tables_with_every_value(PRESIDENT, Random(1), least=72)]


def true_world(position):
    order = order_of(position.options)
    return World([counted(hand, order) for hand in position.cards], [False] * position.seats)


def assert_alike(fast, position):
    rebuilt = Turn(position.view(position.to_act[0])).fast_hand(true_world(position))
    for name in ("turn", "hands", "sizes", "unplayed", "top", "finished", "rules", "locked_out"):
        assert getattr(fast, name) == getattr(rebuilt, name), name
    assert fast.waiting == rebuilt.waiting


def test_the_fast_rules_know_every_option():
    assert unknown_options(PRESIDENT, KNOWN) == set()


@pytest.mark.parametrize("seed", range(len(TABLES)))
def test_the_fast_rules_keep_in_step_with_the_real_ones(seed):
    random, (seats, options) = Random(seed), TABLES[seed]
    sitting = next(Sitting(seats, **options).turns(seed))
    fast = Turn(sitting.position.view(sitting.seat)).fast_hand(true_world(sitting.position))
    while fast.holders:
        assert_alike(fast, sitting.position)
        view = sitting.position.view(sitting.seat)
        turn = Turn(view)
        assert set(fast.plays()) == set(turn.moves)
        assert fast.plain_play() == choice_of(PRESIDENT.plain_move(view), turn.order)

        # Large sets are favoured, or revolutions would be rare.
        [choice] = random.choices(list(turn.moves), [1 + size**3 for _, size in turn.moves])
        fast.make(choice)
        sitting.apply(turn.moves[choice] | {"seat": sitting.seat})
    assert tuple(fast.finished) == sitting.position.posts


@pytest.mark.parametrize("seed", range(len(USUAL), len(TABLES), 4))
def test_the_exchange_ends_in_the_same_hands_and_lead(seed):
    seats, options = TABLES[seed]
    sitting = Sitting(seats, **options | {"hands": 2, "goal": None})
    sitting.until(lambda now: len(now.unanswered_tributes) == 1, seed, PRESIDENT.plain_move)
    turn = Turn(sitting.position.view(sitting.seat))
    choice = Random(seed).choice(list(turn.moves))
    [fast] = turn.after(true_world(sitting.position), [choice])
    assert_alike(fast, sitting.apply(turn.moves[choice] | {"seat": sitting.seat}).position)
