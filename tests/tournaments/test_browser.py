from playwright.sync_api import expect

from tests.browser.pages import (
    assert_no_scroll,
    assert_no_sideways_scroll,
    assert_sound_in_both_themes,
    fresh_name,
    sign_up,
)
from tests.browser.players import call


def test_a_guest_joins_from_a_phone_is_taken_to_the_table_and_led_back(server, desktop, phone):
    sign_up(desktop)
    desktop.goto("/tournaments/new/")
    desktop.fill("[name=name]", "Friday cup")
    desktop.get_by_label("Knockout").check()
    desktop.get_by_role("link", name="Drunkard").click()  # which keeps what was chosen
    expect(desktop.locator("#games [aria-current]")).to_have_text("Drunkard")
    expect(desktop.locator("#verdict")).to_contain_text("Rounds: 3. Estimated length")
    assert_sound_in_both_themes(desktop)
    desktop.get_by_role("button", name="Create the tournament").click()
    expect(desktop.locator("h1")).to_have_text("Friday cup")
    tournament = desktop.url.split("/")[-2]

    phone.goto(desktop.url)
    phone.get_by_label("Your name").fill(guest := fresh_name())
    phone.get_by_role("button", name="Join the tournament").click()
    expect(phone.get_by_text("You have entered.")).to_be_visible()
    assert_sound_in_both_themes(phone)
    others = server.players(*(fresh_name() for _ in range(3)))
    for player in others:
        player.post(f"/tournaments/{tournament}/join")
    desktop.once("dialog", lambda question: question.accept())
    desktop.get_by_role("button", name="Start now").click()

    expect(phone.locator("#felt")).to_be_visible()
    others[-1].post(f"/tournaments/{tournament}/withdraw")  # the last seed meets the first
    phone.locator("#afterwards").get_by_role("link", name="Back to the standings").click()
    expect(phone.locator(".standings .mine")).to_contain_text("1000")
    expect(desktop.locator(".standings tbody tr").first).to_contain_text(guest)
    assert_sound_in_both_themes(phone)


def test_the_longest_names_fit_a_phone_and_a_request_is_not_admitted_by_scrolling(server, phone):
    name = sign_up(phone, fresh_name("W" * 17))
    plan = {"name": "Щ" * 40, "game": "drunkard", "format": "knockout", "turn_seconds": 86400}
    cup = call(phone, "/tournaments", **plan)["id"]
    club = call(phone, "/clubs", name="Щ" * 40, entry="request")["id"]
    call(phone, f"/tournaments/{cup}/join")
    for player in server.players(*(fresh_name("W" * 17) for _ in range(3))):
        player.post(f"/tournaments/{cup}/join")
        player.post(f"/clubs/{club}/join")
    call(phone, f"/tournaments/{cup}/start")
    call(phone, f"/tournaments/{cup}/withdraw")  # which gives the profile a finished match
    lists = ("/", "/inbox/", "/archive/", f"/players/{name}/", f"/tournaments/{cup}/projector/")
    for path in (*lists, f"/clubs/{club}/members/"):
        phone.goto(path)
        assert_no_sideways_scroll(phone)
        spilling = "rows => rows.filter(row => row.scrollWidth > row.clientWidth).length"
        assert phone.locator(".rows .grow").evaluate_all(spilling) == 0, path

    admit = phone.get_by_role("button", name="Admit")
    expect(admit.first).not_to_be_focused()
    phone.get_by_role("button", name="Decline").first.click()
    expect(admit).to_have_count(2)
    expect(admit.first).to_be_focused()


def test_a_projector_has_room_for_every_table_of_an_evening(server, visitors):
    wall = visitors.desktop(viewport={"width": 1280, "height": 720})
    organiser, *players = server.players(*(fresh_name() for _ in range(27)))
    for game, tables in (("president", 7), ("drunkard", 13)):
        plan = {"name": "W" * 60, "game": game, "format": "swiss", "turn_seconds": 86400}
        cup = f"/tournaments/{organiser.post('/tournaments', **plan)['id']}"
        for player in players:
            player.post(f"{cup}/join")
        organiser.post(f"{cup}/start")
        wall.goto(f"{cup}/projector/")
        expect(wall.locator(".pairing")).to_have_count(tables)
        assert_no_scroll(wall)
