"""Rules can change without changing what a cache, a log or a record of before means."""

import json
from dataclasses import dataclass, replace

import pytest

from games.records.errors import RecordError
from games.records.writing import record_json
from games.rules import GAMES, cache, game_named
from games.rules.drunkard import DRUNKARD
from games.rules.drunkard.position import Drunkard
from games.rules.options import Option
from games.rules.progress import Progress
from tests.records.samples import replayed
from tests.rules.positions import drunkard, event

PROGRESS = Progress(drunkard("KD 9D | 7C 9C", 1))


@dataclass(frozen=True, kw_only=True)
class Backwards(Drunkard):
    luck: int = 0

    def _ended(self):
        return replace(self, places=super()._ended().places[::-1])


def test_a_cache_is_json_that_its_own_shape_reads_back():
    text = cache.dump(DRUNKARD, PROGRESS)
    assert json.loads(text)["position"]["cards"] == [["9D"], ["7C", "9C"]]
    assert cache.load(replace(DRUNKARD), text) == PROGRESS


@pytest.mark.parametrize(
    "change",
    [
        {"position": Backwards},
        {"version": 2},
        {"options": [*DRUNKARD.options, Option("luck", (False, True), default=False)]},
    ],
)
def test_a_cache_of_another_shape_is_stale(change):
    assert cache.load(replace(DRUNKARD, **change), cache.dump(DRUNKARD, PROGRESS)) is None


@pytest.mark.parametrize("text", ["", PROGRESS.to_json(), cache.dump(DRUNKARD, PROGRESS)[:-9]])
def test_an_unstamped_or_unreadable_cache_is_none(text):
    assert cache.load(DRUNKARD, text) is None


def test_a_record_is_played_by_its_own_version(monkeypatch):
    second = replace(DRUNKARD, version=2, position=Backwards, earlier=[DRUNKARD])
    monkeypatch.setitem(GAMES, "drunkard", second)
    assert game_named("drunkard") is second
    events = [event(each) for each in ("KD | 7C", "0 flip", "1 flip")]
    record = record_json(second, ["a", "b"], events, second.start(2), None)
    for stated, places in [({}, (2, 1)), ({"rules": 1}, (1, 2)), ({"rules": None}, (1, 2))]:
        assert replayed(record | stated).progress.position.places == places
    with pytest.raises(RecordError, match="'rules' is 3"):
        replayed(record | {"rules": 3})
