import re
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders
from django.test import Client
from django.utils.html import escape

from games.lobby import listings
from games.lobby.tables import TablePlan, challenge
from games.rules import GAMES
from games.rules.drunkard.cards import pack_of as french_pack
from games.rules.president.cards import pack_of as spanish_pack
from games.site.cards import face_of
from games.site.figures import turn_limit
from tests.play import person
from tests.visitor import Visitor

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_rules_explain_every_option_and_mark_our_own_rulings(client, game):
    page = client.get(f"/rules/{game.name}/").text
    assert re.findall("<dt>(.*)</dt>", page) == [escape(option.label) for option in game.options]
    assert 'class="ours"' in page


def test_the_rules_spare_a_polite_reader_and_a_polite_table(ana, client):
    assert "comemierda" in client.get("/rules/president/").text
    assert "comemierda" not in client.get("/rules/president/?titles=polite").text
    ana.polite = True
    ana.save()
    assert "comemierda" not in client.get("/rules/president/").text


@pytest.mark.parametrize("language", ["en", "ru"])
def test_every_card_has_a_picture_and_a_name_of_its_own(language):
    for pack in ([*spanish_pack(48, 1), "back-spanish"], [*french_pack(54), "back-french"]):
        faces = [face_of(code, language) for code in pack]
        sprite = Path(finders.find(f"games/decks/{faces[0].deck}.svg")).read_text()
        assert all(f'id="{face.symbol}"' in sprite for face in faces)
        assert len({face.name for face in faces}) == len(pack)


@pytest.mark.parametrize(
    ("seconds", "words"),
    [
        (60, "60 seconds"),
        (90, "90 seconds"),
        (600, "10 minutes"),
        (3600, "1 hour"),
        (86400, "1 day"),
    ],
)
def test_a_clock_is_worded_in_its_largest_exact_unit(seconds, words):
    assert turn_limit(seconds) == f"{words} a turn"


def test_the_manifest_names_icons_that_are_served(client):
    manifest = client.get("/manifest.webmanifest").json()
    assert {icon["purpose"] for icon in manifest["icons"]} == {"any", "maskable"}
    for address in [*(icon["src"] for icon in manifest["icons"]), client.get("/favicon.ico").url]:
        assert client.get(address)["Content-Type"] == "image/png"


def test_signing_in_from_a_page_comes_back_to_it(client):
    link = "/accounts/login/?next=%2Fplay%2F"
    assert link in client.get("/play/").text
    assert link in client.get("/accounts/signup/?next=/play/").text
    assert "?next=" not in Client(enforce_csrf_checks=True).post("/language/").text


def test_the_header_marks_a_section_on_each_games_page(client):
    marked = '<a href="/rules/president/" aria-current="page">Learn</a>'
    assert marked in client.get("/rules/drunkard/").text
    assert marked not in client.get("/play/").text


def assert_our_own(response, status, heading):
    assert response.status_code == status
    assert f"<h1>{heading}</h1>" in response.text
    assert "site-header" in response.text


def test_refusals_have_pages_in_the_sites_look(ana, client):
    assert_our_own(
        client.get("/", headers={"Host": "other.test"}), 400, "That request made no sense"
    )
    assert_our_own(client.get("/settings/sign-up-links/"), 403, "That is not for you")
    assert_our_own(client.get("/rules/chess/"), 404, "There is nothing here")
    stale = Client(enforce_csrf_checks=True).post("/play/president/")
    assert_our_own(stale, 403, "That form has gone stale")


def test_too_many_tries_have_a_page(client, settings):
    settings.ACCOUNT_RATE_LIMITS = {"signup": "1/m/ip"}
    client.post("/accounts/signup/")
    assert_our_own(client.post("/accounts/signup/"), 429, "Not so fast")


def test_a_crash_has_a_page_that_needs_no_database(monkeypatch, django_assert_num_queries):
    monkeypatch.delattr(listings, "to_watch")
    with django_assert_num_queries(0):
        response = Client(raise_request_exception=False).get("/play/")
    assert_our_own(response, 500, "We dropped the cards")


def test_an_invitation_that_was_taken_up_does_not_return_when_its_guest_leaves():
    boris = Visitor("boris")
    table = challenge(person("ana"), TablePlan(game="president", seats=3), [person("boris")])
    path = f"/matches/{table.match.pk}"
    assert len(boris.api("get", "/me/invitations").json()["invitations"]) == 1
    assert boris.api("post", f"{path}/join").status_code == 200  # by the link, not by Accept
    assert boris.api("post", f"{path}/leave").status_code == 200
    assert boris.api("get", "/me/invitations").json()["invitations"] == []


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("/lobby/?page=2", "/play/?page=2#tables"),
        ("/ranked/", "/play/#ranked"),
        ("/watch/", "/play/#watch"),
        ("/new/", "/play/?game=president"),
        ("/new/?game=drunkard&private=on", "/play/?game=drunkard&private=on"),
    ],
)
def test_an_old_address_leads_to_its_part_of_the_play_page(ana, client, old, new):
    assert client.get(old).url == new
    page = client.get(new)
    assert bool(page.context["unfolded"]) == old.startswith("/new/")
    assert f'id="{new.partition("#")[2] or "new-table"}"' in page.text


def test_a_form_that_is_sent_to_the_old_address_opens_its_table(ana, client):
    page = client.post("/new/?game=drunkard", {"seats": 2, "bots": 1}, follow=True)
    assert page.context["match"].game == "drunkard"


def test_a_visitor_sees_the_play_page_and_signs_in_for_its_form(client):
    assert 'id="new-table"' not in client.get("/play/").text
    assert client.get("/play/?private").url.startswith("/accounts/login/")
