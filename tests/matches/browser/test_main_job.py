"""The job of the site, from signing up to the replay, with a crash in the middle."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import assert_no_sideways_scroll, fill_in_sign_up, fresh_name, sign_up
from tests.browser.players import STILL, Toucher, Typist, play_together, view_of
from tests.server import Server

SHORT = {"president": ("hands", "2"), "drunkard": ("max_battles", "6")}
MOVES_BEFORE_THE_CRASH = {"president": 16, "drunkard": 6}
CARDS_ON_SHOW = """() => [...document
  .querySelectorAll(".seat .seat-count, .hand use, .ring use, .card-corner")]
  .map((each) => each.getAttribute("href") ?? each.textContent)"""


@pytest.fixture(scope="module")
def own_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("crashing")) as running:
        yield running


def open_table_with_two_bots(host, game):
    page = host.page
    page.goto(f"/play/?game={game}")
    page.select_option("[name=seats]", "4")
    page.select_option("[name=bots]", "2")
    page.select_option("[name=turn_seconds]", "")
    host.press(page.get_by_text("House rules", exact=True))
    host.press(page.get_by_text("Our own rules"))
    option, value = SHORT[game]
    page.fill(f"[name=option_{option}]", value)
    host.press(page.get_by_role("button", name="Open the table"))
    expect(page.get_by_text("Waiting for 1 more player")).to_be_visible()
    return page.get_by_label("Send this link to your friends").input_value()


@pytest.mark.journey
@pytest.mark.parametrize("game", SHORT)
def test_two_people_sign_up_and_play_through_a_crash_to_the_replay(visitors, own_server, game):
    visitors.tolerate("WebSocket connection", "ERR_CONNECTION_")
    site = {"base_url": own_server.url, **STILL}
    host, guest = people = Toucher(visitors.phone(**site)), Typist(visitors.desktop(**site))
    sign_up(host.page)
    invitation = open_table_with_two_bots(host, game)
    match_id = invitation.split("/")[-2]

    guest.page.goto(invitation)
    with guest.page.expect_navigation():
        guest.press(guest.page.get_by_role("link", name="I have an account"))
    with guest.page.expect_navigation():
        guest.press(guest.page.get_by_role("main").get_by_role("link", name="Sign up"))
    fill_in_sign_up(guest.page, fresh_name("Lucía"))
    expect(guest.page).to_have_url(invitation)
    play_together(people, until=lambda: host.moves + guest.moves >= MOVES_BEFORE_THE_CRASH[game])
    assert view_of(host.page, match_id)["status"] == "playing"

    host.page.close()
    own_server.kill()
    banner = guest.page.get_by_text("The connection is lost")
    expect(banner).to_be_visible()
    own_server.start()
    expect(banner).to_be_hidden()
    host.page = host.page.context.new_page()
    host.page.goto(invitation)
    play_together(people)

    record = host.page.request.get(f"/api/v1/matches/{match_id}/record").json()
    assert len(record["shuffle"]["seeds"]) == 2
    places = record["result"]["places"]
    ranking = sorted(record["players"], key=lambda name: places[record["players"].index(name)])
    shown = [{"Bot 1": "Fox bot", "Bot 2": "Owl bot"}.get(name, name) for name in ranking]
    for person in people:
        page = person.page
        expect(page.locator(".standings tbody bdi")).to_have_text(shown)
        expect(page.locator(".seat-title")).to_have_count(0)
        assert_no_sideways_scroll(page)
        seat = view_of(page, match_id)["seat"]
        made = [e for e in record["events"] if e["type"] in ("play", "pass", "give", "flip")]
        assert sum(event["seat"] == seat for event in made) == person.moves

        person.press(page.get_by_role("link", name="Replay"))
        expect(page.locator("#replay .home .seat")).to_be_visible()
        page.goto(f"/m/{match_id}/replay/")  # or a review would lead on to a mistake
        step_through_the_replay(person)


def step_through_the_replay(person):
    page = person.page
    expect(page.locator("#replay .home .seat")).to_be_visible()
    earlier = page.evaluate(CARDS_ON_SHOW)  # the deal: only the first move is never a pass
    person.press(page.get_by_role("button", name="Next move"))
    assert page.evaluate(CARDS_ON_SHOW) != earlier
    person.press(page.get_by_role("button", name="Previous move"))
    assert page.evaluate(CARDS_ON_SHOW) == earlier
