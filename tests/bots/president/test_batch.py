import subprocess
import sys
from collections import Counter
from itertools import islice
from random import Random

import pytest

from games.bots.president import simulation
from games.bots.president.batch.hands import Hands
from games.bots.president.fast_rules import FastHand, FastRules, counted, play_of
from games.bots.president.simulation import Simulation
from games.rules.president import PRESIDENT
from tests.bots.positions import Sitting
from tests.rules.random_options import tables_with_every_value

TABLES = [(4, {}), (10, {}), *tables_with_every_value(PRESIDENT, Random(3), least=24)]


def orders(monkeypatch, sitting, worlds, *, together, choices=5, varied=False):
    monkeypatch.setattr(simulation, "FEWEST_TOGETHER", 0 if together else 10**6)
    trial = Simulation(*sitting.seen(), Random(1), worth=tuple, varied=varied)
    trial.run(list(trial.turn.moves)[-choices:], worlds)
    return trial.results


@pytest.mark.parametrize(("seats", "options"), TABLES)
def test_hands_played_together_end_as_they_do_one_by_one(monkeypatch, seats, options):
    sittings = Sitting(seats, **options | {"hands": 2, "goal": None}).turns(seed=seats)
    for number, sitting in enumerate(sittings):
        if number % (7 * seats + 1) == 2 or len(sitting.position.unanswered_tributes) == 1:
            together = orders(monkeypatch, sitting, 2, together=True)
            assert together == orders(monkeypatch, sitting, 2, together=False)


def test_the_top_card_joins_its_own_rank_after_a_revolution():
    hands = [counted(["4o", "4c", "4e", "4b", "2o", "2c"]), counted(["7c"])]
    fast = FastHand(hands, 0, [False] * 2, [0, 0], rules=FastRules(revolution=True))
    together = Hands(fast, [b"".join(hands)], [bytes(2)])
    for play in (["4o", "4c", "4e", "4b"], ["2o", "2c"]):
        together.open_with([play_of(play)])
    assert together.cards[0, 0] == 0


def test_whims_vary_the_play_as_much_together_as_one_by_one(monkeypatch):
    [sitting] = islice(Sitting(2).turns(seed=1), 10, 11)  # no card is hidden from two

    def share_won(**how):
        results = orders(monkeypatch, sitting, 300, choices=1, varied=True, **how)
        return Counter(order[0] for each in results.values() for order in each)[sitting.seat] / 300

    assert 0.2 < (together := share_won(together=True)) < 0.8
    assert together == pytest.approx(share_won(together=False), abs=0.1)


def test_the_site_loads_without_numpy():
    site = "import config.asgi, config.urls, games.jobs, sys; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", site], text=True) == "False\n"
