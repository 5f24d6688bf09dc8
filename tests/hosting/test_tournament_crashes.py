import time
from random import Random

import pytest

from tests.server import Server, wait_until

pytestmark = pytest.mark.slow
ENTRANTS, ROUNDS = 12, 4


def test_rounds_are_paired_and_counted_once_however_the_server_is_killed(tmp_path):
    with Server(tmp_path) as server:
        players = server.players(*(f"player{number}" for number in range(ENTRANTS)))
        olga, random = players[0], Random(0)
        plan = {"name": "Cup", "game": "drunkard", "format": "swiss", "turn_seconds": 3600}
        address = "/tournaments/" + olga.post("/tournaments", **plan, rounds=ROUNDS)["id"]
        for player in players:
            player.post(f"{address}/join")
        olga.post(f"{address}/start")
        for number in range(ROUNDS):
            wait_until(lambda done=number: len(olga.get(address)["rounds"]) > done)
            for match_id in olga.get(address)["rounds"][number]["matches"]:
                olga.post(f"{address}/matches/{match_id}/end")
            time.sleep(random.random())  # the worker counts and pairs within about this long
            server.kill()
            server.start()
        wait_until(lambda: olga.get(address)["status"] == "finished")
        seen = olga.get(address)
        assert [len(each["matches"]) for each in seen["rounds"]] == [ENTRANTS // 2] * ROUNDS
        assert {each["points"] for each in seen["standings"]} == {500 * ROUNDS}
        assert f"Matches checked: {ROUNDS * ENTRANTS // 2}." in server.manage("verify")
