import re

import pytest
from django.contrib.auth import get_user
from django.test import Client

from accounts.forms import MOST_TOKENS
from accounts.models import ApiToken
from tests.play import person

CHOICES = {"language": "es", "time_zone": "Europe/Madrid", "theme": "dark", "polite": "on"}


def language_of(client, asked_for):
    return client.get("/", headers={"Accept-Language": asked_for})["Content-Language"]


def test_a_visitor_gets_the_browsers_language_until_they_switch(db, client):
    assert language_of(client, "ru-RU,ru;q=0.9") == "ru"
    assert client.post("/language/", {"language": "es", "next": "/play/"}).url == "/play/"
    assert language_of(client, "ru") == "es"


def test_an_account_keeps_the_first_language_that_it_was_seen_with(ana, client):
    language_of(client, "ru")
    (abroad := Client()).force_login(ana)
    assert language_of(abroad, "es") == "ru"


@pytest.mark.parametrize(("chosen", "kept"), [("es", "es"), ("tlh", "ru")])
def test_the_switch_changes_the_account_to_a_language_that_the_site_has(ana, client, chosen, kept):
    language_of(client, "ru")
    client.post("/language/", {"language": chosen})
    assert get_user(client).language == kept


def test_the_time_zone_is_detected_once_and_then_kept(ana, client):
    for reported, kept in [
        ("../Nowhere", ""),
        ("Asia/Calcutta", "Asia/Calcutta"),
        ("Europe/Madrid", "Asia/Calcutta"),
    ]:
        client.cookies["time_zone"] = reported
        client.get("/")
        assert get_user(client).time_zone == kept
    assert 'value="Asia/Calcutta" selected' in client.get("/settings/").text


def test_preferences_take_effect_on_every_page(ana, client):
    client.post("/settings/", CHOICES)
    root = '<html lang="es" data-theme="dark" data-time-zone="Europe/Madrid" data-polite'
    assert root in client.get("/play/").text


@pytest.mark.parametrize("field", ["language", "time_zone", "theme"])
def test_an_unknown_choice_changes_nothing(ana, client, field):
    response = client.post("/settings/", {**CHOICES, field: "other"})
    assert list(response.context["form"].errors) == [field]
    assert not get_user(client).polite


@pytest.mark.parametrize(
    ("page", "tab"),
    [
        ("/settings/data/", "My data"),
        ("/settings/data/delete/", "My data"),
        ("/accounts/2fa/totp/activate/", "Two-factor"),
    ],
)
def test_one_tab_is_marked_on_the_pages_beneath_it(ana, client, give_password, page, tab):
    give_password()
    assert re.findall(r'aria-current="page">([^<]+)', client.get(page).text) == [tab]


def test_a_token_is_shown_once_and_works_until_it_is_revoked(ana, client, give_password):
    asked = client.post("/settings/tokens/", {"label": "<i>my bot</i>"})
    assert "reauthenticate" in asked.url
    assert not ApiToken.objects.exists()
    made = give_password(then="/settings/tokens/")
    text = made.context["new_token"]
    assert text in made.text
    assert "no-store" in made["Cache-Control"]
    later = client.get("/settings/tokens/").text
    assert text not in later
    assert "&lt;i&gt;my bot" in later
    assert text not in str(ApiToken.objects.values().get())

    program = Client(headers={"Authorization": f"Bearer {text}"})
    assert program.get("/api/v1/me/turns").status_code == 200
    client.post(f"/settings/tokens/{ApiToken.objects.get().pk}/revoke/")
    assert program.get("/api/v1/me/turns").status_code == 401


def test_nobody_revokes_anothers_token(ana, client):
    text = ApiToken.objects.issue(person("boris"), "his own")
    client.post(f"/settings/tokens/{ApiToken.objects.get().pk}/revoke/")
    assert ApiToken.objects.find(text)


def test_tokens_are_limited_in_number(ana, client, give_password):
    for _ in range(MOST_TOKENS):
        ApiToken.objects.issue(ana, "old")
    give_password()
    assert "Revoke one first" in client.post("/settings/tokens/", {"label": "new"}).text
    assert ana.api_tokens.count() == MOST_TOKENS


def test_declaring_a_program_needs_the_password_and_a_tick_and_cannot_be_undone(
    ana, client, give_password
):
    client.post("/settings/program/", {"understood": "on"})
    give_password()
    client.post("/settings/program/")
    assert not get_user(client).is_bot
    client.post("/settings/program/", {"understood": "on"})
    client.post("/settings/program/")
    client.post("/settings/", {**CHOICES, "is_bot": ""})
    assert get_user(client).is_bot
