from playwright.sync_api import expect

from games.bots.president.forced_wins import forced_wins
from tests.browser.pages import assert_sound_in_both_themes


def make(page, move):
    expect(page.locator(".exercise.is-own-turn")).to_be_visible()
    wanted = move.get("cards", ())
    for code in wanted:
        card = page.locator(f'.hand-card[data-key^="{code}:"]')
        if card.get_attribute("aria-pressed") == "false":
            card.click()
    for card in page.locator('.hand-card[aria-pressed="true"]').all():
        if card.get_attribute("data-key").split(":")[0] not in wanted:
            card.click()
    with page.expect_response("**/moves") as answer:
        page.locator(".main-action" if wanted else ".pass").click()
    return answer.value.json()


def test_a_visitor_asks_for_the_solution_solves_it_across_a_reload_and_goes_on(visitors):
    phone = visitors.phone(reduced_motion="reduce")
    phone.goto("/puzzles/")
    phone.get_by_role("button", name="Try it, with no account").click()
    expect(phone.get_by_role("group", name="Still unseen").get_by_role("img").first).to_be_visible()
    assert_sound_in_both_themes(phone)
    phone.get_by_role("button", name="Solution").click()
    expect(phone.get_by_text("It starts with")).to_be_visible()
    expect(phone.locator("#ratings")).to_contain_text("Your first try did not solve it.")

    first, state = phone.url, phone.evaluate("JSON.parse(setup.textContent)")
    while state["status"] == "playing":
        phone.reload()
        state = make(phone, forced_wins(state["view"], state["events"], 10**5)[0])
    expect(phone.get_by_text("Solved: you are out first.")).to_be_visible()
    phone.get_by_role("link", name="Next puzzle").click()
    expect(phone).not_to_have_url(first)
