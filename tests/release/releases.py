"""The frozen releases, and the ways of looking at a release that freezing and testing share."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.server import PATIENCE, RemotePlayer, move, receive, seated, wait_until

HERE = Path(__file__).parent
every_release = pytest.mark.parametrize(
    "release", sorted(HERE.glob("[0-9]*.[0-9]*/")), ids=lambda folder: folder.name
)


def frozen(release, name):
    return json.loads((release / f"{name}.json").read_text())


def source_of(commit, folder):
    """Unpacks a past release from git into a new folder inside `folder`."""
    archive, source = folder / f"{commit}.tar", folder / commit
    if subprocess.run(["git", "archive", "-o", archive, commit], cwd=HERE.parents[1]).returncode:
        pytest.skip("this copy of the source has no history")
    shutil.unpack_archive(archive, source)
    return source


def surface_of(source):
    ours = ("TAPETE_", "DATABASE_URL", "REDIS_URL", "EMAIL_URL")
    with TemporaryDirectory() as data:
        env = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
        env |= {"TAPETE_DATA_DIR": data, "DJANGO_SETTINGS_MODULE": "config.settings"}
        command = [sys.executable, HERE / "surface.py"]
        return json.loads(subprocess.check_output(command, cwd=source, env=env))


def socket_messages(server):
    """What a program hears at each step of a short match of each game, as fields and types."""
    heard, players = {}, server.players("sonia", "timur")
    for game in ("president", "drunkard"):
        match_id, seats = seated(players, game)
        mover = seats[seats[0].get(f"/matches/{match_id}")["to_act"][0]]
        with mover.socket(match_id) as socket:
            steps = {"on connecting": (first := receive(socket))}
            move = first["view"]["legal"][0] | {"seq": first["view"]["seq"]}
            if game == "president":  # before it stops watching, or it might list nobody as present
                steps["heartbeat"] = receive(socket, "heartbeat")
            socket.send(json.dumps({"watching": False}))
            socket.send(json.dumps(move))
            steps["after a move"] = _next_events(socket)
            socket.send(json.dumps({"seq": 1, "type": "shout"}))
            steps["a refusal"] = receive(socket, "error")
            mover.post(f"/matches/{match_id}/chat", text="Hello")
            steps["chat"] = receive(socket, "chat")
            mover.post(f"/matches/{match_id}/resign")
            steps["at the end"] = _next_events(socket)
        heard |= {f"{game}: {step}": sorted(set(_fields(said))) for step, said in steps.items()}
    with mover.socket("nothing") as socket:
        refusal = json.loads(socket.recv(PATIENCE))
        with pytest.raises(ConnectionClosed) as closed:
            socket.recv(PATIENCE)
    heard["no such match"] = [*_fields(refusal), f"closed with {closed.value.rcvd.code}"]
    with pytest.raises(InvalidStatus) as refused:
        RemotePlayer(server, "nobody", "unknown").socket(match_id)
    return heard | {"an unknown token": [f"status {refused.value.response.status_code}"]}


def _next_events(socket):
    while not (message := receive(socket))["events"]:
        pass
    return message


def _fields(value, path=""):
    if isinstance(value, dict):
        for key, each in value.items():
            yield from _fields(each, f"{path}.{key}")
    elif isinstance(value, list):
        yield f"{path}: list"
        for each in value:
            yield from _fields(each, f"{path}[]")
    else:
        is_a_word = path.endswith((".type", ".code", ".status", ".reason"))
        yield f"{path}: {value if is_a_word else type(value).__name__}"


def play_with_its_example_bot(source, bot, rival, match_id):
    """Plays a match of two to its end, one seat by a past release's own example."""
    command = [sys.executable, source / "examples/bot.py", bot.server.url, match_id]
    env = os.environ | {"TAPETE_TOKEN": bot.token, "no_proxy": "127.0.0.1"}
    with subprocess.Popen(command, env=env) as program:
        try:
            wait_until(lambda: move(rival, match_id)["status"] == "finished", "the match")
            assert program.wait(PATIENCE) == 0
        finally:
            program.kill()


def reviewed(player):
    """Plays a hand against a bot. Gives the route of its review, and the review once it is done."""
    plan = {"game": "president", "seats": 2, "bots": ["plain"], "options": {"hands": 1}}
    match_id = player.post("/matches", **plan)["id"]
    wait_until(lambda: move(player, match_id)["status"] == "finished", "the match")
    player.post(route := f"/matches/{match_id}/review")
    wait_until(lambda: player.get(route)["status"] == "done", "the review")
    return route, player.get(route)


def chain_of_rematches(winner, loser):
    """Plays three matches, of which `winner` wins two, and begins a fourth. Gives their ids."""
    chain = [winner.post("/matches", game="president", seats=2, private=True)["id"]]
    loser.post(f"/matches/{chain[0]}/join")
    for resigner in (winner, loser, loser):
        resigner.post(f"/matches/{chain[-1]}/resign")
        winner.post(f"/matches/{chain[-1]}/rematch")
        chain.append(loser.post(f"/matches/{chain[-1]}/rematch")["id"])
    return chain


def assert_is_a_series(chain, winner, loser):
    seen = [winner.get(f"/matches/{match}/series") for match in chain]
    assert [each["number"] for each in seen] == [1, 2, 3, 4]
    assert {(each["url"], each["current"]) for each in seen} == {(seen[0]["url"], chain[-1])}
    wins = [(row["name"], row["wins"]) for row in seen[0]["standings"]]
    assert wins == [(winner.name, 2), (loser.name, 1)]
