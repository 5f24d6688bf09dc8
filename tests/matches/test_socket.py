"""The socket's contract, against a real Daphne."""

import json

import pytest
from websockets.sync.client import connect

from games.site import limits
from games.site.sockets.caller import caller_of
from tests.server import move, receive, seated, wait_until


@pytest.fixture(scope="module")
def players(server):
    return server.players("socket-a", "socket-b", "socket-c")


def test_every_event_arrives_once_and_in_order_across_reconnections(players):
    match_id, (first, second) = seated(players[:2], options={"pack": 52})
    events = []
    for _ in range(3):
        move(first, match_id)
        with players[2].socket(match_id, after=len(events)) as socket:
            for player in (second, first, second):
                last = move(player, match_id)["seq"]
            while len(events) < last:
                events += receive(socket)["events"]
    assert events == players[2].get(f"/matches/{match_id}/events")["events"]


def test_a_long_match_arrives_whole_and_before_the_next_message(players):
    plan = {"game": "president", "seats": 6, "bots": ["plain"] * 5, "options": {"hands": 30}}
    match_id = players[0].post("/matches", **plan)["id"]
    players[0].post(f"/matches/{match_id}/resign")
    wait_until(lambda: players[0].get(f"/matches/{match_id}")["status"] == "finished")
    with players[0].socket(match_id) as socket:
        message = receive(socket)
        assert len(json.dumps(message, separators=",:")) > limits.FRAME_SIZE
        assert len(message["events"]) == message["view"]["seq"]
        assert receive(socket, "heartbeat")["heartbeat"]["seq"] == message["view"]["seq"]


def test_a_socket_opened_before_joining_follows_its_player_to_a_seat(players):
    match_id = players[0].post("/matches", game="president", seats=2)["id"]
    with players[1].socket(match_id) as socket:
        assert receive(socket)["view"]["seat"] is None
        view = players[1].post(f"/matches/{match_id}/join")
        assert receive(socket)["view"] == view


def test_a_double_click_makes_one_event_and_is_answered_twice(players):
    match_id, (first, _) = seated(players[:2])
    with first.socket(match_id) as socket:
        receive(socket)
        for _ in range(2):
            socket.send(json.dumps({"seq": 1, "type": "flip"}))
        answers = [receive(socket), receive(socket)]
    assert [len(answer["events"]) for answer in answers] == [1, 0]
    assert answers[0]["view"] == answers[1]["view"]


def test_a_refusal_carries_the_seq_and_leaves_the_socket_open(players):
    match_id, (first, _) = seated(players[:2])
    with first.socket(match_id) as socket:
        for message, code, seq in (
            ("{", "malformed", None),
            (b"\xff", "malformed", None),
            ("[" * 1500, "malformed", None),
            ('{"seq": 1, "type": "pass"}', "illegal", 1),
            ('{"seq": 9, "type": "flip"}', "conflict", 9),
        ):
            socket.send(message)
            answer = receive(socket, "error")
            assert (answer["error"]["code"], answer["seq"]) == (code, seq)
        socket.send('{"seq": 1, "type": "flip"}')
        wait_until(lambda: receive(socket)["view"]["seq"] == 2)


def test_without_credentials_one_spectates_and_cannot_move(server, players):
    match_id, _ = seated(players[:2], "president")
    with connect(f"ws://127.0.0.1:{server.port}/ws/v1/matches/{match_id}", proxy=None) as socket:
        message = receive(socket)
        assert (message["view"]["hand"], message["events"][0]["cards"]) == (None, [[], []])
        socket.send('{"seq": 1, "type": "pass"}')
        assert receive(socket, "error")["error"]["code"] == "unauthenticated"


def test_others_are_not_told_the_moment_of_an_order(players):
    match_id, (first, second) = seated(players[:2])
    with first.socket(match_id) as socket:
        assert receive(socket, "heartbeat")["heartbeat"]["present"] == [first.name]
        second.http.put(f"/matches/{match_id}/orders", json={"flip": "end"}).raise_for_status()
        move(first, match_id)
        assert [event["seat"] for event in receive(socket)["events"][:2]] == [0, 1]


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("headers", "language"),
    [
        ({"accept-language": "uk,ru;q=0.8"}, "ru"),
        ({"accept-language": "en;q=0.1,es-MX"}, "es"),
        ({"accept-language": "ru", "cookie": "django_language=es"}, "es"),
        ({"accept-language": "est"}, "en"),
    ],
)
def test_a_socket_speaks_the_language_that_a_page_would(headers, language):
    scope = {"headers": [(name.encode(), value.encode()) for name, value in headers.items()]}
    assert caller_of(scope).language == language


@pytest.mark.parametrize("shown", [-1, "x", None, 10**20])
def test_a_page_is_told_if_what_it_has_shown_is_no_seq(players, shown):
    match_id, (first, _) = seated(players[:2])
    with first.socket(match_id) as socket:
        socket.send(json.dumps({"shown": shown}))
        assert "shown must be a seq" in receive(socket, "error")["error"]["message"]


def test_what_a_page_had_shown_is_kept_when_it_is_hidden(players):
    match_id, (first, _) = seated(players[:2])
    with first.socket(match_id, after="0&shown=0") as socket:
        receive(socket, "heartbeat")
        for message in ({"shown": 1}, {"watching": False}, {"seq": 1, "type": "flip"}):
            socket.send(json.dumps(message))
        receive(socket)
    seat = f"Seat.objects.get(match='{match_id}', user__username='{first.name}')"
    assert first.server.manage("shell", "-v0", "-c", f"print({seat}.seen_seq)").strip() == "1"
