from functools import partial

import pytest
from django.test import Client

from accounts.models import ApiToken
from games.lobby.tables import TablePlan, challenge
from games.matches import api as matches
from games.players import blocking
from tests.cups import Cup
from tests.play import fresh, person, plain_turn, play_until, start_match
from tests.visitor import Visitor

pytestmark = pytest.mark.django_db


class Caller:
    def __init__(self, name=None):
        token = name and ApiToken.objects.issue(person(name), "test")
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        self.client = Client(headers=headers, enforce_csrf_checks=True)

    def get(self, path):
        return self.client.get(f"/api/v1{path}")

    def post(self, path, body=""):
        return self.client.post(f"/api/v1{path}", body, "application/json")


def refusal(response):
    assert response.json()["error"]["message"]
    return response.status_code, response.json()["error"]["code"]


def test_a_table_is_opened_joined_played_and_exported():
    callers = {name: Caller(name) for name in ("ana", "boris")}
    opened = callers["ana"].post(
        "/matches", {"game": "drunkard", "seats": 2, "options": {"max_battles": 1}}
    )
    path = f"/matches/{opened.json()['id']}"
    assert (opened.status_code, opened.json()["status"], opened.json()["seat"]) == (201, "open", 0)
    view = callers["boris"].post(f"{path}/join").json()
    assert refusal(Caller().get(f"{path}/record")) == (409, "conflict")
    while view["status"] == "playing":
        caller = callers[view["players"][view["to_act"][0]]["name"]]
        [view] = caller.get("/me/turns").json()["matches"]
        view = caller.post(f"{path}/moves", {**view["legal"][0], "seq": view["seq"]}).json()
    record = Caller().get(f"{path}/record").json()
    assert record["result"]["places"] == view["places"]
    assert record["shuffle"]["commitment"] == opened.json()["commitment"]
    assert [event["seq"] for event in record["events"]] == list(range(1, view["seq"] + 1))


def test_each_kind_of_refusal_has_its_status_and_code():
    table = start_match()
    [number] = table.progress.turns
    path, leader = f"/matches/{table.match.pk}/moves", Caller(table.seats[number].name)
    passing = {"seq": 1, "type": "pass"}
    for body in ("{", "[]", {"type": "pass"}, {**passing, "seq": "1"}, {**passing, "type": "fold"}):
        assert refusal(leader.post(path, body)) == (400, "malformed")
    assert refusal(Caller().post(path, passing)) == (401, "unauthenticated")
    assert refusal(Caller("juan").post(path, passing)) == (403, "forbidden")
    assert refusal(leader.post("/matches/nothing/moves", passing)) == (404, "not_found")
    assert refusal(Caller(table.seats[1 - number].name).post(path, passing)) == (409, "conflict")
    assert refusal(leader.post(path, {**passing, "x": "x" * 3_000_000})) == (413, "too_large")
    assert refusal(leader.post(path, passing)) == (422, "illegal")
    assert fresh(table).match.seq == 1


def test_a_revoked_token_is_refused_even_where_none_is_needed():
    path, caller = f"/matches/{start_match().match.pk}", Caller("ana")
    ApiToken.objects.all().delete()
    assert refusal(caller.get(path)) == (401, "unauthenticated")


def test_a_session_needs_its_csrf_token():
    path, caller = f"/matches/{start_match().match.pk}", Caller()
    caller.client.force_login(person("ana"))
    assert caller.get(path).json()["hand"]
    assert refusal(caller.post(f"{path}/resign")) == (403, "forbidden")
    caller.client.cookies["csrftoken"] = caller.client.defaults["HTTP_X_CSRFTOKEN"] = "t" * 32
    assert caller.post(f"{path}/resign").json()["status"] == "finished"


def test_events_come_a_page_at_a_time(monkeypatch):
    monkeypatch.setattr(matches, "EVENTS_PER_PAGE", 20)
    table, seqs = play_until(start_match(options={"hands": 1})), [0]
    while (
        page := Caller().get(f"/matches/{table.match.pk}/events?after={seqs[-1]}").json()["events"]
    ):
        assert len(page) <= 20
        seqs += [event["seq"] for event in page]
    assert seqs == list(range(table.match.seq + 1))


def test_my_turns_come_most_urgent_first(django_assert_max_num_queries):
    def waiting_on_ana(turn_seconds):
        table = start_match("drunkard", turn_seconds=turn_seconds)
        return (table if table.seats[0].name == "ana" else plain_turn(table)).match.pk

    ids = {seconds: waiting_on_ana(seconds) for seconds in (None, 86400, 60, 3600)}
    caller = Caller("ana")
    with django_assert_max_num_queries(3):
        views = caller.get("/me/turns").json()["matches"]
    assert [view["id"] for view in views] == [ids[60], ids[3600], ids[86400], ids[None]]


@pytest.mark.parametrize(
    ("route", "key"),
    [
        ("/me/turns", "matches"),
        ("/me/invitations", "invitations"),
        ("/me/blocks", "blocked"),
        ("/tournaments/{}", "standings"),
        ("/tournaments/{}", "rounds"),
    ],
)
def test_a_list_that_can_grow_comes_whole_unless_a_page_is_asked_for(time, monkeypatch, route, key):
    monkeypatch.setattr("games.site.api.PAGE_SIZE", 2)
    cup = Cup(3, game="drunkard", format="league")
    cup.started()
    for name in ("xenia", "yuri", "zoe"):
        start_match("drunkard", people=[person("ana"), person(name)])
        challenge(person(name), TablePlan(game="drunkard", seats=2), [person("ana")], "")
        blocking.block(person("ana"), person(f"rude-{name}"))
    get = partial(Visitor("ana").api, "get", route.format(cup.id))
    whole, pages = get().json(), [get(page=1).json()]
    while following := pages[-1]["next"]:
        pages.append(get(page=following).json())
    assert whole["next"] is None
    assert len(pages[0][key]) == 2 < len(whole[key])
    assert [row for page in pages for row in page[key]] == whole[key]
