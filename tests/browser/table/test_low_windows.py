import pytest
from playwright.sync_api import expect

from tests.browser.pages import assert_no_sideways_scroll
from tests.browser.table.players import call, go_to_table

WINDOWS = {
    "laptop": (1366, 650),
    "phone with its bars": (390, 664),
    "phone on its side": (740, 360),
}


@pytest.mark.parametrize(("game", "seats"), [("president", 10), ("drunkard", 8)])
def test_ones_own_cards_stay_above_the_buttons(signed_in, game, seats):
    page = signed_in("desktop")
    view = call(page, "/matches", game=game, seats=seats, bots=["plain"] * (seats - 1))
    go_to_table(page, view["id"])
    expect(page.locator(".is-own-turn")).to_be_visible()

    for name, (width, height) in WINDOWS.items():
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("scrollTo(0, 0)")
        cards = page.locator(".hand, .home .pile").bounding_box()
        assert cards["y"] + cards["height"] <= page.locator(".dock").bounding_box()["y"] + 1, name
        assert_no_sideways_scroll(page)
