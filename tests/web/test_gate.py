"""A site by invitation, as someone who is not signed in finds it."""

import pytest
from django.http import HttpResponse
from django.test import Client
from django.urls import path

from accounts.models import ApiToken
from config import urls
from games.chat import lines
from games.clubs import running
from tests.cups import Cup
from tests.play import NAMES, person, play_until, start_match
from tests.test_every_route import Scene, text_of, visits
from tests.visitor import Visitor

urlpatterns = [
    *(path(each, lambda request: HttpResponse("secret")) for each in ("later/", "api/v2/later")),
    *urls.urlpatterns,
]


@pytest.fixture(autouse=True)
def _by_invitation(settings, time):
    settings.SIGN_UP, settings.RATE_LIMITS = "invitation", False


def is_closed(response):
    return response.status_code == 401 or response.get("Location", "").startswith("/accounts/login")


def test_every_route_is_closed_but_the_front_page_the_rules_the_small_print_and_the_ways_in():
    scene, client, opened = Scene(), Client(), set()
    lines.say(scene.table, scene.victim, "hola")
    for address in scene.addresses():
        for method, response in visits(client, address, {}):
            text = text_of(response)
            assert response.status_code < 500, (method, address)
            assert not [name for name in NAMES[:4] if f">{name}<" in text or f'"{name}"' in text]
            if not is_closed(response) and response.status_code != 404:
                opened.add(address.split("/")[1])
    assert opened == {
        *("", "rules", "about", "privacy", "terms"),
        *("accounts", "guest", "welcome", "language"),
        *("robots.txt", "favicon.ico", "manifest.webmanifest", "service-worker.js", "i18n"),
        *("healthz", "readyz"),
    }


@pytest.mark.urls(__name__)
def test_a_route_that_nobody_remembered_is_closed():
    assert Visitor().get("/later/").url == "/accounts/login/?next=/later/"
    assert Visitor().get("/api/v2/later").json()["error"]["code"] == "unauthenticated"
    assert Visitor("ana").get("/later/").text == "secret"


def test_the_front_page_shows_nothing_of_the_players():
    front = Visitor().get("/").text
    assert "This site is by invitation" in front
    assert "The daily deals" not in front


@pytest.mark.parametrize("address", ["/api/v1/matches", "/api/v1/openapi.json"])
def test_a_token_opens_the_api_and_no_page(address):
    token = ApiToken.objects.issue(person("ana"), "bot")
    assert Client(headers={"Authorization": f"Bearer {token}"}).get(address).status_code == 200
    assert Client(headers={"Authorization": f"Bearer {token}x"}).get(address).status_code == 401
    assert is_closed(Client(headers={"Authorization": f"Bearer {token}"}).get("/archive/"))


def test_a_private_tables_link_opens_that_table_and_its_replay():
    table = play_until(start_match(private=True, options={"hands": 1}))
    for address in ("/m/%s/", "/m/%s/replay/", "/api/v1/matches/%s"):
        assert Visitor().get(address % table.match.pk).status_code == 200
        assert is_closed(Visitor().get(address % "NoSuchTable1"))


def test_a_public_table_opens_only_with_its_own_pass():
    table, other = (start_match(people=1, seats=2).match for _ in range(2))
    link = Visitor("ana").get(table.get_absolute_url()).context["invitation"]
    friend, query = Visitor(), link[link.index("?") :]
    assert is_closed(friend.get(table.get_absolute_url()))
    assert is_closed(friend.get(other.get_absolute_url() + query))
    assert is_closed(friend.get(table.get_absolute_url() + "?pass=ж"))
    assert friend.get(link).status_code == 200
    assert friend.api("get", f"/matches/{table.pk}/chat").status_code == 200
    assert is_closed(friend.api("get", f"/matches/{other.pk}/chat"))


@pytest.mark.parametrize("private", [False, True])
def test_only_a_private_tournament_has_a_link_that_opens_it(private):
    cup = Cup(private=private)
    for address in (cup.address, f"{cup.address}standings.csv", f"/api/v1/tournaments/{cup.id}"):
        response = Visitor().get(address)
        assert response.status_code == 200 if private else is_closed(response)


def test_a_club_shows_its_door_only_by_its_link():
    club = running.found(person("olga"), name="Casino", description="", entry="open")
    assert is_closed(Visitor().get(club.get_absolute_url()))
    assert "Casino" in Visitor().get(club.link).text
