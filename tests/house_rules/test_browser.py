"""When a house rule acts, the table shows it and says it."""

import json

from playwright.sync_api import expect

from games.rules.president.plain import plain_move
from tests.browser.pages import assert_no_sideways_scroll, assert_sound_in_both_themes
from tests.browser.players import INDEX_CORNER, call, go_to_table, view_of
from tests.matches.browser.test_low_windows import faults_in_every_window
from tests.rules.positions import event


def upload(page, game, options, *steps):
    players = ["Ana", "Boris", "Carmen"][: steps[0].count("|") + 1]
    record = {"format": 1, "game": game, "options": options, "players": players}
    page.goto("/records/")
    page.fill("[name=text]", json.dumps(record | {"events": [event(step) for step in steps]}))
    page.get_by_role("button", name="Show the replay").click()
    expect(page.locator(".board")).to_be_visible()
    return page.url.partition("?")[0]


def play(page, code):
    page.locator(f".hand-card[data-key='{code}:0'][aria-disabled=false]").tap(position=INDEX_CORNER)
    page.tap("#controls .main-action")


def hand(page):
    keys = page.locator(".hand-card").evaluate_all("(all) => all.map((each) => each.dataset.key)")
    return " ".join(key.partition(":")[0] for key in keys)


def test_a_revolution_a_skip_a_final_pass_and_a_cut(signed_in):
    page = signed_in("phone")
    options = {"revolution": True, "equal": "skips", "passing": "final", "highest_cuts": True}
    deal = "6o 6c 6e 6b 3o 4o 5o 1o | 1c 12c 2c | 7e 10e 11e"
    address = upload(page, "president", options, deal)
    page.goto(f"{address}?at=1")
    page.click("#offer-play-on")
    page.select_option("[name=seat]", "0")
    page.check("[name=level][value=plain]")
    page.locator("form[action$='play-on/'] .primary").click()
    said, sign = page.locator("#announcements"), page.locator(".revolution-sign")

    play(page, "6o")
    expect(said).to_contain_text("Revolution: the order of the ranks is reversed")
    expect(said).to_contain_text("passes, and is out of this trick")
    expect(sign).to_be_visible()
    assert hand(page) == "1o 5o 4o 3o"

    play(page, "1o")
    expect(page.locator(".trick-caption")).to_contain_text("is skipped")
    expect(page.locator("[data-seat='2'] .seat-remark")).to_have_text("Skipped")
    expect(said).to_contain_text("played an equal rank")
    assert_sound_in_both_themes(page)
    assert faults_in_every_window(page, "a revolution") == []

    play(page, "3o")
    expect(page.locator(".trick-caption")).to_contain_text("The three cuts")
    expect(said).to_contain_text("The three cuts")
    expect(sign).to_be_visible()


def test_another_top_card_is_gilded_explained_and_first_for_the_keyboard(signed_in):
    page = signed_in("phone")
    address = upload(page, "president", {"top_card": "5o"}, "3o 3c 7e | 4e 2o 5o", "0 3o 3c")
    page.goto(f"{address}?at=2")
    page.click("#offer-play-on")
    page.select_option("[name=seat]", "1")
    page.locator("form[action$='play-on/'] .primary").click()
    expect(page.locator("#guidance")).to_contain_text("The five of golds beats anything")
    expect(page.locator(".hand use[href$='card-2o-plain']")).to_have_count(1)
    expect(page.locator(".hand-card[tabindex='0'] use[href$='card-5o-top']")).to_have_count(1)


def test_drunkard_says_why_an_ace_lost_and_turns_winning_round(signed_in):
    page = signed_in("desktop")
    steps = ("6D 7D | AS | 8C 9C", "0 flip", "1 flip", "2 flip")
    address = upload(page, "drunkard", {"aim": "shed"}, *steps)
    page.goto(f"{address}?at=5")
    expect(page.locator(".verdict")).to_have_text("The six beats the ace: Ana has to take 3 cards")
    expect(page.locator("[data-seat='1'] .seat-remark")).to_have_text("All gone!")
    expect(page.locator(".felt-caption")).to_contain_text("fewest cards wins")


def test_our_own_rules_start_from_a_named_set_and_are_saved(signed_in):
    page = signed_in("phone")
    page.goto("/play/?game=president")
    page.get_by_text("House rules", exact=True).tap()
    page.get_by_role("radio", name="Skips").check()
    expect(page.get_by_label("Top card")).to_be_hidden()
    page.get_by_role("radio", name="Our own rules").check()
    choices = page.locator("[name=option_revolution] option:not([hidden])")
    expect(choices).to_have_text(["No (usual)", "Yes"])
    page.get_by_label("One hand only").check()
    expect(page.get_by_label("Hands to play")).to_be_hidden()
    page.get_by_label("One hand only").uncheck()
    page.get_by_label("Top card").select_option("5o")
    link = page.get_by_role("link", name="Read the rules for this table")
    expect(link).to_have_attribute("href", "/rules/president/?seats=4&equal=skips&top_card=5o")
    assert_no_sideways_scroll(page)
    assert_sound_in_both_themes(page)
    page.get_by_label("Save these rules as").fill("At home")
    page.get_by_label("Private").check()
    page.get_by_role("button", name="Open the table").tap()
    expect(page.locator(".room-facts")).to_contain_text("Top card: The five of golds")

    page.goto("/play/?game=president")
    page.get_by_text("House rules", exact=True).tap()
    expect(page.locator("[name=turn_seconds] option")).to_have_count(5)
    page.get_by_role("button", name="More clocks").click()
    page.get_by_label("Clock").select_option("15")
    page.get_by_role("link", name="Edit At home").tap()
    expect(page.get_by_label("Top card")).to_have_value("5o")
    page.get_by_role("button", name="Save").tap()
    page.get_by_text("House rules", exact=True).tap()
    page.once("dialog", lambda question: question.accept())
    page.get_by_role("button", name="Delete At home").tap()
    expect(page.get_by_text("“At home” is deleted.")).to_be_visible()
    expect(page.get_by_label("Clock")).to_have_value("15")


def test_polite_titles_reach_a_player_who_has_not_asked_for_them(signed_in, duel, rival):
    page = signed_in("phone")
    view = duel(page, options={"titles": "polite"})
    path = f"/matches/{view['id']}"
    while view["hand_number"] == 1:
        if view["legal"]:
            view = call(page, f"{path}/moves", seq=view["seq"], **plain_move(view))
        else:
            theirs = rival.get(path)
            rival.post(f"{path}/moves", seq=theirs["seq"], **plain_move(theirs))
            view = view_of(page, view["id"])
    go_to_table(page, view["id"])
    expect(page.locator("#felt")).to_contain_text("Pauper")
    assert "omemierda" not in page.locator("body").text_content()


def test_the_table_waits_for_its_player_to_have_read_the_exchange(signed_in, duel, rival):
    page = signed_in("phone")
    view = duel(page, options={"first_lead": "president"})
    path = f"/matches/{view['id']}"
    while view["hand_number"] == 1:  # the rival wins it, and so gives back and leads
        if view["legal"]:
            call(page, f"{path}/moves", seq=view["seq"], **view["legal"][-1])
        else:
            theirs = rival.get(path)
            rival.post(f"{path}/moves", seq=theirs["seq"], **plain_move(theirs))
        view = view_of(page, view["id"])
    go_to_table(page, view["id"])
    for _ in ("gift", "lead"):
        theirs = rival.get(path)
        rival.post(f"{path}/moves", seq=theirs["seq"], **plain_move(theirs))
    expect(page.locator("#guidance")).to_have_text("The exchange is done.")
    page.get_by_role("button", name="Continue").tap()
    expect(page.locator(".trick-play")).to_be_visible()
