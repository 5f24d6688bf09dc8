import json

import pytest

from games.rules import GAMES
from tests.golden import FOLDER, MATCHES, playthrough
from tests.records.samples import replayed


def record_named(name):
    return json.loads((FOLDER / f"{name}.json").read_bytes())


@pytest.mark.parametrize("name", MATCHES)
def test_an_old_record_gives_the_same_log_and_the_same_views(name):
    record = record_named(name)
    replay = replayed(record)
    assert replay.progress.position.over
    assert replay.log == record["events"]
    assert playthrough(replay) == (FOLDER / f"{name}.txt").read_text("utf-8")


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_golden_records_cover_every_choice_of_every_option(game):
    chosen = [each["options"] for each in map(record_named, MATCHES) if each["game"] == game.name]
    for option in game.options:
        used = {option.of(options) for options in chosen}
        assert len(used) > 1 if isinstance(option.values, range) else used == set(option.values)
