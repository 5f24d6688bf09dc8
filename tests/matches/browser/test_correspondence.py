"""A visit to a correspondence table: planning, catching up, and going on to the next match."""

import re

from playwright.sync_api import expect

from benchmarks.standing_orders import suggested_plan
from games.rules.president.plain import plain_move
from tests.browser.pages import assert_sound_in_both_themes, sign_up
from tests.browser.players import INDEX_CORNER, call, go_to_table, view_of
from tests.matches.browser.test_low_windows import faults_in_every_window
from tests.server import wait_until

DAY = 86400
MOVING = {"reduced_motion": "no-preference"}


def tap(page, name):
    page.get_by_role("button", name=name, exact=True).tap()


def test_the_planner_shows_the_play_to_beat_on_the_smallest_phone(signed_in, duel, rival):
    page = signed_in("phone", viewport={"width": 320, "height": 568})
    view = duel(page, turn_seconds=DAY)
    path = f"/matches/{view['id']}"
    while not (view["legal"] and view["table"]):
        if view["legal"]:
            call(page, f"{path}/moves", seq=view["seq"], **view["legal"][0])
        elif (theirs := rival.get(path))["legal"]:
            rival.post(f"{path}/moves", seq=theirs["seq"], **theirs["legal"][0])
        view = view_of(page, view["id"])
    go_to_table(page, view["id"])
    tap(page, "Plan")
    shown = page.locator(".plan-to-beat svg")
    expect(shown).to_have_count(len(view["table"][-1]["cards"]))
    expect(shown.last).to_be_in_viewport(ratio=1)
    on_the_felt = page.locator(".trick-play[data-depth='0'] svg").last
    expect(shown.last).to_have_accessible_name(on_the_felt.get_attribute("aria-label"))


def test_a_plan_is_tapped_into_the_hand_and_its_moves_are_played_back(signed_in, duel, rival):
    page = signed_in("phone", **MOVING)
    view = duel(page, turn_seconds=DAY, options={"twos": "low", "top_card": "5o"})
    path, suggested = f"/matches/{view['id']}", suggested_plan(view)
    go_to_table(page, view["id"])
    tap(page, "Plan")
    tap(page, "Suggest")
    expect(page.locator(".plan-sentence")).to_contain_text("I will answer with the ticked cards")
    ticked = page.locator("[data-plan^='✓']").evaluate_all("all => all.map((c) => c.dataset.key)")
    assert [key.removesuffix(":0") for key in ticked] == suggested["answer_with"]
    assert_sound_in_both_themes(page)
    assert faults_in_every_window(page, "planning") == []

    page.set_viewport_size({"width": 360, "height": 740})
    tap(page, "To lead")
    page.locator(f"[data-key='{ticked[-1]}']").tap(position=INDEX_CORNER)
    expect(page.locator(".plan-sentence")).to_contain_text(", then ")
    tap(page, "Save")
    expect(page.locator(".plan-panel")).to_be_hidden()
    tap(page, "Plan")  # saving it again keeps it
    tap(page, "Save")
    expect(page.locator(".plan-panel")).to_be_hidden()
    assert view_of(page, view["id"])["orders"].keys() >= {"answer_with", "leads", "go_out"}

    page.goto("about:blank")
    before = view_of(page, view["id"])["ordered_moves"]
    while (theirs := rival.get(path))["legal"]:
        rival.post(f"{path}/moves", seq=theirs["seq"], **plain_move(theirs))
    rival.post(f"{path}/chat", text="your go")
    view = view_of(page, view["id"])
    assert len(view["ordered_moves"]) > len(before)
    go_to_table(page, view["id"])
    expect(page.locator("#guidance")).to_have_text("Since you last looked…")
    expect(page.locator("#missed .is-ordered").last).to_contain_text("(by your plan)")
    page.keyboard.press("Enter")
    expect(page.locator("button.hand-card")).to_have_count(len(view["hand"]))

    expect(page.locator(".has-unread")).to_be_visible()
    with page.expect_response("**/chat/read"):
        tap(page, "Chat")
    page.get_by_role("tab", name="Score").tap()
    expect(page.locator(".tracker thead th").first).to_have_text("2")
    left = page.locator(".tracker tfoot td").all_inner_texts()
    assert sum(map(int, left)) == sum(view["counts"])
    page.get_by_text("My notes").tap()
    page.get_by_role("textbox", name="My notes").fill("</textarea> no aces")
    expect(page.get_by_text("Saved.", exact=True)).to_be_visible()
    assert_sound_in_both_themes(page)
    page.reload()
    expect(page.locator("#notes textarea")).to_have_value("</textarea> no aces")


def test_eleven_waiting_turns_take_two_taps_each_and_one_to_begin(visitors, duel):
    page = visitors.phone(**MOVING)
    sign_up(page)
    for _ in range(11):
        view = duel(page, turn_seconds=DAY)
        assert view["legal"]
    page.goto("/")
    page.locator("#turns-waiting").tap()
    for left in reversed(range(11)):
        expect(page.locator(".is-own-turn")).to_be_visible()
        here = page.url
        page.locator(".hand-card[aria-disabled=false]").first.tap(position=INDEX_CORNER)
        page.tap("#controls .main-action")
        if left:
            expect(page).not_to_have_url(here)
    expect(page.locator("#guidance")).to_contain_text("Waiting for")
    assert page.request.get("/api/v1/me/turns").json()["matches"] == []


def test_a_touch_or_the_switch_keeps_a_player_at_the_table(signed_in, duel):
    page = signed_in("phone")
    duel(page, turn_seconds=DAY)
    match_id = duel(page, turn_seconds=DAY)["id"]
    go_to_table(page, match_id)
    counting = page.locator("#next-match.is-counting-down")
    page.locator(".hand-card[aria-disabled=false]").first.tap(position=INDEX_CORNER)
    page.tap("#controls .main-action")
    expect(counting).to_be_visible()
    tap(page, "About this table")
    expect(counting).to_have_count(0)

    page.get_by_label("After my move, open the next match").uncheck()
    page.reload()
    tap(page, "Plan")
    tap(page, "Save")
    expect(page.locator("#next-match")).to_be_visible()
    expect(counting).to_have_count(0)
    expect(page).to_have_url(re.compile(match_id))
    call(page, f"/matches/{match_id}/resign")


def test_a_match_that_ended_meanwhile_is_played_back_until_all_has_been_shown(
    signed_in, duel, rival
):
    page = signed_in("phone", **MOVING)
    view = duel(page, turn_seconds=DAY, options={"hands": 1})
    path = f"/matches/{view['id']}"
    while view["status"] == "playing":
        if view["legal"]:
            call(page, f"{path}/orders", method="PUT", **suggested_plan(view))
            if (view := view_of(page, view["id"]))["legal"]:
                call(page, f"{path}/moves", seq=view["seq"], **plain_move(view))
        elif (theirs := rival.get(path))["legal"]:
            rival.post(f"{path}/moves", seq=theirs["seq"], **plain_move(theirs))
        view = view_of(page, view["id"])

    def seen_seq():
        return int(re.search(r'"seenSeq": (\d+)', page.request.get(f"/m/{view['id']}/").text())[1])

    sent = []
    page.on("websocket", lambda socket: socket.on("framesent", lambda text: sent.append(text)))
    go_to_table(page, view["id"])
    expect(page.locator("#missed summary")).to_contain_text("by your plan")
    expect(page.locator("#guidance")).to_have_text("That was the last hand.")
    # A page that is left before its socket has been greeted reports nothing.
    wait_until(lambda: page.title() and any("shown" in text for text in sent))
    page.goto("about:blank")
    assert wait_until(seen_seq) < view["seq"]

    page.goto(f"/m/{view['id']}/")
    expect(page.locator("#missed")).to_be_visible()
    page.keyboard.press("Enter")
    expect(page.locator("#afterwards")).not_to_have_attribute("hidden", "")
    wait_until(lambda: seen_seq() == view["seq"])
    page.reload()
    expect(page.locator(".standings")).to_be_visible()
    expect(page.locator("#missed")).to_be_hidden()


def test_the_time_left_is_written_alike_at_the_table_and_in_the_list(visitors, duel):
    page = visitors.phone()
    sign_up(page)
    go_to_table(page, duel(page, turn_seconds=3 * DAY)["id"])
    expect(page.locator(".home .seat-clock")).to_have_text("3 days")
    page.goto("/matches/mine/")
    expect(page.locator("main time")).to_have_text("in 3 days")
