from random import Random

from games.rules import GAMES
from games.rules.drunkard.comeback import is_comeback
from games.rules.drunkard.position import FLIP


def test_a_comeback_is_a_win_from_six_cards_of_eighteen_or_fewer():
    found = []
    for seed in range(30):
        position = GAMES["drunkard"].start(2, {})
        pack = Random(seed).sample(position.pack, len(position.pack))
        log = [{"type": "deal", "cards": [pack[:18], pack[18:]]}]
        position, _ = position.apply(log[0])
        after_battles = []
        while position.to_act:
            position, events = position.apply({**FLIP, "seat": position.to_act[0]})
            log += events
            if not position.table:
                after_battles.append(position.view(None)["counts"])
        places = log[-1]["places"]
        fewest = min(counts[places.index(1)] for counts in after_battles)
        found.append(is_comeback(log))
        assert found[-1] == (fewest <= 6 and 2 in places)
    assert set(found) == {True, False}
