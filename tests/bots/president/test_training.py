from importlib.util import find_spec

import numpy as np
import pytest
from django.core.management import call_command

from games.bots.president import network
from games.bots.president.hands import plain_plays
from games.bots.president.self_play import Tables
from tests.conftest import missing


def test_self_play_deals_whole_packs_and_ends_each_match_with_one_winner():
    tables, matches = Tables(40, "seed"), 0
    for _ in range(300):
        hands = tables.hands
        assert set((hands.cards + hands.played).sum((1, 2))) <= {40, 48, 80, 96}
        rewards, ended = tables.make(plain_plays(hands.legal()))
        assert np.allclose(rewards[:, :, 0].sum(1), ended[:, 1])
        assert (np.sort(rewards[ended[:, 0], :, 0]) == [0] * 9 + [1]).all()
        assert (rewards[:, :, 1].min(1) == -1 * ended[:, 1]).all()
        matches += ended[:, 0].sum()
    assert matches > 30


@pytest.mark.heavy
def test_training_goes_on_from_its_checkpoint_and_a_seed_settles_it(tmp_path):
    if not find_spec("torch"):
        missing("PyTorch")

    def trained(name, hands):
        call_command("train_bot", tmp_path / name, hands=hands)
        return np.load(tmp_path / name / network.WEIGHTS.name)["arr_0"]

    first = trained("a", hands=1)
    assert first.shape == network.load(network.WEIGHTS)[0].shape
    assert (trained("b", hands=1) == first).all()
    assert (trained("a", hands=1) == first).all()
    moved = np.abs(trained("a", hands=200) - first).max()
    assert 0 < moved < 0.02  # a new start would differ by ten times as much
