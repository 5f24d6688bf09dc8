"""A real server with its limits on, behind what it takes to be one proxy."""

import json
import re
import socket
import sqlite3
from contextlib import ExitStack, closing, suppress

import httpx
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from games.site import limits
from tests.server import PATIENCE, Server, receive, seated, wait_until

pytestmark = pytest.mark.slow
PASSWORD = "a long walk to Toledo"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    variables = {"TAPETE_RATE_LIMITS": "on", "TAPETE_PROXY_COUNT": "1", "REDIS_URL": ""}
    with Server(tmp_path_factory.mktemp("limited"), **variables) as running:
        running.match_id, running.seats = seated(running.players("ana", "boris"))
        yield running


def watch(site, **headers):
    address = f"ws://127.0.0.1:{site.port}/ws/v1/matches/{site.match_id}"
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    return connect(address, additional_headers=headers, proxy=None)


def close_code(connection):
    with pytest.raises(ConnectionClosed) as closed:
        receive_for_ever(connection)
    return closed.value.rcvd.code


def receive_for_ever(connection):
    for _ in range(1000):
        connection.recv(PATIENCE)


class Visitor:
    """Someone with a browser, who has just signed up."""

    def __init__(self, site, name, **fields):
        self.http = httpx.Client(base_url=site.url, timeout=PATIENCE, verify=False)
        self.http.get("/accounts/signup/")
        self.post("/accounts/signup/", username=name, password1=PASSWORD, **fields)
        self.cookie = f"sessionid={self.http.cookies['sessionid']}"

    def post(self, path, **form):
        headers = {"X-CSRFToken": self.http.cookies["csrftoken"]}
        response = self.http.post(path, data=form, headers=headers)
        assert response.status_code < 400
        return response


def test_no_header_bends_the_link_in_a_password_reset(site):
    Visitor(site, "gala", email="gala@example.org")
    with httpx.Client(base_url=site.url, timeout=PATIENCE) as http:
        http.get("/accounts/password/reset/")
        headers = {
            "X-CSRFToken": http.cookies["csrftoken"],
            "Daphne-Root-Path": "https://x.example",
        }
        http.post("/accounts/password/reset/", data={"email": "gala@example.org"}, headers=headers)
    link = re.compile(r"(\S+)/accounts/password/reset/key/")
    assert wait_until(lambda: link.findall(site.log.read_text()), "the letter") == [site.url]


def test_an_oversized_request_is_refused_before_its_body_is_sent(site):
    with socket.create_connection(("127.0.0.1", site.port), PATIENCE) as raw:
        raw.sendall(
            b"POST /records/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9000000000\r\n\r\n"
        )
        assert raw.recv(1000).startswith(b"HTTP/1.1 413")


@pytest.mark.parametrize("chunked", [False, True])
def test_an_oversized_api_request_gets_the_apis_own_error(site, chunked):
    body = b" " * 2_000_000
    response = site.seats[0].http.post("/matches", content=iter([body]) if chunked else body)
    assert (response.status_code, response.json()["error"]["code"]) == (413, "too_large")


def test_a_large_message_is_refused_and_a_huge_one_closes_the_socket(site):
    with watch(site) as connection:
        connection.send(" " * (limits.MESSAGE_SIZE + 1))
        assert receive(connection, "error")["error"]["code"] == "too_large"
        connection.send(" " * (limits.FRAME_SIZE + 1))
        assert close_code(connection) == 1009


def test_a_socket_that_talks_too_fast_is_told_to_wait_and_then_closed(site):
    most = limits.MESSAGES.times
    with watch(site) as connection:
        for _ in range(most):
            connection.send('{"watching": true}')
        connection.send('{"seq": 7, "type": "flip"}')
        error = receive(connection, "error")["error"]
        assert (error["code"], error["seq"]) == ("rate_limited", 7)
        for _ in range(most):
            connection.send('{"watching": true}')
        assert close_code(connection) == 4429


def test_moves_that_are_taken_bring_no_refusal_for_the_rate(site):
    player = site.seats[0]
    view = player.post("/matches", game="drunkard", seats=2, bots=["plain"])
    with player.socket(view["id"]) as connection:
        receive(connection)
        for _ in range(limits.MESSAGES.times - 1):
            connection.send('{"watching": true}')
        for _ in range(3):
            connection.send(json.dumps({"seq": view["seq"], "type": "flip"}))
        connection.send('{"seq": 1000000, "type": "flip"}')
        while "error" not in (answer := json.loads(connection.recv(PATIENCE))):
            pass
    assert (answer["error"]["code"], answer["seq"]) == ("conflict", 1000000)


def test_sockets_are_counted_by_the_address_that_the_proxy_saw(site):
    with ExitStack() as held:
        for number in range(limits.SOCKETS_PER_ADDRESS):
            held.enter_context(watch(site, X_Forwarded_For=f"10.0.0.{number}, 192.0.2.1"))
        with watch(site, X_Forwarded_For="10.9.9.9, 192.0.2.1") as one_more:
            assert receive(one_more, "error")["error"]["code"] == "rate_limited"
            assert close_code(one_more) == 4429
        with watch(site, X_Forwarded_For="192.0.2.1, 192.0.2.2") as neighbour:
            assert receive(neighbour)["view"]["id"] == site.match_id


@pytest.mark.heavy
def test_a_client_that_never_reads_is_dropped(site):
    ping = b"\x89\xfd" + bytes(4 + 125)  # each is answered with a pong of the same size
    with socket.socket() as raw:
        raw.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        raw.settimeout(PATIENCE)
        raw.connect(("127.0.0.1", site.port))
        raw.sendall(
            f"GET /ws/v1/matches/{site.match_id} HTTP/1.1\r\nHost: localhost:{site.port}\r\n"
            "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
            f"Sec-WebSocket-Key: {'A' * 22}==\r\n\r\n".encode()
        )
        assert raw.recv(100).startswith(b"HTTP/1.1 101")
        with pytest.raises(ConnectionError):
            raw.sendall(ping * 250_000)


def test_a_session_works_from_the_sites_own_origin_only_and_ends_with_sign_out(site):
    visitor = Visitor(site, "carmen")
    for origin in ("https://elsewhere.example", f"http://127.0.0.1:{site.port + 1}", "null"):
        with (
            pytest.raises(InvalidStatus),
            watch(site, Cookie=visitor.cookie, Origin=origin),
        ):
            pass
    with watch(site, Cookie=visitor.cookie, Origin=site.url) as connection:
        connection.send('{"seq": 1, "type": "flip"}')
        assert receive(connection, "error")["error"]["code"] == "forbidden"  # known, but no seat
        visitor.post("/accounts/logout/")
        assert close_code(connection) == 4401


def test_a_socket_closes_when_the_password_is_changed(site):
    visitor = Visitor(site, "dasha")
    with watch(site, Cookie=visitor.cookie) as connection:
        receive(connection)
        new = {"password1": PASSWORD * 2, "password2": PASSWORD * 2}
        visitor.post("/accounts/password/change/", oldpassword=PASSWORD, **new)
        assert close_code(connection) == 4401


def test_no_move_is_taken_once_a_token_is_revoked(site):
    visitor = Visitor(site, "eva")
    [player] = site.players("eva")
    view = player.post("/matches", game="drunkard", seats=2, bots=["plain"])
    revoke = re.search(r"/settings/tokens/\d+/revoke/", visitor.http.get("/settings/tokens/").text)
    with player.socket(view["id"]) as connection:
        receive(connection)
        visitor.post(revoke[0])
        with suppress(ConnectionClosed):
            connection.send(json.dumps({"seq": view["seq"], "type": "flip"}))
        assert close_code(connection) == 4401
    assert site.seats[0].get(f"/matches/{view['id']}")["seq"] == view["seq"]


def test_a_suspension_made_in_another_process_closes_the_socket(site):
    suspended = site.seats[1]
    with suspended.socket(site.match_id) as connection:
        receive(connection)
        site.manage(
            "shell", "-c", f"User.objects.named({suspended.name!r}).update(is_active=False)"
        )
        assert close_code(connection) == 4401


@pytest.mark.heavy
def test_sigterm_ends_a_server_whose_request_is_stuck(tmp_path):
    with Server(tmp_path, DATABASE_URL="") as server:
        [ana] = server.players("ana")
        with (
            closing(sqlite3.connect(tmp_path / "tapete.sqlite3", timeout=PATIENCE)) as database,
            socket.create_connection(("127.0.0.1", server.port), PATIENCE) as raw,
        ):
            database.execute("BEGIN IMMEDIATE")
            raw.sendall(
                b"DELETE /api/v1/me/vacation HTTP/1.1\r\nHost: localhost\r\n"
                b"Authorization: Bearer %b\r\n\r\n" % ana.token.encode()
            )
            ana.get("/me/turns")  # by its answer, the request before it is under way
            server.process.terminate()
            assert server.process.wait(PATIENCE) == 0


def test_sigterm_tells_sockets_of_a_restart_and_exits_cleanly(site):
    """Last, since it stops the module's server."""
    with watch(site) as connection:
        receive(connection)
        site.process.terminate()
        assert close_code(connection) == 1012
    assert site.process.wait(PATIENCE) == 0
    assert "Traceback" not in site.log.read_text()
