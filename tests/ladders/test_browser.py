import re

from playwright.sync_api import expect

from tests.browser.pages import assert_sound_in_both_themes, sign_up
from tests.browser.players import call, view_of
from tests.server import Server

LIVE = "[data-game=drunkard][data-pace=live]"


def join_queue(page):
    page.goto("/play/")
    page.locator(LIVE).get_by_role("button", name="Play ranked").click()


def test_an_offer_finds_a_player_among_bots_and_the_result_moves_the_ladder(phone, desktop):
    winner, loser = sign_up(phone), sign_up(desktop)
    join_queue(phone)
    expect(phone.locator(LIVE)).to_contain_text("1 waiting")
    assert_sound_in_both_themes(phone)
    phone.get_by_role("button", name="Play bots while you wait").click()
    phone.wait_for_url("**/m/*/")
    expect(phone.locator("#ticket-strip")).to_contain_text("1 waiting")

    join_queue(desktop)
    commitment = phone.locator("#offer code")
    phone.locator("#offer summary").click()
    shown = commitment.inner_text()
    with phone.expect_navigation():
        for page in (phone, desktop):
            page.get_by_role("button", name="Accept").click()
    desktop.wait_for_url(phone.url)

    match = "/api/v1/matches/" + re.search(r"/m/(\w+)", phone.url)[1]
    token = next(c["value"] for c in desktop.context.cookies() if c["name"] == "csrftoken")
    while view_of(phone, match_id := match.rpartition("/")[2])["battles"] < 10:
        for page in (phone, desktop):
            if (view := view_of(page, match_id))["legal"]:
                call(page, f"/matches/{match_id}/moves", seq=view["seq"], type="flip")
    assert desktop.request.post(f"{match}/resign", headers={"X-CSRFToken": token}).ok
    proof = desktop.request.get(f"{match}/record").json()["shuffle"]
    assert (proof["commitment"], len(set(proof["seeds"]))) == (shown, 2)
    desktop.goto("/ladders/drunkard/")
    expect(desktop.get_by_role("row", name=winner)).to_contain_text("1–0")
    desktop.get_by_role("link", name="Jump to me").click()
    expect(desktop.locator("tr:target")).to_contain_text(loser)


def test_a_player_who_is_declined_goes_on_waiting_and_can_leave_from_any_page(phone, desktop):
    for page in (phone, desktop):
        sign_up(page)
    join_queue(phone)
    expect(phone.locator(LIVE)).to_contain_text("Looking for a table")
    phone.goto("/play/")
    join_queue(desktop)
    phone.get_by_role("button", name="Accept").click()
    expect(desktop.locator("#offer")).to_contain_text("Accepted: 1 of 2")
    desktop.get_by_role("button", name="Decline").click()
    expect(phone.locator("#offer")).to_be_hidden()
    expect(phone.locator("#ticket-strip")).to_contain_text("1 waiting")
    phone.get_by_role("button", name="Leave the queue").click()
    expect(phone.locator("#ticket-strip")).to_be_hidden()
    expect(desktop.locator(LIVE)).to_contain_text("0 waiting")


def test_the_demos_ladders_and_profiles_fit_a_phone_and_are_accessible(visitors, tmp_path):
    site = Server(tmp_path)
    site.manage("demo", "--matches", "12", "--days", "0")
    with site:
        phone = visitors.phone(base_url=site.url)
        phone.goto("/ladders/drunkard/")
        assert_sound_in_both_themes(phone)
        phone.goto("/ladders/president/")
        phone.get_by_role("link", name="This season").click()
        phone.wait_for_url(re.compile("-Q[1-4]/$"))
        assert_sound_in_both_themes(phone)
        phone.locator("a.player-name").first.click()
        expect(phone.get_by_role("img", name="The rating went from 1500").first).to_be_visible()
        assert_sound_in_both_themes(phone)
        phone.close()  # before its site stops, or a late request is refused
