"""What a program needs to find games: who it is, lists of matches, and its inbox."""

import pytest

from games.lobby.tables import TablePlan, open_table
from games.matches.models import Match
from games.notifications import inbox
from games.notifications.models import Notice
from tests.play import person, play_until, start_match
from tests.visitor import Visitor

pytestmark = pytest.mark.usefixtures("time")
DUEL = {"game": "drunkard", "seats": 2}


def ids(visitor, path, **query):
    return [view["id"] for view in visitor.api("get", path, **query).json()["matches"]]


def test_a_caller_learns_who_they_are():
    assert Visitor("ana").api("get", "/me").json() == {
        "name": "ana",
        "guest": False,
        "program": False,
    }
    assert Visitor().api("get", "/me").status_code == 401


def test_public_lists_leave_out_private_tables_and_ones_own_list_has_them():
    waiting = open_table(person("ana"), TablePlan(**DUEL)).match.pk
    private = start_match(private=True).match.pk
    over = play_until(start_match(options={"hands": 1})).match.pk
    stranger, ana = Visitor(), Visitor("ana")
    assert ids(stranger, "/matches", status="open") == [waiting]
    assert ids(stranger, "/matches", status="open", game="president") == []
    assert ids(ana, "/matches", status="playing") == []
    assert ids(stranger, "/matches", status="finished", player="Boris") == [over]
    assert ids(ana, "/me/matches", status="playing") == [private]


def test_a_list_shows_a_hand_only_to_its_holder():
    start_match()
    for name, holds in (("ana", True), ("carmen", False)):
        [view] = Visitor(name).api("get", "/matches", status="playing").json()["matches"]
        assert bool(view["hand"]) == holds


def test_one_key_makes_one_table_for_a_day(time):
    person("boris")

    def challenge(name):
        body, key = DUEL | {"invite": ["boris"]}, {"Idempotency-Key": "k"}
        answer = Visitor(name).post("/api/v1/matches", body, "application/json", headers=key)
        return answer.json()["id"]

    first = challenge("ana")
    assert challenge("ana") == first
    assert Notice.objects.count() == 1
    assert challenge("carmen") != first
    time.passes(hours=25)
    assert challenge("ana") != first


def test_a_challenge_to_someone_who_cannot_come_opens_no_table():
    assert Visitor("ana").api("post", "/matches", invite=["nobody"], **DUEL).status_code == 404
    assert Visitor("ana").api("post", "/matches", invite=["ana"], **DUEL).status_code == 409
    assert not Match.objects.exists()


def test_the_inbox_is_read_up_to_an_item_and_pruned_when_old(time):
    boris = Visitor("boris")
    tables = [Visitor("ana").api("post", "/matches", invite=["boris"], **DUEL) for _ in range(2)]
    newer, older = boris.api("get", "/me/inbox").json()["items"]
    assert (newer["kind"], newer["url"]) == ("invitation", f"/m/{tables[1].json()['id']}/")
    after = boris.api("post", "/me/inbox/read", up_to=older["id"]).json()
    assert ([item["read"] for item in after["items"]], after["unread"]) == ([False, True], 1)
    Notice.objects.update(due_at=None)
    time.passes(days=31)
    inbox.prune()
    assert not Notice.objects.exists()
