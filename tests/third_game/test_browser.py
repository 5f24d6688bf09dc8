"""A game that the site does not know by name is played and replayed in a browser."""

import re

import pytest
from playwright.sync_api import expect

from tests import deals
from tests.browser.pages import sign_up
from tests.server import Server


@pytest.fixture
def server(tmp_path):
    (tmp_path / deals.CURRENT_TEST).touch()
    with Server(tmp_path, DJANGO_SETTINGS_MODULE="tests.third_game.settings") as running:
        yield running


def test_it_is_played_from_the_home_page_and_replayed(phone):
    sign_up(phone)
    phone.locator("form[action*=showdown] button").click()
    phone.get_by_role("button", name="Show", exact=True).click()
    phone.get_by_role("link", name="Replay").click()
    phone.get_by_role("button", name="Next card").click()
    expect(phone.locator(".ring-centre")).to_have_text(re.compile(r"^\d$"))
    phone.get_by_role("button", name="Check the deals").click()
    expect(phone.locator("#verdict")).to_contain_text("They match.")
