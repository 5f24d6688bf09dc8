"""What the table tells its player without being asked, and what it asks before it acts."""

import json
import re

from playwright.sync_api import expect

from games.rules.president.plain import plain_move
from tests.browser.pages import assert_accessible, fresh_name, sign_up
from tests.browser.players import STILL, Wire, call, go_to_table, intercept, view_of
from tests.server import wait_until

DAY = 86400


def test_the_last_hand_is_summed_up_and_the_result_is_in_the_servers_words(signed_in, duel, rival):
    page = signed_in("phone")
    view = duel(page, options={"hands": 1})
    path = f"/matches/{view['id']}"
    while view["status"] == "playing":
        if view["legal"]:
            move = plain_move(view)
            if len(move.get("cards", ())) == len(view["hand"]):
                go_to_table(page, view["id"])
            view = call(page, f"{path}/moves", seq=view["seq"], **move)
        else:
            theirs = rival.get(path)
            rival.post(f"{path}/moves", seq=theirs["seq"], **theirs["legal"][-1])
            view = view_of(page, view["id"])

    expect(page.get_by_role("heading", name="Hand 1 is over")).to_be_visible()
    expect(page.locator("#guidance")).to_have_text("That was the last hand.")
    page.get_by_role("button", name="Continue").tap()
    headline = page.request.get(f"/api/v1{path}/result").json()["headline"]
    expect(page.locator(".standings h2")).to_have_text(headline)
    expect(page.locator("#announcements")).to_contain_text(headline)


def test_a_leaver_is_explained_at_the_table_and_in_the_replay(signed_in, duel, rival):
    page = signed_in("desktop")
    match_id = duel(page)["id"]
    go_to_table(page, match_id)
    expect(page.locator(".ring").get_by_role("link", name=rival.name)).to_have_attribute(
        "href", f"/players/{rival.name}/"
    )
    expect(page.get_by_text("only its players can read the chat.")).to_be_visible()
    page.get_by_role("tab", name="Table").click()
    expect(page.get_by_role("link", name=re.compile("^Report"))).to_have_attribute(
        "href", f"/players/{rival.name}/report/?match={match_id}"
    )

    rival.post(f"/matches/{match_id}/resign")
    expect(page.locator(".standings")).to_contain_text("Whoever leaves is placed last.")
    expect(page.locator(".standings")).to_contain_text(f"{rival.name} resigned")
    expect(page.locator(".standings small")).to_have_text("Resigned")
    at_the_table = page.locator(".standings").text_content()

    page.get_by_role("link", name="Replay").click()
    page.get_by_role("button", name="Go to the end").click()
    expect(page.locator(".standings")).to_have_text(at_the_table)


def test_flip_for_me_is_a_switch_that_outlasts_a_reload(signed_in, duel, rival):
    page = signed_in("phone")
    match_id = duel(page, "drunkard")["id"]
    path, switch = f"/matches/{match_id}", page.get_by_role("button", name="Flip for me")
    go_to_table(page, match_id)
    expect(switch).to_have_attribute("aria-pressed", "false")
    switch.tap()

    page.reload()
    expect(switch).to_have_attribute("aria-pressed", "true")
    rival.http.put(f"{path}/orders", json={"flip": "battles", "battles": 2}).raise_for_status()
    wait_until(lambda: rival.get(path)["battles"] == 2, "the page to flip")

    go_to_table(page, duel(page, "drunkard")["id"])
    expect(switch).to_have_attribute("aria-pressed", "false")


def test_a_vacation_ends_only_when_its_player_says_so(visitors, duel, server):
    page = visitors.phone(**STILL)
    name = sign_up(page)
    view = duel(page, "drunkard", turn_seconds=DAY)
    page.goto("/settings/correspondence/")
    form = page.locator("form[action$='/away/']")
    form.locator("[name=days]").fill("3")
    with page.expect_navigation():
        form.get_by_role("button").tap()
    go_to_table(page, view["id"])

    def away():
        players = view_of(page, view["id"])["players"]
        return next(each["away_until"] for each in players if each["name"] == name)

    for buttons in (["Flip"], ["Flip for me"], ["Plan", "Save"]):
        for label in (*buttons, "Stay on vacation"):
            page.get_by_role("button", name=label, exact=True).tap()
    page.get_by_role("button", name="Cancel", exact=True).tap()
    assert away()
    assert view_of(page, view["id"])["seq"] == view["seq"]

    page.get_by_role("button", name="Flip", exact=True).tap()
    page.get_by_role("button", name="End it and go on").tap()
    wait_until(lambda: not away(), "the vacation to end")
    assert view_of(page, view["id"])["seq"] > view["seq"]
    expect(page.get_by_role("button", name="Flip for me")).to_have_attribute(
        "aria-pressed", "false"
    )


def test_a_vote_to_cancel_calls_for_its_answer_until_it_has_one(signed_in, duel, rival):
    page = signed_in("phone")
    view = duel(page)
    call(page, f"/matches/{view['id']}/moves", seq=view["seq"], **plain_move(view))
    go_to_table(page, view["id"])
    expect(
        page.locator("#missed li", has_text=view["players"][view["seat"]]["name"])
    ).to_have_count(0)
    rival.post(f"/matches/{view['id']}/cancel")

    expect(page).to_have_title(re.compile(r"^(\(\d+\) )?Vote to cancel"))
    expect(page.locator("#guidance-detail")).to_have_text("Answer the vote to cancel, above.")
    assert_accessible(page)
    page.get_by_role("button", name="Play on").tap()
    expect(page).not_to_have_title(re.compile(r"^(\(\d+\) )?Vote to cancel"))
    expect(page.locator("#guidance-detail")).not_to_contain_text("vote")


def test_whoever_came_too_late_for_a_seat_is_told(signed_in, rival):
    page = signed_in("phone")
    match_id = rival.post("/matches", game="drunkard", seats=2)["id"]
    told = page.get_by_text("Every seat has been taken")
    page.goto(f"/m/{match_id}/")
    expect(page.get_by_role("button", name="Take a seat")).to_be_visible()
    rival.post(f"/matches/{match_id}/bots", level="plain")
    expect(told).to_be_visible()

    go_to_table(page, match_id)
    expect(told).to_be_hidden()
    page.goto("about:blank")
    page.goto(f"/m/{match_id}/#join")
    expect(told).to_be_visible()


def test_a_page_that_nobody_touches_says_that_nobody_is_watching(signed_in, duel):
    wire, sent = Wire(page := signed_in("desktop")), []
    page.clock.install()
    go_to_table(page, (view := duel(page))["id"])
    intercept(wire.page_end, lambda text: sent.append(json.loads(text)))

    def seconds_pass(count):
        for _ in range(count // 5):
            wire.push(view)  # in place of the heartbeat
            page.clock.fast_forward(5000)

    seconds_pass(90)
    assert sent == []
    seconds_pass(35)
    wait_until(lambda: page.title() and sent == [{"watching": False}])
    page.keyboard.press("Shift")
    wait_until(lambda: page.title() and sent[-1] == {"watching": True})


def test_an_open_page_takes_up_a_deleted_name_in_its_own_language(visitors, server, rival):
    [leaver] = server.players(fresh_name("zoya"))
    match_id = rival.post("/matches", game="president", seats=3, bots=["plain"])["id"]
    leaver.post(f"/matches/{match_id}/join")
    leaver.post(f"/matches/{match_id}/chat", text="hola")
    page = visitors.desktop(locale="es", **STILL)
    go_to_table(page, match_id)
    expect(page.locator(".chat-line")).to_contain_text(leaver.name)

    user = f"User.objects.get(username='{leaver.name}')"
    server.manage(
        "shell", "-c", f"from games.players import deletion; deletion.delete_account({user})"
    )
    rival.post(f"/matches/{match_id}/cancel")  # another process has no way to this one's sockets

    expect(page.locator(".seat-name", has_text="Cuenta borrada")).to_have_count(1)
    assert leaver.name not in page.content()
