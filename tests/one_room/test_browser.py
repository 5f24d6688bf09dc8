"""Six people, a TV and four phones."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.pages import assert_accessible, assert_no_scroll, fresh_name
from tests.browser.players import STILL, Toucher, call, moment, play_together, view_of

TV = {"viewport": {"width": 1280, "height": 720}}
CHILDREN = ("Leo", "Mía")
FACES = """() => [...document.querySelectorAll("use")].map((each) => each.getAttribute("href"))
  .filter((href) => href.includes("#card-")).map((href) => href.split("#card-")[1].split("-")[0])"""

READY_PILE = """() => {
  const box = document.querySelector(".seat-tap[aria-disabled=false]")?.getBoundingClientRect();
  return box && [box.x + box.width / 2, box.y + box.height / 2];
}"""


class Family(Toucher):
    """Those who share a phone, which must never hold a card of anyone who is not looking."""

    def __init__(self, page, match_id):
        super().__init__(page)
        self.match_id, self.looked = match_id, set()

    def act(self):
        page = self.page
        if pile := page.evaluate(READY_PILE):
            page.touchscreen.tap(*pile)  # with no waiting for it: the last tap may still land
            return "flip"
        if not page.locator(".curtain:not([inert])").is_visible():
            asked = moment(page)
            return (
                super().act() if asked == "interval" else "over" if asked == "over" else "waiting"
            )
        self.assert_shows_only()
        page.tap(".curtain")
        own = page.locator("#own-hand")
        expect(own.locator(".is-own-turn")).to_be_visible()
        self.assert_shows_only(name := own.locator(".felt-caption b").inner_text())
        self.looked.add(name)
        while own.is_visible():
            self.take_turn(own)
        return "play"

    def take_turn(self, own):
        if not own.locator(".is-own-turn").count():
            return self.page.wait_for_timeout(50)
        playable = own.locator("button.hand-card[aria-disabled=false]")
        if not playable.count():
            return own.locator(".pass").tap()
        for index in range(
            own.locator(".exchange .card-slot").count() if own.locator(".pass").is_hidden() else 1
        ):
            playable.nth(index).tap(position={"x": 10, "y": 20})
        return own.locator(".main-action").tap()

    def assert_shows_only(self, name=None):
        view, shown = view_of(self.page, self.match_id), set(self.page.evaluate(FACES))
        for seat in view["held"]:
            own = self.page.request.get(f"/api/v1/matches/{self.match_id}?seat={seat}").json()
            if view["players"][seat]["name"] == name:
                assert set(own["hand"]) <= shown
            elif not own["exchange"]:  # both of its players have seen those cards
                assert not shown & set(own["hand"])


def gather(visitors, game):
    """Goes from the home page to six people with cards, and gives the TV and the phones."""
    host, tv = visitors.phone(**STILL), visitors.desktop(**TV | STILL)
    host.goto("/")
    host.get_by_role("link", name="In one room").tap()
    host.get_by_label("Your name").fill(fresh_name("papa"))
    host.get_by_label(game).check()
    host.get_by_label("People in all").select_option("6")
    host.get_by_label("Who else plays on this device?").fill(", ".join(CHILDREN))
    assert_accessible(host)
    host.get_by_role("button", name="Open the table").tap()
    tv.goto("/tv/")
    tv.fill("#code", host.locator("#room [data-code] b").inner_text())
    tv.keyboard.press("Enter")
    expect(tv.locator("#joined")).to_contain_text("Mía")
    assert_accessible(host)
    assert_accessible(tv)
    return tv, [host, *(visitors.phone(**STILL) for _ in range(3))]


def join(phones, address):
    for phone in phones:
        phone.goto(address)
        phone.get_by_label("Your name").fill(fresh_name("tia"))
        phone.get_by_role("button", name="Take a seat").tap()
        expect(phone.locator("#room-seats:visible, .home .seat:visible").first).to_be_visible()


def shortened(host, first, **options):
    """The id of the next table, which has a quicker game. Its companions come along."""
    return call(host, f"/matches/{first}/rematch", options=options)["id"]


@pytest.mark.parametrize(
    ("game", "short"), [("President", {"hands": 1}), ("Drunkard", {"max_battles": 2})]
)
def test_a_game_night(game, short, visitors):
    tv, phones = gather(visitors, game)
    host, first = phones[0], re.search(r"/m/(\w+)/", phones[0].url)[1]
    join(phones[1:], host.url)
    expect(tv.locator(".seat")).to_have_count(6)
    assert set(tv.evaluate(FACES)) <= {"back"}
    assert_no_scroll(tv)
    for phone in phones:
        call(phone, f"/matches/{first}/cancel")

    match = shortened(host, first, **short)
    host.goto(f"/m/{match}/")
    for phone in phones[1:]:
        phone.get_by_role("button", name="Join the rematch").tap()
    expect(tv).to_have_url(re.compile(match))
    phones[1].get_by_role("button", name="Show only my cards").tap()
    expect(phones[1].locator(".ring .seat").first).to_be_hidden()
    for page in (tv, host, phones[1]):
        expect(page.locator(".home .seat")).to_be_visible()
        assert_accessible(page)
        assert_no_scroll(page)

    if game == "President":  # most turns of six players are forced passes
        host.get_by_label("Skip forced passes").check()
        for phone in phones[1:]:
            call(phone, f"/matches/{match}/orders", "PUT", pass_when_stuck=True)
    family = Family(host, match)
    play_together([family, *map(Toucher, phones[1:])])
    assert game == "Drunkard" or family.looked >= set(CHILDREN)
    expect(tv.locator(".standings")).to_contain_text("Leo")
    expect(tv.locator("#score")).to_contain_text("Match 1. Wins:")


def test_a_hand_is_gone_after_a_reload_or_back_and_forced_passes_can_be_skipped(visitors):
    page = visitors.phone(**STILL)
    page.goto("/room/")
    page.get_by_label("Your name").fill(fresh_name())
    page.get_by_label("People in all").select_option("3")
    page.get_by_label("Who else plays on this device?").fill("Leo, Mía")
    page.get_by_role("button", name="Open the table").tap()
    expect(page.locator(".curtain")).to_be_visible()
    family = Family(page, re.search(r"/m/(\w+)/", page.url)[1])
    for leave in (page.reload, lambda: (page.goto("/rules/president/"), page.go_back())):
        page.locator("#felt").focus()
        page.keyboard.press("Enter")
        expect(page.locator("#own-hand .hand-card").first).to_be_visible()
        assert_accessible(page)
        leave()
        expect(page.locator(".curtain")).to_be_visible()
        family.assert_shows_only()
    with page.expect_response(re.compile(r"orders\?seat=2")):
        page.get_by_label("Skip forced passes").check()
    assert view_of(page, family.match_id)["orders"] == {"pass_when_stuck": True}

    visitors.tolerate("ERR_INTERNET_DISCONNECTED")
    page.context.set_offline(True)
    page.get_by_label("Skip forced passes").uncheck()
    expect(page.locator("#felt")).to_have_class(re.compile("is-refused"))
    expect(page.locator("#offline")).to_be_visible()
    page.context.set_offline(False)
    expect(page.locator("#felt")).to_contain_text("Pass the device to")


def test_the_screen_of_a_signed_in_player_gets_no_hand_and_mends_its_connection(
    signed_in, duel, rival, visitors
):
    page, frames = signed_in("desktop"), []
    page.goto("/")
    view = duel(page, options={"hands": 1})
    page.on(
        "websocket", lambda socket: socket.on("framereceived", lambda text: frames.append(text))
    )
    page.goto(f"/m/{view['id']}/screen/")
    expect(page.locator("#turn")).to_contain_text(view["players"][view["seat"]]["name"])
    assert frames
    assert not [card for card in view["hand"] if f'"{card}"' in "".join(frames) + page.content()]
    visitors.tolerate("ERR_INTERNET_DISCONNECTED")
    page.context.set_offline(True)
    expect(page.locator("#offline")).to_be_visible()
    rival.post(f"/matches/{view['id']}/resign")
    page.context.set_offline(False)
    expect(page.locator(".standings")).to_contain_text("wins the match")
