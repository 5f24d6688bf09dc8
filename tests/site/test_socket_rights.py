"""Who may keep a socket open, and what it tells them, against a real Daphne."""

import json
from socket import create_connection

import httpx
import pytest
from websockets.client import ClientProtocol
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect
from websockets.uri import parse_uri

from tests.browser.pages import fresh_name
from tests.server import PATIENCE, Server, move, receive, seated

PRINT_PASS = "from games.players.strangers import pass_to; print(pass_to('%s'))"


def until_closed(socket):
    """The kinds of message that still come, heartbeats aside, and the close code."""
    kinds = set()
    try:
        for _ in range(8):
            kinds |= json.loads(socket.recv(PATIENCE)).keys()
    except ConnectionClosed as closed:
        return kinds - {"heartbeat", "seq"}, closed.rcvd.code
    return kinds, None


@pytest.fixture(scope="module")
def players(server):
    return server.players(*(fresh_name() for _ in range(3)))


@pytest.fixture
def club(players):
    club_id = players[0].post("/clubs", name="Casino")["id"]
    for player in players[1:]:
        player.post(f"/clubs/{club_id}/join")
    return club_id


@pytest.mark.parametrize("way", ["ban", "remove", "leave", "close"])
def test_a_former_member_hears_no_more_of_a_clubs_table(players, club, way):
    owner, _, watcher = players
    match_id, (first, _) = seated(players[:2], club=club)
    member = f"/clubs/{club}/members/{watcher.name}"
    with watcher.socket(match_id) as socket, first.socket(match_id) as own:
        receive(socket), receive(own)
        {
            "ban": lambda: owner.http.put(member, json={"role": "banned"}),
            "remove": lambda: owner.http.delete(member),
            "leave": lambda: watcher.http.post(f"/clubs/{club}/leave"),
            "close": lambda: owner.http.delete(f"/clubs/{club}"),
        }[way]().raise_for_status()
        seq = move(first, match_id)["seq"]
        first.post(f"/matches/{match_id}/chat", text="now that they have gone")
        assert until_closed(socket) == ({"error"}, 4404)
        assert receive(own)["view"]["seq"] == seq


def test_a_ban_closes_the_socket_of_someone_who_waited_at_a_table(players, club):
    owner, waiting, _ = players
    match_id = owner.post("/matches", game="president", seats=3, club=club)["id"]
    waiting.post(f"/matches/{match_id}/join")
    with waiting.socket(match_id) as socket:
        receive(socket)
        member = f"/clubs/{club}/members/{waiting.name}"
        owner.http.put(member, json={"role": "banned"}).raise_for_status()
        assert until_closed(socket) == ({"error"}, 4404)


def test_the_heartbeat_finds_a_ban_that_nobody_told_of(server, players, club):
    match_id, _ = seated(players[:2], club=club)
    with players[2].socket(match_id) as socket:
        receive(socket)
        banned = f"Member.objects.filter(club='{club}', role='member').update(role='banned')"
        server.manage("shell", "-c", banned)
        assert until_closed(socket) == ({"error"}, 4404)


def test_a_refused_socket_waits_for_a_slow_client_to_hear_why(server):
    client = ClientProtocol(parse_uri(f"ws://127.0.0.1:{server.port}/ws/v1/matches/nowhere"))
    client.send_request(client.connect())
    with create_connection(("127.0.0.1", server.port), PATIENCE) as raw:
        raw.sendall(b"".join(client.data_to_send()))
        while not client.close_rcvd:
            client.receive_data(raw.recv(4096))
        assert client.close_rcvd.code == 4404
        raw.settimeout(1.2)
        with pytest.raises(TimeoutError):  # and not a reset, though the close is unanswered
            raw.recv(1)


def test_chat_at_a_private_table_reaches_only_its_players(players):
    match_id, (first, second) = seated(players[:2], private=True)
    with players[2].socket(match_id) as watching, second.socket(match_id) as own:
        receive(watching), receive(own)
        line = first.post(f"/matches/{match_id}/chat", text="between us")
        move(first, match_id)
        assert receive(own, "chat") == {"chat": line}
        while "view" not in (message := json.loads(watching.recv(PATIENCE))):
            assert "chat" not in message


def test_a_site_by_invitation_opens_a_socket_to_a_stranger_only_by_a_link(tmp_path):
    def opened(path, **headers):
        address = f"ws://127.0.0.1:{site.port}/ws/v1/{path}"
        return connect(address, additional_headers=headers, proxy=None)

    with Server(tmp_path, TAPETE_SIGN_UP="invitation") as site:
        players = site.players("ana", "boris")
        public, private = (seated(players, private=each)[0] for each in (False, True))
        for path in (f"matches/{public}", f"matches/{public}?pass=0", "me?follow=lobby"):
            with opened(path) as socket:
                assert until_closed(socket) == ({"error"}, 4401)
        with opened(f"matches/{private}") as stranger, players[0].socket(public) as own:
            assert [receive(each)["view"]["id"] for each in (stranger, own)] == [private, public]

        table = players[0].post("/matches", game="drunkard", seats=2)["id"]
        page = httpx.Client(base_url=site.url, trust_env=False)
        link = site.manage("shell", "-v0", "-c", PRINT_PASS % table).strip()
        page.get(f"/m/{table}/?pass={link}")
        page.post(f"/m/{table}/guest/", headers={"X-CSRFToken": page.cookies["csrftoken"]})
        page.post(
            f"/api/v1/matches/{table}/join", headers={"X-CSRFToken": page.cookies["csrftoken"]}
        )
        page.close()
        session = f"sessionid={page.cookies['sessionid']}"
        with opened(f"matches/{public}", Cookie=session) as guest:
            assert until_closed(guest) == ({"error"}, 4403)
        with opened(f"matches/{table}", Cookie=session) as own, opened("me", Cookie=session) as me:
            assert receive(own)["view"]["seat"] is not None
            assert receive(me, "turns")
