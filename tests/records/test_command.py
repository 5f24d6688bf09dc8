import json
import os
import subprocess
import sys

from django.core.management import call_command

from tests.records.samples import played, typed
from tests.server import MANAGE


def test_it_prints_a_line_a_record_goes_on_after_bad_ones_and_needs_no_database(tmp_path):
    whole, illegal = played(), typed(events=[{"type": "pass", "seat": 0}])
    (tmp_path / "one.json").write_text(json.dumps(typed()), "utf-16")
    (tmp_path / "many.JSONL").write_text(f"{json.dumps(illegal)}\n{json.dumps(whole)}\n")
    env = {k: v for k, v in os.environ.items() if k != "DATABASE_URL"}
    env |= {"TAPETE_DATA_DIR": str(tmp_path / "data"), "DJANGO_SETTINGS_MODULE": "config.settings"}
    command = [sys.executable, MANAGE, "replay", "one.json", "absent", "many.JSONL", "--json"]
    done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)

    position, absent, bad, finished = map(json.loads, done.stdout.splitlines())
    assert position == {
        "over": False,
        "to_act": [0],
        "legal": {"0": [{"type": "play", "cards": ["7c"]}]},
        "cards": [["7c"], ["5e", "2o"]],
        "places": None,
        "scores": [0, 0],
        "deals_proved": None,
    }
    assert absent["error"]["event"] is None
    assert bad["error"] == {
        "event": 1,
        "message": "line 1: event 1: seat 0 (José): a deal is due before any move",
    }
    assert (finished["over"], finished["places"]) == (True, whole["result"]["places"])
    assert done.returncode == 1
    assert not list(tmp_path.glob("data/*.sqlite3"))


def test_without_json_it_tells_the_match_in_words(tmp_path, capsys):
    (path := tmp_path / "one.json").write_text(json.dumps(typed()))
    call_command("replay", path)
    assert capsys.readouterr().out.strip().splitlines()[1:] == [
        "President: José, Даша",
        "Options: pack 40, packs 1, hands 1",
        "     1  Dealt: José [3o 7c], Даша [5e 2o]",
        "     2  José plays 3o",
        "     3  Даша passes",
        "     4    José takes the trick",
        "The record stops here. To act: José",
        "  José: 7c",
        "  Даша: 5e 2o",
        "The record carries no shuffle proof.",
    ]


def test_what_was_skipped_is_named_apart_from_the_answer(tmp_path, capsys):
    (path := tmp_path / "two.jsonl").write_text(f"\n{json.dumps(typed(note='mine'))}")
    call_command("replay", path, "--json")
    said = capsys.readouterr()
    assert json.loads(said.out)["to_act"] == [0]
    assert "warning: line 2: keys that mean nothing here were skipped: 'note'" in said.err


def test_it_says_what_it_did_not_check(tmp_path, capsys):
    (path := tmp_path / "one.json").write_text(json.dumps(played() | {"id": "aB3"}))
    call_command("replay", path)
    told = capsys.readouterr().out
    assert "not the moves, the names or the times" in told
    assert "It claims to be match aB3" in told
