import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.server import PATIENCE, wait_until

EXAMPLE = Path(__file__).parent.parent / "examples" / "bot.py"


@pytest.fixture(scope="module")
def players(server):
    return server.players("example-one", "example-two")


def run_example(player, *match_id):
    environment = os.environ | {"TAPETE_TOKEN": player.token, "no_proxy": "127.0.0.1"}
    command = [sys.executable, EXAMPLE, player.server.url, *match_id]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen(command, env=environment, text=True, **pipes)


def test_the_example_is_short():
    assert len(EXAMPLE.read_text().splitlines()) < 110


@pytest.mark.slow
def test_two_copies_of_the_example_play_a_match_with_an_exchange_against_a_hard_bot(players):
    host = players[0]
    match = host.post("/matches", game="president", seats=3, bots=["hard"], options={"hands": 2})
    programs = [run_example(player, match["id"]) for player in players]
    try:
        outputs = [program.communicate(timeout=3 * PATIENCE) for program in programs]
    finally:
        for program in programs:
            program.kill()

    record = host.get(f"/matches/{match['id']}/record")
    places = dict(zip(record["players"], record["result"]["places"], strict=True))
    assert outputs == [(f"Place {places[player.name]}\n", "") for player in players]
    assert "give" in {event["type"] for event in record["events"]}


@pytest.mark.slow
def test_the_example_says_why_it_could_not_join(players):
    program = run_example(players[0], "nosuchmatch")
    assert "there is no such match" in program.communicate(timeout=PATIENCE)[1]
    assert program.returncode == 1


@pytest.mark.slow
def test_the_example_finds_its_own_matches_and_accepts_invitations(server):
    host, program = server.players("example-host", "example-guest")
    plan = {"game": "president", "seats": 3, "bots": ["easy"], "options": {"hands": 1}}

    def is_played_out(match_id):
        wait_until(lambda: host.get(f"/matches/{match_id}")["status"] == "playing", "the start")
        host.post(f"/matches/{match_id}/resign")
        wait_until(lambda: host.get(f"/matches/{match_id}")["status"] == "finished", "the end")
        return host.get(f"/matches/{match_id}")["places"]

    earlier = host.post("/matches", **plan)["id"]
    program.post(f"/matches/{earlier}/join")
    with run_example(program) as running:
        try:
            assert sorted(is_played_out(earlier)) == [1, 2, 3]
            invited = host.post("/matches", invite=[program.name], **plan)["id"]
            assert sorted(is_played_out(invited)) == [1, 2, 3]
        finally:
            running.kill()
