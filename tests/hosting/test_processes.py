"""Two Daphne processes and a worker, sharing PostgreSQL and Redis."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from websockets.exceptions import ConnectionClosed

from games.loadtest.site import TAPETE, Worker
from tests.server import PATIENCE, RemotePlayer, Server, move, receive, seated

pytestmark = pytest.mark.heavy


@pytest.fixture(scope="module")
def servers(shared, tmp_path_factory):
    """They start at the same moment on an empty database, so all three try to migrate it."""
    pair = [Server(tmp_path_factory.mktemp("machine"), "--no-worker", **shared) for _ in range(2)]
    worker = Worker([*TAPETE, "worker"], pair[0].log.with_name("worker.log"), env=pair[0].env)
    with ExitStack() as running:
        with ThreadPoolExecutor() as threads:
            list(threads.map(running.enter_context, [*pair, worker]))
        yield pair
    assert worker.process.returncode == 0


def test_of_those_that_start_together_one_sets_up_the_database_and_says_so(servers):
    logs = [log.read_text() for server in servers for log in server.log.parent.glob("*.log")]
    assert sorted("Setting up a new database" in log for log in logs) == [False, False, True]


def test_a_match_is_played_to_the_end_with_its_players_on_two_processes(servers):
    ana, boris = (s.players(name)[0] for s, name in zip(servers, ["ana", "boris"], strict=True))
    plan = {"game": "president", "seats": 3, "bots": ["plain"], "options": {"hands": 2}}
    match_id = ana.post("/matches", **plan)["id"]
    boris.post(f"/matches/{match_id}/join")

    def play(player):
        events, heartbeats = [], 0
        with player.socket(match_id) as connection:
            while True:
                message = json.loads(connection.recv(PATIENCE))
                heartbeats += "heartbeat" in message
                events += message.get("events", [])
                view = message.get("view", {"status": "", "legal": []})
                if view["status"] == "finished":
                    return events, heartbeats
                if view["legal"]:
                    connection.send(json.dumps({**view["legal"][-1], "seq": view["seq"]}))

    with ThreadPoolExecutor() as threads:
        outcomes = list(threads.map(play, [ana, boris]))
    for player, (events, heartbeats) in zip([ana, boris], outcomes, strict=True):
        assert events == player.get(f"/matches/{match_id}/events")["events"]
        # Were pushes not crossing, each turn would have waited for a heartbeat.
        assert heartbeats < len(events) / 10
    servers[0].manage("verify")


def test_a_sqlite_site_moves_to_postgres_and_back_while_both_run(servers, tmp_path):
    with Server(tmp_path, DATABASE_URL="", REDIS_URL="") as old:
        match_id, players = seated(old.players("Дарья", "Íñigo"), game="president")
        for player in players * 2:
            move(player, match_id)
        views = [player.get(f"/matches/{match_id}") for player in players]
        old.manage("backup", tmp_path / "from-sqlite")

        servers[0].manage("restore", tmp_path / "from-sqlite", "--replace")
        moved = [RemotePlayer(s, p.name, p.token) for s, p in zip(servers, players, strict=True)]
        assert [player.get(f"/matches/{match_id}") for player in moved] == views
        seated([*moved, *servers[0].players("newcomer")])
        for player in moved * 2:
            move(player, match_id)
        later = [player.get(f"/matches/{match_id}") for player in moved]
        assert later[0]["seq"] > views[0]["seq"]
        servers[1].manage("backup", tmp_path / "from-postgres")

        old.manage("restore", tmp_path / "from-postgres", "--replace")
        assert [player.get(f"/matches/{match_id}") for player in players] == later
        old.manage("verify")


def test_a_socket_that_has_seen_undone_moves_is_told_to_reload(servers, tmp_path):
    match_id, players = seated(servers[0].players("eva", "fedor"))
    servers[1].manage("backup", tmp_path / "backup")
    for player in players:
        move(player, match_id)
    with players[0].socket(match_id) as connection:
        receive(connection)
        servers[1].manage("restore", tmp_path / "backup", "--replace")
        assert "restored" in receive(connection, "error")["error"]["message"]
        with pytest.raises(ConnectionClosed, match="4409"):
            connection.recv(PATIENCE)
