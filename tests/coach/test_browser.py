import json

from playwright.sync_api import expect

from tests.browser.pages import assert_no_sideways_scroll, assert_sound_in_both_themes, sign_up
from tests.browser.players import take_lesson_step

# Leading the two of golds wins at once; leading the four lets both rivals go out first.
POSITION = {
    "format": 1,
    "game": "president",
    "options": {"hands": 1},
    "players": ["you", "left", "right"],
    "events": [{"type": "deal", "cards": [["4c", "2o"], ["7e"], ["12c"]]}],
}


def sit_down_at_the_position(page):
    sign_up(page)
    page.goto("/records/")
    page.fill("#upload textarea", json.dumps(POSITION))
    page.get_by_role("button", name="Show the replay").click()
    page.click("#offer-play-on")
    page.get_by_role("button", name="Start practice").click()


def card_in_hand(page, name):
    return page.locator(".hand").get_by_role("button", name=name)


def test_a_hint_selects_the_hard_bots_cards_and_says_so(phone):
    sit_down_at_the_position(phone)
    phone.get_by_role("button", name="Hint").click()

    expect(card_in_hand(phone, "two of golds")).to_have_attribute("aria-pressed", "true")
    expect(phone.get_by_text("The hard bot would play the two of golds").first).to_be_visible()
    expect(phone.locator("#guidance-detail")).to_contain_text("go out with the four of cups")
    expect(card_in_hand(phone, "four of cups")).to_have_attribute("aria-pressed", "false")


def play(page, name):
    card_in_hand(page, name).click()
    page.get_by_role("button", name=f"Play the {name}").click()


def test_a_review_says_why_shows_the_better_line_and_lets_you_try_again(desktop):
    sit_down_at_the_position(desktop)
    play(desktop, "four of cups")
    expect(desktop.get_by_text("wins the match").first).to_be_visible()
    table = desktop.url

    desktop.goto(table + "replay/")
    review, coach = desktop.locator("#findings"), desktop.locator("#coach")
    review.get_by_role("button", name="Review my play").click()
    expect(desktop.locator("#moves .badge")).to_have_text("Mistake")
    desktop.keyboard.press("End")
    review.get_by_role("button", name="Mistake: Hand 1").click()
    expect(coach).to_contain_text("Nobody can beat the two of golds")
    expect(desktop.locator(".hand .is-marked").get_by_role("img")).to_have_accessible_name(
        "two of golds"
    )
    assert_sound_in_both_themes(desktop)

    coach.get_by_role("button", name="Try again").click()
    for replays_key in (" ", "End", "v"):
        desktop.keyboard.press(replays_key)
    expect(desktop.get_by_text("Nobody can beat")).to_be_hidden()
    play(desktop, "four of cups")
    expect(desktop.get_by_text("That is the move that you made.")).to_be_visible()
    play(desktop, "two of golds")
    expect(desktop.get_by_text("The others might have played otherwise.")).to_be_visible()
    expect(desktop.locator(".exercise .hand-card")).to_have_count(0)
    desktop.get_by_role("button", name="Back to the replay").click()
    expect(coach).to_be_visible()

    coach.get_by_role("button", name="Show me").click()
    desktop.keyboard.press("Escape")
    expect(coach).to_be_visible()

    desktop.goto(table)
    expect(desktop.locator(".story")).to_contain_text("Luck of the deals")


def test_on_a_phone_one_button_opens_the_review_at_the_worst_move_beside_its_cards(phone):
    sit_down_at_the_position(phone)
    play(phone, "four of cups")
    phone.get_by_role("link", name="Replay and review").click()

    expect(phone.get_by_text("Nobody can beat")).to_be_in_viewport(ratio=1)
    expect(phone.get_by_role("button", name="Show me")).to_be_in_viewport(ratio=1)
    expect(phone.locator(".hand .is-marked")).to_be_in_viewport(ratio=1)


def test_a_visitor_takes_the_whole_lesson_on_a_small_phone_by_keyboard(visitors):
    phone = visitors.phone(viewport={"width": 320, "height": 568}, reduced_motion="reduce")
    phone.goto("/")
    phone.get_by_role("link", name="Learn it in five minutes").click()
    play(phone, "seven of swords")
    expect(phone.get_by_text("Not this time.")).to_be_visible()

    steps = phone.evaluate("JSON.parse(document.getElementById('steps').textContent)")
    for step in steps:
        take_lesson_step(phone, step)
        assert_no_sideways_scroll(phone)
        if step is steps[-1]:
            assert_sound_in_both_themes(phone)
        phone.keyboard.press("Enter")
    expect(phone.get_by_role("button", name="Hint")).to_be_visible()
