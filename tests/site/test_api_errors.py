import pytest
from django.db import OperationalError, connection

from accounts.models import ApiToken
from games.site import limits
from tests.play import person
from tests.visitor import Visitor

pytestmark = pytest.mark.django_db


def refusal(response):
    return response.status_code, response.json()["error"]["code"]


def bearer(name):
    return {"Authorization": f"Bearer {ApiToken.objects.issue(person(name), 'test')}"}


@pytest.mark.parametrize("path", ["/api/", "/api/v1/", "/api/v1/nothing", "/api/v1/players/a%00b"])
def test_an_unknown_address_is_a_json_error(client, path):
    assert refusal(client.get(path)) == (404, "not_found")


def test_an_unknown_method_is_a_json_error_that_names_the_right_one(client):
    response = client.delete("/api/v1/me/turns")
    assert refusal(response) == (405, "method_not_allowed")
    assert response["Allow"] == "GET"


def test_a_nul_in_the_query_is_malformed(client):
    assert refusal(client.get("/api/v1/ladders/president?page=%00")) == (400, "malformed")


def test_a_session_that_cannot_be_read_is_a_json_error():
    def fail(*query):
        raise OperationalError

    ana = Visitor("ana")
    ana.raise_request_exception = False
    with connection.execute_wrapper(fail):
        assert refusal(ana.api("get", "/me/turns")) == (500, "internal")


def test_a_body_beyond_the_limit_is_too_large(client):
    body = {"game": "x" * limits.API_REQUEST_SIZE}
    response = client.post("/api/v1/matches", body, "application/json", headers=bearer("ana"))
    assert refusal(response) == (413, "too_large")


def test_calls_are_limited_for_each_account_and_each_address(client, monkeypatch, time):
    monkeypatch.setitem(limits.RATES, "api", limits.Rate(2, 60))
    callers = [
        {"headers": bearer("ana")},
        {"headers": bearer("boris")},
        {"REMOTE_ADDR": "192.0.2.1"},
        {"REMOTE_ADDR": "192.0.2.2"},
    ]
    for caller in callers:
        *allowed, last = [client.get("/api/v1/ladders/president", **caller) for _ in range(3)]
        assert [response.status_code for response in allowed] == [200, 200]
        assert (*refusal(last), last["Retry-After"]) == (429, "rate_limited", "60")


def test_a_player_can_wait_at_only_so_many_open_tables(client, monkeypatch):
    monkeypatch.setattr(limits, "OPEN_TABLES", 2)
    ana, plan = bearer("ana"), {"game": "drunkard", "seats": 2}

    def open_one():
        return client.post("/api/v1/matches", plan, "application/json", headers=ana)

    first, _, third = open_one(), open_one(), open_one()
    assert refusal(third) == (429, "rate_limited")
    client.post(f"/api/v1/matches/{first.json()['id']}/resign", headers=ana)
    assert open_one().status_code == 201
