"""A real server, killed without warning."""

import json

import pytest

from games.rules import GAMES
from games.rules.progress import Progress
from tests.server import Server, move, receive, seated, wait_until


@pytest.mark.slow
def test_a_kill_in_the_middle_of_an_exchange_loses_nothing_and_a_due_bot_then_moves(tmp_path):
    with Server(tmp_path, "--no-worker") as server:
        match_id, players = seated(server.players(*["aa", "bb", "cc", "dd"]), "president")
        path = f"/matches/{match_id}"
        view = players[0].get(path)
        while len(view["to_act"]) == 1:
            view = move(players[view["to_act"][0]], match_id)
        giver, leaver = (players[seat] for seat in view["to_act"])
        leaver.post(f"{path}/resign")  # with no worker, the stand-in's gift stays due
        with giver.socket(match_id) as socket:
            view = receive(socket)["view"]
            socket.send(json.dumps({**view["legal"][0], "seq": view["seq"]}))
            acknowledged = receive(socket)["view"]
            server.kill()

        server.start()
        views = [player.get(path) for player in players]
        assert acknowledged in views
        server.kill()

        server.arguments = ()
        server.start()
        wait_until(lambda: giver.get(path)["seq"] > acknowledged["seq"], "the stand-in's gift")
        for player in [each for each in players if each not in (giver, leaver)]:
            player.post(f"{path}/resign")
        record = giver.get(f"{path}/record")

    start = Progress(GAMES["president"].start(4, record["options"]))
    position = start.after_all(record["events"][: acknowledged["seq"]]).position
    for view in views:
        replayed = position.view(view["seat"]) | {"legal": view["legal"]}
        assert view.items() >= replayed.items()


def test_the_worker_acts_on_a_deadline_with_nobody_connected(server):
    match_id, (first, _) = seated(server.players("absent-a", "absent-b"), turn_seconds=5)
    events = wait_until(lambda: first.get(f"/matches/{match_id}/events?after=1")["events"])
    assert (events[0]["type"], events[0]["timeout"]) == ("flip", True)
