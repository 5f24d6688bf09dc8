import json
from io import StringIO
from pathlib import Path
from textwrap import dedent

import pytest
from django.core.management import CommandError, call_command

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


def test_the_arena_takes_every_name_that_a_release_has_offered():
    output = run('arena easy plain hard flat hasty --matches 1 --jobs 1 --options {"hands":1}')
    assert len(output.splitlines()[2:]) == 5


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
        ("arena hard wizard", "wizard is no bot and no file"),
        ("arena hard plain --matches 0", "at least 1"),
        (f"arena hard plain --records {__file__}", "exists"),
        ("train_bot anywhere --hands 0", "at least 1"),
    ],
)
def test_bad_arguments_get_a_clear_error(line, complaint):
    with pytest.raises(CommandError, match=complaint):
        run(line)


def bot_file(folder, source):
    (folder / "mybot.py").write_text(dedent(source))
    return folder / "mybot.py"


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_the_example_bot_plays_offline_as_it_is_and_under_its_files_name():
    example = Path(__file__).parents[2] / "examples" / "bot.py"
    answer = json.loads(run(f"arena {example} {example} plain --matches 1 --jobs 2 --json"))
    assert [each["name"] for each in answer["standings"]] == ["bot-1", "bot-2", "plain-3"]
    assert sum(each["first_places"]["value"] for each in answer["standings"]) == 1
    assert answer["standings"][0]["points_a_hand"]["low"] is None


def test_a_bot_file_gets_only_its_own_seats_view_and_can_spoil_nothing(tmp_path, capsys):
    nosy = """
        import random
        names = set()

        def choose(view, history):
            print("thinking")
            seat = view["seat"]
            names.add(view["players"][seat]["name"])
            assert len(names) == 1, "two entrants share a variable"
            assert history[-1]["seq"] == view["seq"]
            for deal in (each for each in history if each["type"] == "deal"):
                assert [bool(hand) for hand in deal["cards"]] == [n == seat for n in range(3)]
            move = random.choice(view["legal"])
            for each in (view["options"], *history):
                each.clear()
            return move
    """
    path = bot_file(tmp_path, nosy)
    for name in "ab":
        run(f"arena {path} {path} easy --matches 2 --jobs 1 --records {tmp_path / name}")
    assert records_in(tmp_path / "a") == records_in(tmp_path / "b")
    assert records_in(tmp_path / "a")[0]["options"]["hands"] == 3
    assert capsys.readouterr().out == ""


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("return 1 / 0", r'raised an exception:\nTraceback.*\n  File ".*mybot.py", line 2'),
        ("raise SystemExit", "raised an exception"),
        ("return None", "returned None, which is no move"),
        ("return {'type': 'leave'}", "chose an illegal move"),
        ("return {'type': 'play', 'cards': ['3o', '4o']}", "chose an illegal move.*3o"),
    ],
)
def test_a_failing_bot_stops_the_run_with_its_name_the_cause_and_a_record(tmp_path, body, cause):
    path = bot_file(tmp_path, f"def choose(view, history):\n    {body}")
    with pytest.raises(CommandError, match=f"mybot-2 {cause}") as stop:
        run(f"arena plain {path} --jobs 2 --records {tmp_path}")
    record = json.loads(Path(str(stop.value).split()[-1]).read_text())
    position = Progress(PRESIDENT.start(2)).after_all(record["events"]).position
    assert [record["players"][seat] for seat in position.to_act] == ["mybot-2"]


@pytest.mark.parametrize(("source", "cause"), [("def chose(", "SyntaxError"), ("", "'choose'")])
def test_a_file_that_is_no_bot_says_why(tmp_path, source, cause):
    with pytest.raises(CommandError, match=f"(?s)mybot-1 could not be loaded.*{cause}"):
        run(f"arena {bot_file(tmp_path, source)} plain --jobs 1")


def test_in_duplicate_every_bot_gets_every_seats_cards_and_equals_come_out_level(tmp_path):
    flags = f"--matches 5 --duplicate --jobs 1 --json --records {tmp_path}"
    answer, records = json.loads(run(f"arena plain plain plain {flags}")), records_in(tmp_path)
    deals = [record["events"][0] for record in records]
    assert deals == [deals[0]] * 3 + [deals[3]] * 3
    assert deals[0] != deals[3]
    assert [record["players"].index("plain-1") for record in records] == [0, 1, 2, 0, 1, 2]
    assert [each["first_places"]["value"] for each in answer["standings"]] == [
        pytest.approx(1 / 3)
    ] * 3
