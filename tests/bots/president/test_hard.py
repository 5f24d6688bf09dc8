import subprocess
import sys
from random import Random

import pytest

from games.bots.arena import play_bout
from games.bots.president.hard import hard_move
from games.bots.president.match_value import match_value
from games.bots.president.network import WEIGHTS
from games.bots.president.sight import distinct
from games.bots.president.turn import table_in
from games.rules.president import PRESIDENT
from tests.bots.positions import Sitting


def wins_by_the_real_rules(position, seat):
    if position.finished[len(position.cards) - 2 :]:
        return position.posts[-1] != seat
    [mover] = position.to_act
    moves = distinct(position.legal(mover), position.order)
    outcomes = (wins_by_the_real_rules(position.apply(m | {"seat": mover})[0], seat) for m in moves)
    return any(outcomes) if mover == seat else all(outcomes)


@pytest.mark.parametrize(
    "options", [{}, {"equal": "skips", "passing": "final", "revolution": True, "top_card": "5o"}]
)
def test_hard_never_throws_away_a_won_endgame(options):
    won = 0
    for seed in range(25):
        for sitting in Sitting(3, hands=1, **options).turns(seed, PRESIDENT.plain_move):
            position, seat = sitting.position, sitting.seat
            small = len(position.finished) == 1 and sum(map(len, position.cards)) <= 6
            if small and position.hand_number == 1 and wins_by_the_real_rules(position, seat):
                move = hard_move(*sitting.seen(), Random(seed)) | {"seat": seat}
                assert wins_by_the_real_rules(position.apply(move)[0], seat)
                won += 1
    assert won > 20


def test_hard_keeps_its_sets_and_gives_back_low_lone_cards():
    sitting = Sitting.typed("4c", "5c", "6c", "7c", hands=2).play("4c", "5c", "6c")
    sitting.deal(
        "3o 3c 3e 3b 4c 5e 12c 12e 1o 1b",
        "4o 4e 5o 6o 7o 7c 10c 11e 12o 2b",
        "4b 5c 6c 6e 7e 10o 10e 11o 12b 2e",
        "5b 6b 7b 10b 11c 11b 1c 1e 2c 2o",
    )
    assert hard_move(*sitting.seen(0), Random(1))["cards"] == ["4c", "5e"]


def test_hard_outscores_plain_players_by_far():
    bouts = [play_bout(["hard", "plain", "plain", "plain"], 1, number) for number in range(4)]
    assert sum(bout.results[0].points_a_hand for bout in bouts) / 4 > 1  # the mean is 0.5


def worth(places, **view):
    view = {"seat": 0, "counts": [0] * 4, "multiplier": 1, "posts": [], "leavers": []} | view
    hands = table_in(view)
    hands.place[0] = places
    return match_value(hands, 0)[0]


def test_in_the_last_hand_it_matters_where_the_nearest_rival_comes():
    last = {"hand_number": 3, "scores": [3, 3, -1, -1], "options": {"hands": 3, "goal": None}}
    assert worth([1, 2, 0, 3], **last) == pytest.approx(1, abs=0.05)
    assert worth([1, 0, 2, 3], **last) == pytest.approx(0, abs=0.05)
    assert worth([1, 0, 2, 3], **last, leavers=[1]) == pytest.approx(1, abs=0.05)


@pytest.mark.parametrize("options", [{"hands": 3, "goal": None}, {"hands": None, "goal": 10}])
def test_earlier_in_a_match_each_place_is_worth_more_than_the_next(options):
    first = {"hand_number": 1, "scores": [0] * 4, "options": options}
    worths = [worth([place, *{0, 1, 2, 3} - {place}], **first) for place in range(4)]
    assert worths == sorted(set(worths), reverse=True)


def test_the_shipped_weights_are_small():
    assert WEIGHTS.stat().st_size < 2_000_000


def test_the_site_loads_without_numpy():
    site = "import config.asgi, config.urls, games.jobs, sys; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", site], text=True) == "False\n"
