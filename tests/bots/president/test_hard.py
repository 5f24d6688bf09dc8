from random import Random

import pytest

from games.bots.arena import play_bout
from games.bots.president import training
from games.bots.president.endgame import winning_plays
from games.bots.president.fast_rules import FastHand, counted, play_of
from games.bots.president.features import FEATURES
from games.bots.president.hard import hard_move
from games.bots.president.match_value import match_value
from games.bots.president.trained_player import WEIGHTS, trained
from games.bots.president.turn import Turn
from games.rules.president import PRESIDENT
from tests.bots.positions import Sitting


def test_the_endgame_solver_finds_the_only_way_out():
    # Leading the four at once lets the seven go out.
    fast = FastHand([counted(["4c", "12c"]), counted(["7e"])], 0, [False] * 2, [0, 0])
    assert winning_plays(fast) == [play_of(["12c"])]


def wins_by_the_real_rules(position, seat):
    if position.finished[len(position.cards) - 2 :]:
        return position.posts[-1] != seat
    [mover] = position.to_act
    moves = Turn(position.view(mover)).moves.values()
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
    sitting = Sitting.typed("4c", "5c", hands=2).play("4c")
    sitting.deal("3o 3c 3e 3b 4c 5e 12c 12e", "6c 6e 7o 7c 10c 11e 1c 2c")
    assert hard_move(*sitting.seen(), Random(1))["cards"] == ["4c", "5e"]


def test_hard_outscores_plain_players_by_far():
    bouts = [play_bout(["hard", "plain", "plain", "plain"], 1, number) for number in range(4)]
    assert sum(bout.results[0].points_a_hand for bout in bouts) / 4 > 1  # the mean is 0.5


def test_in_the_last_hand_it_matters_where_the_nearest_rival_comes():
    view = {"seat": 0, "hand_number": 3, "scores": [3, 3, -1, -1], "leavers": []}
    view["options"] = {"hands": 3, "goal": None}
    assert match_value(view, [2, 0, 1, 3]) == pytest.approx(1, abs=0.05)
    assert match_value(view, [1, 0, 2, 3]) == pytest.approx(0, abs=0.05)
    assert match_value(view | {"leavers": [1]}, [1, 0, 2, 3]) == pytest.approx(1, abs=0.05)


@pytest.mark.parametrize("options", [{"hands": 3, "goal": None}, {"hands": None, "goal": 10}])
def test_earlier_in_a_match_each_place_is_worth_more_than_the_next(options):
    view = {"seat": 0, "hand_number": 1, "scores": [0] * 4, "leavers": [], "options": options}
    worths = [match_value(view, [*[1, 2, 3][:place], 0, *[1, 2, 3][place:]]) for place in range(4)]
    assert worths == sorted(set(worths), reverse=True)


def test_the_shipped_weights_are_small_and_fit_the_features():
    assert len(trained().policy.rows) == len(trained().value.rows) == FEATURES
    assert sum(file.stat().st_size for file in WEIGHTS.iterdir()) < 150_000


def test_a_little_training_improves_on_none():
    def mean_place(player):
        random, places = Random(5), []
        for _ in range(150):
            fast = training.random_start(random)
            fast.plain = [seat != 0 for seat in range(len(fast.hands))]
            places.append(player.play_out(fast, 0).index(0) / (len(fast.hands) - 1))
        return sum(places) / len(places)

    player = training.untrained(seed=1)
    before = mean_place(player)
    list(training.train(player, hands=400, seed=1))
    assert mean_place(player) < before - 0.1
