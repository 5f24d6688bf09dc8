"""What release 2.0 itself stored, from tournaments to an open day, opened by today's code."""

import pytest

from tests.release.releases import (
    assert_is_a_series,
    chain_of_rematches,
    play_with_its_example_bot,
    reviewed,
    source_of,
)
from tests.release.test_promises import losses
from tests.server import MANAGE, Server, move, seated, wait_until

pytestmark = [pytest.mark.slow, pytest.mark.postgres]

SECOND_RELEASE = "3760992"
PLAN = {"game": "drunkard", "format": "knockout", "turn_seconds": 86400}
SUBJECTS = "print(*Report.objects.order_by('pk').values_list('subject', 'club__name'))"


@pytest.fixture
def second_release(tmp_path):
    return source_of(SECOND_RELEASE, tmp_path)


def started(organiser, players, **plan):
    cup = f"/tournaments/{organiser.post('/tournaments', **PLAN | plan)['id']}"
    for player in players:
        player.post(f"{cup}/join")
    return cup, organiser.post(f"{cup}/start")["rounds"][0]["matches"][0]


def column(reader, cup, name):
    return {each["name"]: each[name] for each in reader.get(cup)["standings"]}


def test_past_results_stand_and_running_ones_are_put_right(second_release, tmp_path):
    server = Server(tmp_path)
    server.manage_py = second_release / "manage.py"
    with server:
        ana, boris, carmen, dasha = players = server.players("ana", "boris", "carmen", "dasha")
        past, match = started(ana, players[:3], name="Past")
        ana.post(f"{past}/withdraw")  # which crowned her, by her bye
        carmen.post(f"/matches/{match}/resign")
        wait_until(lambda: ana.get(past)["status"] == "finished", "the end")
        ranks = column(ana, past, "rank")

        running, match = started(ana, players, name="Running", game="president", format="swiss")
        dasha.post(f"/matches/{match}/resign")
        ana.post(f"{running}/matches/{match}/end")
        wait_until(lambda: column(ana, running, "points")["dasha"] == 500, "the draw")

        club = ana.post("/clubs", name="Peña", entry="open")["id"]
        boris.post(f"/clubs/{club}/join")
        ana.http.post(f"/clubs/{club}/announcements", json={"text": "On Friday"})
        ana.post("/tournaments", **PLAN, name="Coming", club=club)
        [said] = boris.get(f"/clubs/{club}/announcements")["announcements"]
        for about in ({}, {"announcement": said["id"]}):
            boris.http.post(f"/clubs/{club}/report", json=about).raise_for_status()
        review_route, review = reviewed(dasha)
        chain = chain_of_rematches(ana, carmen)
        board = dasha.post("/daily/boards/1")["id"]
        move(dasha, board)
        live, _ = seated([ana, carmen], "president", turn_seconds=600, options={"hands": 1})
        inbox = {each["id"]: each["url"] for each in boris.get("/me/inbox")["items"]}

    server.manage_py = MANAGE
    with server:
        wait_until(lambda: column(ana, running, "points")["dasha"] == 0, "the recount")
        assert column(ana, past, "rank") == ranks == {"ana": 1, "boris": 2, "carmen": 3}
        assert all(column(ana, past, "trophy").values())
        items = boris.get("/me/inbox")["items"]
        assert {each["id"]: each["url"] for each in items} == inbox
        assert {
            "Past: It is over. Your place: 2.",
            "Running: The organiser ended table 1 of round 1.",
            "Peña: On Friday",
        } <= {each["text"] for each in items}
        assert "('club', 'Peña') ('announcement', 'Peña')" in server.manage("shell", "-c", SUBJECTS)
        assert losses(review, dasha.get(review_route)) == []
        assert_is_a_series(chain, ana, carmen)
        wait_until(lambda: move(dasha, board)["status"] == "finished", "the board")
        play_with_its_example_bot(second_release, carmen, ana, live)
        assert "Everything agrees" in server.manage("verify")
