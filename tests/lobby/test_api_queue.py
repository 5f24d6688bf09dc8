import pytest

from games.lobby.jobs import serve_queues
from tests.visitor import Visitor

pytestmark = pytest.mark.usefixtures("time")


def ticket_in(answer):
    [ticket] = answer.json()["tickets"]
    return ticket


def test_two_players_go_from_the_queue_to_their_table(time):
    ana, boris = Visitor("ana"), Visitor("boris")
    for player in (ana, boris):
        assert ticket_in(player.api("post", "/queue", game="drunkard"))["status"] == "waiting"
    serve_queues()
    time.passes(seconds=5)
    offer = ticket_in(ana.api("post", "/queue/heartbeat"))["offer"]
    assert (offer["seconds_left"], offer["seats"], offer["accepted"]) == (15, 2, 0)
    yes = {"commitment": offer["commitment"], "seed": "ab" * 32}
    assert ticket_in(ana.api("post", "/queue/accept", **yes))["offer"]["accepted"] == 1
    match_id = ticket_in(boris.api("post", "/queue/accept", **yes))["match"]
    assert ticket_in(ana.api("get", "/queue"))["match"] == match_id
    view = ana.api("get", f"/matches/{match_id}").json()
    assert (view["status"], view["commitment"]) == ("playing", offer["commitment"])


def test_anyone_sees_how_many_wait_but_not_who():
    def waiting():
        answer = Visitor().api("get", "/queue").json()
        assert answer["tickets"] == []
        return [(each["game"], each["pace"]) for each in answer["queues"] if each["waiting"]]

    ana = Visitor("ana")
    ana.api("post", "/queue", game="president", pace="correspondence")
    assert waiting() == [("president", "correspondence")]
    ana.api("delete", "/queue/president/correspondence")
    assert waiting() == []


@pytest.mark.parametrize(
    ("name", "method", "path", "body", "status"),
    [
        (None, "post", "/queue", {"game": "drunkard"}, 401),
        ("ana", "post", "/queue", {"game": "chess"}, 400),
        ("ana", "post", "/queue", {"game": "drunkard", "pace": "blitz"}, 400),
        ("ana", "delete", "/queue/chess/live", {}, 400),
        ("ana", "post", "/queue/accept", {"commitment": "00", "seed": "short"}, 400),
        ("ana", "post", "/queue/accept", {"commitment": "00", "seed": "a" * 64 + "\n"}, 400),
        ("ana", "post", "/queue/accept", {"commitment": "00"}, 409),
    ],
)
def test_a_bad_request_is_refused(name, method, path, body, status):
    assert Visitor(name).api(method, path, **body).status_code == status
