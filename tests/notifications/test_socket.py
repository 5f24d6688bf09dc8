"""`/ws/v1/me`, on a real server."""

import asyncio
import json
from unittest.mock import AsyncMock, Mock

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from games.notifications import consumers
from tests.server import PATIENCE, move, seated


def own_socket(server, token=None):
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    address = server.url.replace("http", "ws", 1) + "/ws/v1/me"
    return connect(address, additional_headers=headers, proxy=None)


def until(socket, **wanted):
    while not wanted.items() <= (message := json.loads(socket.recv(PATIENCE))).items():
        pass
    return message


def test_an_invitation_is_counted_at_once_and_read_on_every_device(server):
    host, guest = server.players("me-host", "me-guest")
    with own_socket(server, guest.token) as phone, own_socket(server, guest.token) as desk:
        first = json.loads(phone.recv(PATIENCE))
        assert (first["turns"], first["unread"]) == (0, 0)
        host.post("/matches", game="drunkard", seats=2, invite=[guest.name])
        latest = until(phone, unread=1)["latest"]
        until(desk, unread=1)
        guest.post("/me/inbox/read", up_to=latest)
        assert until(phone, unread=0)["latest"] is until(desk, unread=0)["latest"] is None


def test_turns_are_counted_as_they_come_and_go(server):
    players = server.players("me-one", "me-two")
    match_id = seated(players, game="president")[0]
    first, second = sorted(players, key=lambda each: not each.get(f"/matches/{match_id}")["legal"])
    with own_socket(server, first.token) as mover, own_socket(server, second.token) as waiter:
        assert until(mover, turns=1)["matches"] == [match_id]
        until(waiter, turns=0)
        move(first, match_id)
        assert until(mover, turns=0)["matches"] == []
        assert until(waiter, turns=1)["matches"] == [match_id]


def test_the_lobby_is_still_followed_after_a_full_queue_has_dropped_its_push(monkeypatch):
    monkeypatch.setattr(consumers, "LOBBY_PAUSE", 0)
    hub, send = Mock(), AsyncMock()
    scope = {"state": {"reader": None, "hub": hub}, "query_string": b"follow=lobby"}
    socket = consumers.PlayerSocket(scope, send)
    socket.caller, socket.hear = Mock(user=None, user_id=None), Mock()  # every push is dropped

    async def change_the_lobby_twice():
        socket.read_address()
        await socket.begin()
        listeners = dict(call.args for call in hub.listen.call_args_list)
        for _ in range(2):
            listeners["lobby"]({})
            await asyncio.sleep(0.01)
        await socket.pushed({})

    asyncio.run(change_the_lobby_twice())
    assert json.loads(send.call_args.args[0]["text"])["lobby"] == 2


def test_a_stranger_is_turned_away(server):
    with own_socket(server) as socket, pytest.raises(ConnectionClosed) as closed:
        until(socket, turns=0)
    assert closed.value.rcvd.code == 4401
