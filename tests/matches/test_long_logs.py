"""A long log is read in pieces that callers share, and each still sees only what they may."""

import json

from websockets.sync.client import connect

from games.matches import log, visibility
from games.records.pieces import PIECE
from tests.play import play_until, start_match
from tests.server import PATIENCE, wait_until
from tests.visitor import Visitor


def test_pieces_hold_what_each_viewer_may_see_from_any_point(time, django_assert_num_queries):
    table = start_match(people=4, options={"hands": 30})
    table = play_until(table, lambda table: table.progress.seq > 2 * PIECE)
    match, events = table.match, log.events_of(table.match)
    for viewer in (0, 1, None):
        for after in (0, 1, PIECE, match.seq):
            read = json.loads(f"[{','.join(log.texts_after(match, viewer, after))}]")
            assert read == visibility.events_for(table, events[after:], viewer)
    whole = log.in_pieces(match, log.ALL_OPEN)
    assert (list(whole), whole[PIECE], whole[-1], whole[:3]) == (
        events,
        events[PIECE],
        events[-1],
        events[:3],
    )
    with django_assert_num_queries(2):
        log.in_pieces(match, log.ALL_OPEN)


def test_a_record_is_not_sent_again_until_a_name_in_it_changes(time):
    table = play_until(start_match(options={"hands": 1}))
    address = f"/api/v1/matches/{table.match.pk}/record"
    known = {"If-None-Match": Visitor().get(address)["ETag"]}
    assert Visitor().get(address, headers=known).status_code == 304
    table.users[0].username = "renamed"
    table.users[0].save()
    assert "renamed" in Visitor().get(address, headers=known).json()["players"]


def test_a_socket_gets_a_long_log_in_pieces_only_if_it_asks(server):
    [host] = server.players("long-log")
    plan = {"game": "president", "seats": 6, "bots": ["easy"] * 5, "options": {"hands": 8}}
    match = f"/matches/{host.post('/matches', **plan)['id']}"
    host.post(f"{match}/resign")
    wait_until(lambda: host.get(match)["status"] == "finished")

    def messages(query):
        address = f"ws://127.0.0.1:{server.port}/ws/v1{match}{query}"
        with connect(address, proxy=None, max_size=None) as socket:
            received = [json.loads(socket.recv(PATIENCE))]
            while "view" not in received[-1]:
                received.append(json.loads(socket.recv(PATIENCE)))
        return [each["events"] for each in received]

    [whole], pieces = messages(""), messages("?pieces=1")
    assert [event["seq"] for event in whole] == list(range(1, host.get(match)["seq"] + 1))
    assert (len(pieces[0]), sum(pieces, [])) == (PIECE, whole)  # noqa: RUF017
