from random import Random

import pytest

from games.bots.network import Network

PLACES = 20


def test_the_packed_network_agrees_with_plain_arithmetic():
    random = Random(1)
    weights = [[random.randint(-(1 << PLACES), 1 << PLACES) for _ in range(8)] for _ in range(12)]
    network = Network(weights, PLACES)
    for _ in range(100):
        features = random.choices(range(12), k=6)
        units = [max(sum(weights[feature][unit] for feature in features), 0) for unit in range(8)]
        expected = (sum(units[::2]) - sum(units[1::2])) / (1 << PLACES)
        assert network.output(network.hidden(features)) == expected
        assert (
            network.output(network.hidden(features[3:], network.hidden(features[:3]))) == expected
        )


def test_it_learns_exclusive_or():
    network = Network.untrained(features=4, units=16, places=PLACES, spread=0.2, seed=1)
    cases = [([0, 2], -1), ([0, 3], 1), ([1, 2], 1), ([1, 3], -1)]
    for features, wanted in cases * 300:
        hidden = network.hidden(features)
        network.learn(features, network.step(hidden, 0.02 * (wanted - network.output(hidden))))
    for features, wanted in cases:
        assert network.output(network.hidden(features)) == pytest.approx(wanted, abs=0.01)


def test_a_stored_network_gives_nearly_the_same_answers():
    network = Network.untrained(features=5, units=16, places=PLACES, spread=0.5, seed=2)
    stored = Network.from_bytes(network.to_bytes())
    for features in ([0], [1, 2], [0, 3, 4]):
        wanted = network.output(network.hidden(features))
        assert stored.output(stored.hidden(features)) == pytest.approx(wanted, abs=0.02)
