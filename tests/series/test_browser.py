"""The family's table in a browser: a new device, a slip, a pause, the series and a question."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.pages import assert_accessible, assert_sound_in_both_themes, fresh_name
from tests.browser.players import STILL, Toucher, Wire, call, go_to_table, view_of
from tests.server import move, wait_until

DAY = 86400


@pytest.fixture
def page(signed_in):
    opened = signed_in("phone")
    opened.goto("/")
    return opened


def test_a_guest_comes_back_in_another_browser_and_the_old_one_takes_the_seat_back(page, visitors):
    match = call(page, "/matches", game="president", seats=2, private=True, turn_seconds=DAY)["id"]
    old, new, name = visitors.phone(**STILL), visitors.phone(**STILL), fresh_name("lola")
    old.goto(f"/m/{match}/")
    old.get_by_label("Your name").fill(name)
    old.get_by_role("button", name="Take a seat").tap()
    expect(old.locator("button.hand-card").first).to_be_visible()
    if view_of(old, match)["legal"]:
        Toucher(old).play()
    old.locator("#keep-seat-offer button").tap()
    expect(old.get_by_label("Your private link")).to_have_value(re.compile("/guest/return/#"))
    assert_accessible(old)
    old.get_by_role("button", name="Close").last.tap()

    go_to_table(page, match)
    new.goto(f"/m/{match}/")
    new.get_by_role("button", name="This is me").tap()
    assert_accessible(new)
    new.get_by_role("dialog").get_by_role("button", name="This is me").tap()
    expect(new.locator("#claims")).to_contain_text("You have asked for the seat")
    page.get_by_role("button", name="Agree").tap()
    expect(new.locator("button.hand-card").first).to_be_visible()
    expect(page.locator("#claims")).to_contain_text(f"took over the seat of {name}")
    expect(old.locator("button.hand-card")).to_have_count(0)

    old.get_by_role("button", name="Take it back").tap()
    expect(old.locator("button.hand-card").first).to_be_visible()
    expect(new.locator("button.hand-card")).to_have_count(0)


def test_a_guest_comes_to_the_rematch_in_another_browser_and_stays_one_person(page, visitors):
    first = call(page, "/matches", game="drunkard", seats=2, private=True)["id"]
    old, new, name = visitors.phone(**STILL), visitors.phone(**STILL), fresh_name("lola")
    page.goto(f"/m/{first}/")
    old.goto(f"/m/{first}/")
    old.get_by_label("Your name").fill(name)
    old.get_by_role("button", name="Take a seat").tap()
    expect(old.locator(".home .seat")).to_be_visible()
    call(page, f"/matches/{first}/resign")
    second = call(page, f"/matches/{first}/rematch")["id"]

    new.goto(f"/m/{second}/")
    expect(new.locator("#room [data-series-score]")).to_contain_text(f"{name} 1")
    assert_accessible(new)
    new.get_by_role("button", name=f"I am {name}").tap()
    expect(new.locator("#claims")).to_contain_text("You have asked for the seat")
    expect(page.locator("#claims")).to_contain_text(f"says that they are {name}")
    page.locator("#claims").get_by_role("button", name="Agree").tap()
    expect(new.locator("#claims")).to_contain_text("took over the seat")
    new.get_by_role("link", name="Go to it").tap()
    new.get_by_role("button", name="Take a seat").tap()
    wait_until(lambda: len(view_of(new, second)["players"]) == 2, "the seat")
    standings = new.request.get(f"/api/v1/matches/{second}/series").json()["standings"]
    assert [each["wins"] for each in standings] == [1, 0]


def test_someone_for_whom_a_full_table_waits_is_asked_to_say_that_they_are_there(page):
    view = call(page, "/matches", game="drunkard", seats=2, private=True)
    wire = Wire(page)
    with page.expect_response(re.compile("/claims")):  # which it asks for once it is connected
        page.goto(f"/m/{view['id']}/")
    expect(page.get_by_role("button", name="I am here")).to_be_hidden()
    wait_until(
        lambda: (
            wire.push(view | {"awaited": [view["players"][0]["name"]]})
            or page.get_by_role("button", name="I am here").is_visible()
        ),
        "the button",
    )


def test_a_move_can_be_undone_and_is_still_sent_if_the_page_closes(page, duel, rival):
    view = duel(page, turn_seconds=DAY)
    route = f"/matches/{view['id']}"
    go_to_table(page, view["id"])
    expect(page.locator("#felt.is-own-turn")).to_be_visible()
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1)
    Toucher(page).play()
    page.get_by_role("button", name="Undo").tap()
    page.clock.run_for(5000)
    expect(page.locator("button.hand-card")).to_have_count(len(view["hand"]))
    assert rival.get(route)["seq"] == view["seq"]

    page.tap("#controls .main-action")
    expect(page.get_by_role("button", name="Undo")).to_be_visible()
    page.goto("about:blank")
    wait_until(lambda: rival.get(route)["seq"] > view["seq"], "the move")


def test_a_nudge_and_a_pause(page, duel, rival):
    view = duel(page, turn_seconds=DAY)
    route = f"/matches/{view['id']}"
    page.add_init_script("navigator.share = async (line) => { window.shared = line; }")
    while view["legal"]:
        view = call(page, f"{route}/moves", seq=view["seq"], **view["legal"][0])
    go_to_table(page, view["id"])
    page.get_by_role("button", name="Nudge").tap()
    assert page.evaluate("shared") == {"text": f"{rival.name}, it is your turn!", "url": page.url}

    rival.post(f"{route}/pause")
    page.get_by_role("button", name="Agree").tap()
    expect(page.locator("#guidance")).to_have_text("The match is paused.")
    page.get_by_role("button", name="Resume").tap()
    expect(page.get_by_role("button", name="Nudge")).to_be_visible()
    assert rival.get(route)["legal"]


def test_from_a_result_to_the_series_and_to_a_question(page, duel, rival, visitors):
    match = duel(page, options={"hands": 1})["id"]
    while (view := view_of(page, match))["status"] == "playing":
        if view["legal"]:
            call(page, f"/matches/{match}/moves", seq=view["seq"], **view["legal"][0])
        move(rival, match)
    rival.post(f"/matches/{match}/rematch")
    go_to_table(page, match)
    expect(page.locator(".standings")).to_contain_text("Match 1. Wins:")
    page.get_by_role("link", name="Series", exact=True).tap()
    page.get_by_label("The name of this series").fill("Los domingos")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("Los domingos")
    assert_sound_in_both_themes(page)

    page.goto(f"/m/{match}/replay/?at=1")
    page.get_by_role("button", name="Share with a caption").tap()
    page.get_by_label("Caption").fill("Your lead")
    page.get_by_label("What would you play?").check()
    assert_accessible(page)
    page.get_by_role("button", name="Make the link").tap()
    friend = visitors.phone(**STILL)
    friend.goto(page.locator("#shared-link").input_value())
    expect(friend.locator(".caption")).to_contain_text("Your lead")
    friend.locator("button.hand-card").last.tap()
    assert_sound_in_both_themes(friend)
    friend.tap(".main-action")
    expect(friend.locator(".guidance")).to_contain_text("chose")
