"""A site by invitation, as a guest, or someone who is not signed in, finds it."""

import re
from datetime import timedelta
from html import unescape
from urllib.parse import urljoin

import pytest
from django.http import HttpResponse
from django.test import Client
from django.urls import path
from django.utils import timezone

from accounts import guests
from accounts.models import ApiToken, SignUpLink
from config import urls
from games.chat import lines
from games.clubs import members, running
from games.players import strangers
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
        *("", "rules", "lesson", "about", "privacy", "terms", "tv"),
        *("accounts", "guest", "welcome", "language"),
        *("robots.txt", "favicon.ico", "manifest.webmanifest", "service-worker.js"),
        *("healthz", "readyz", "pictures"),
    }


def test_a_series_opens_by_its_lasting_link_alone():
    scene = Scene()
    assert scene.victim.username in Visitor().get(scene.series.get_absolute_url()).text
    assert is_closed(Visitor().get(f"/m/{scene.table.match.pk}/series/"))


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
    club = running.create(person("olga"), name="Casino", description="", entry="open")
    assert is_closed(Visitor().get(club.get_absolute_url()))
    assert "Casino" in Visitor().get(club.link).text


@pytest.fixture
def lola():
    return guests.create("Lola", "")


def test_a_guest_gets_no_route_but_a_strangers_and_their_own(lola):
    scene, client, opened = Scene(), Visitor("Lola"), set()
    running.create(scene.victim, name="Casino", description="", entry="open")
    for address in scene.addresses():
        for method, response in visits(client, address, {}):
            text = text_of(response)
            assert response.status_code < 500, (method, address)
            assert not [name for name in NAMES[:4] if f">{name}<" in text or f'"{name}"' in text]
            if "so a guest sees only" not in text and response.status_code not in (404, 405):
                opened.add(address.removeprefix("/api/v1").split("/")[1])
                assert not address.startswith(("/api/v1/matches", "/api/v1/me/following"))
                assert "/players/" not in address or "/report" in address
    assert opened == {
        *("", "rules", "lesson", "about", "privacy", "terms", "tv"),
        *("accounts", "guest", "welcome", "language"),
        *("robots.txt", "favicon.ico", "manifest.webmanifest", "service-worker.js"),
        *("healthz", "readyz"),
        *("matches", "inbox", "settings", "me", "games", "players"),
    }


@pytest.mark.urls(__name__)
def test_a_route_that_nobody_remembered_is_closed_to_a_guest_and_says_why(lola):
    page = Visitor("Lola").get("/later/")
    assert (page.status_code, "This site is by invitation, so a guest" in page.text) == (403, True)
    token = {"Authorization": f"Bearer {ApiToken.objects.issue(lola, 'bot')}"}
    for client in (Visitor("Lola"), Client(headers=token)):
        assert client.get("/api/v2/later").json()["error"]["code"] == "forbidden"


def test_a_guest_keeps_a_public_table_and_gets_its_rematch_with_no_pass(lola):
    table = play_until(start_match(people=[person("ana"), lola], options={"hands": 1}))
    guest, key = Visitor("Lola"), table.match.pk
    for address in ("/m/%s/", "/m/%s/replay/", "/api/v1/matches/%s/chat"):
        assert guest.get(address % key).status_code == 200
    again = Visitor("ana").api("post", f"/matches/{key}/rematch").json()["id"]
    assert guest.api("post", f"/matches/{key}/rematch").json()["id"] == again


@pytest.mark.parametrize("entered", [False, True])
def test_a_guest_gets_a_public_tournament_and_its_tables_only_as_an_entrant(
    lola, settings, entered
):
    settings.SIGN_UP = "open"
    cup = Cup(entrants=3, game="drunkard")
    if entered:
        cup.ask("Lola", "join")
    tables = cup.started().row.matches.all()
    settings.SIGN_UP = "invitation"
    addresses = [cup.address, *(match.get_absolute_url() for match in tables)]
    assert {Visitor("Lola").get(each).status_code for each in addresses} == {
        200 if entered else 403
    }


def test_a_guest_joins_even_an_open_club_only_by_its_link(lola):
    club = running.create(person("olga"), name="Casino", description="", entry="open")
    guest, address = Visitor("Lola"), club.get_absolute_url()
    assert guest.post(f"{address}join/").status_code == 403
    assert guest.api("post", f"/clubs/{club.pk}/join").status_code == 403
    assert "Overview" in guest.press(f"{address}join/?code={club.code}")
    assert address in guest.get("/").text
    assert "Hello, Lola" in guest.press(f"{address}leave/")
    assert guest.get(address).status_code == 403


@pytest.mark.parametrize("name", [None, "Lola"])
def test_no_page_leads_an_outsider_to_a_closed_door_or_names_a_stranger(lola, name):
    ana = person("ana")
    play_until(start_match(people=[person("zoe"), ana], options={"hands": 1}))
    done = play_until(start_match(people=[ana, lola], options={"hands": 1}))
    playing, waiting = start_match(people=[ana, lola]), start_match(people=[ana], seats=3)
    club = running.create(ana, name="Casino", description="", entry="open")
    members.join(club, lola, club.code)
    cup = Cup(entrants=3, private=True)
    cup.ask("Lola", "join")
    keys = [table.match.pk for table in (done, playing, waiting)]
    ahead = ["/", cup.started().address, *(f"/m/{k}/?pass={strangers.pass_to(k)}" for k in keys)]
    for address in ahead:  # so that a member's parts are in the cache
        Visitor("ana").get(address)
    visitor, seen = Visitor(name), set(ahead)
    while ahead:
        page = visitor.get(address := ahead.pop(), follow=True)
        text = text_of(page)
        assert page.status_code in (200, 405), address
        assert "By invitation only" not in text, address
        assert ">zoe<" not in text, address
        assert not any(to.startswith("/accounts/") for to, _ in page.redirect_chain), address
        for link in re.findall(r'(?:<a [^>]*href|action)="([/?][^"#]*)"(?! hidden)', text):
            if (onward := urljoin(address, unescape(link))) not in seen and "next=" not in onward:
                seen.add(onward)
                ahead.append(onward)
    assert {"/privacy/", f"/m/{done.match.pk}/replay/"} <= seen


def test_a_guest_is_offered_signing_up_once_they_have_a_link_for_it(lola):
    guest, link = (
        Visitor("Lola"),
        SignUpLink.objects.create(uses_left=1, expires_at=timezone.now() + timedelta(days=1)),
    )
    assert "/accounts/signup/" not in guest.get("/settings/guest/").text
    guest.get(link.get_absolute_url())
    assert "/accounts/signup/" in guest.get("/settings/guest/").text
