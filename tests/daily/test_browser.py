from playwright.sync_api import expect

from tests.browser.pages import assert_sound_in_both_themes, sign_up
from tests.browser.players import call


def test_a_lone_visitor_plays_a_board_from_the_home_page_and_compares(phone):
    name = sign_up(phone)
    phone.goto("/")
    phone.get_by_role("button", name="Play board 1").tap()
    expect(phone.locator("#felt")).to_be_visible()
    expect(phone.get_by_role("button", name="Hint")).to_be_hidden()
    call(phone, f"/matches/{phone.url.split('/')[-2]}/resign")
    phone.reload()
    expect(phone.locator(".standings")).to_contain_text("Daily board 1")
    phone.get_by_role("link", name="Results of board 1").tap()
    expect(phone.locator("tr.mine")).to_contain_text(name)
    expect(phone.get_by_role("button", name="Play board 2")).to_be_visible()
    assert_sound_in_both_themes(phone)
    for address in ("/daily/", "/daily/ladder/"):
        phone.goto(address)
        assert_sound_in_both_themes(phone)
