from random import Random

import pytest

from games.bots.president.belief import World
from games.bots.president.sketch import counted, plain_play, plays
from games.bots.president.turn import Turn, choice_of
from games.rules.president import PRESIDENT
from tests.bots.positions import Sitting


def true_world(position):
    return World([counted(hand) for hand in position.cards], [False] * position.seats)


@pytest.mark.parametrize("seed", range(36))
def test_a_sketch_keeps_in_step_with_the_real_rules(seed):
    random, seats = Random(seed), 2 + seed % 9
    sitting = next(Sitting(seats, pack=(40, 48)[seed % 2], packs=1 + seed // 18).turns(seed))
    sketch = Turn(sitting.position.view(sitting.seat)).sketch(true_world(sitting.position))
    while sketch.holders:
        view = sitting.position.view(sitting.seat)
        turn = Turn(view)
        rebuilt = turn.sketch(true_world(sitting.position))
        for name in ("turn", "hands", "sizes", "unplayed", "top", "finished"):
            assert getattr(sketch, name) == getattr(rebuilt, name)
        assert not view["table"] or sketch.waiting == rebuilt.waiting
        hand = sketch.hands[sketch.turn]
        assert set(plays(hand, sketch.top)) == set(turn.moves)
        assert plain_play(hand, sketch.top) == choice_of(PRESIDENT.plain_move(view))

        choice = random.choice(list(turn.moves))
        sketch.make(choice)
        sitting.apply(turn.moves[choice] | {"seat": sitting.seat})
    assert tuple(sketch.finished) == sitting.position.posts
