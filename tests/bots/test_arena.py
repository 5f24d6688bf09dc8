import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from games.bots.president.features import FEATURES
from games.bots.president.trained_player import TrainedPlayer
from games.rules.president import PRESIDENT
from games.rules.progress import Progress


def run(line):
    output = StringIO()
    call_command(*line.split(), stdout=output)
    return output.getvalue()


def records_in(folder):
    return [json.loads(file.read_text()) for file in sorted(folder.iterdir())]


def test_the_arena_rotates_seats_and_its_shares_are_those_of_its_records(tmp_path):
    output = run(f"arena easy plain plain --matches 6 --seed 3 --jobs 1 --records {tmp_path}")
    records = records_in(tmp_path)

    assert [record["players"].index("easy-1") for record in records] == [0, 1, 2, 0, 1, 2]
    winners = []
    for record in records:
        end = Progress(PRESIDENT.start(3, record["options"])).after_all(record["events"]).position
        assert list(end.places) == record["result"]["places"]
        winners.append(record["players"][end.places.index(1)])
    shares = {row.split()[0]: row.split()[1] for row in output.splitlines()[2:]}
    names = ("easy-1", "plain-2", "plain-3")
    assert shares == {name: f"{winners.count(name) / 6:.1%}" for name in names}


def test_the_arena_plays_by_house_rules(tmp_path):
    run(
        f'arena plain plain --matches 1 --jobs 1 --records {tmp_path} --options {{"equal":"skips"}}'
    )
    assert "skip" in {event["type"] for event in records_in(tmp_path)[0]["events"]}


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_seed_settles_the_matches_however_many_cores_play_them(tmp_path):
    for name, flags in {"a": "1 --jobs 1", "b": "1 --jobs 2", "c": "2 --jobs 1"}.items():
        run(f"arena easy easy easy --matches 3 --records {tmp_path / name} --seed {flags}")
    assert records_in(tmp_path / "a") == records_in(tmp_path / "b") != records_in(tmp_path / "c")


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("arena hard", "President is for 2 to 10 players"),
        ('arena hard plain --options {"equal":1}', "equal must be one of"),
        ("arena hard plain --options {", "--options"),
        ("arena hard wizard", "invalid choice"),
        ("arena hard plain --matches 0", "at least 1"),
        (f"arena hard plain --records {__file__}", "exists"),
        ("train_bot anywhere --hands 0", "at least 1"),
    ],
)
def test_bad_arguments_get_a_clear_error(line, complaint):
    with pytest.raises(CommandError, match=complaint):
        run(line)


def test_training_gives_the_same_weights_from_the_same_seed(tmp_path):
    for name in "ab":
        run(f"train_bot {tmp_path / name} --hands 10")
    one, other = TrainedPlayer.load(tmp_path / "a"), TrainedPlayer.load(tmp_path / "b")
    assert one.policy.rows == other.policy.rows
    assert len(one.value.rows) == FEATURES
