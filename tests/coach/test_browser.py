import json

from playwright.sync_api import expect

from tests.browser.pages import assert_sound_in_both_themes, sign_up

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
    expect(card_in_hand(phone, "four of cups")).to_have_attribute("aria-pressed", "false")


def test_a_review_marks_a_mistake_shows_the_better_move_and_lets_you_try_it(desktop):
    sit_down_at_the_position(desktop)
    card_in_hand(desktop, "four of cups").click()
    desktop.get_by_role("button", name="Play the four of cups").click()
    expect(desktop.get_by_text("wins the match").first).to_be_visible()

    desktop.goto(desktop.url + "replay/")
    review = desktop.locator("#review")
    review.get_by_role("button", name="Review my play").click()
    expect(review).to_contain_text("Clear mistakes: 1 in 1 decision.")
    expect(desktop.locator("#moves .badge")).to_have_text("Mistake")

    desktop.keyboard.press("End")
    review.get_by_role("group", name="Costliest decisions").get_by_role("button").click()
    better = review.get_by_role("row", name="Better")
    expect(better).to_contain_text("The two of golds")
    expect(better).to_contain_text("2.0")
    expect(desktop.locator(".hand .is-marked").get_by_role("img")).to_have_accessible_name(
        "two of golds"
    )
    review.get_by_text("Points from the luck of the deals").click()
    expect(review.get_by_text("Better than")).to_be_visible()
    assert_sound_in_both_themes(desktop)

    review.get_by_role("button", name="Play on from here").click()
    desktop.get_by_role("button", name="Start practice").click()
    expect(card_in_hand(desktop, "four of cups")).to_be_visible()


def test_on_a_phone_the_review_opens_at_the_worst_move_beside_its_cards_ready_to_share(visitors):
    phone = visitors.phone(permissions=["clipboard-read", "clipboard-write"])
    sit_down_at_the_position(phone)
    card_in_hand(phone, "four of cups").click()
    phone.get_by_role("button", name="Play the four of cups").click()
    phone.get_by_role("link", name="Review my play").click()

    expect(phone.get_by_role("row", name="Better")).to_be_in_viewport()
    expect(phone.locator(".hand .is-marked")).to_be_in_viewport(ratio=1)
    phone.get_by_role("button", name="Copy the link").click()
    expect(phone.get_by_role("button", name="Copied")).to_be_visible()
    assert phone.evaluate("navigator.clipboard.readText()").endswith("/replay/?at=1&as=0")
