from playwright.sync_api import expect

from tests.browser.pages import assert_no_scroll, assert_sound_in_both_themes
from tests.browser.players import Wire, call, go_to_table, view_of


def against_bots(page, seats=2, **options):
    bots = ["plain"] * (seats - 1)
    view = call(page, "/matches", game="drunkard", seats=seats, bots=bots, options=options)
    go_to_table(page, view["id"])
    return view["id"]


def test_the_page_flips_for_its_player_at_a_chosen_speed(signed_in):
    page = signed_in("desktop", reduced_motion="no-preference")
    match_id = against_bots(page, max_battles=5)

    page.get_by_role("button", name="Flip for me").click()
    page.get_by_role("button", name="10×").click()

    expect(page.get_by_role("link", name="Replay")).to_be_visible()
    view = view_of(page, match_id)
    by_place = sorted(view["counts"], reverse=True)
    expect(page.locator(".standings tbody td:last-child")).to_have_text(list(map(str, by_place)))
    assert_sound_in_both_themes(page)


def test_an_order_to_the_end_finishes_the_match_and_its_playback_can_be_skipped(signed_in):
    page = signed_in("phone", reduced_motion="no-preference")
    match_id = against_bots(page, seats=8, max_battles=200)
    expect(page.locator(".is-own-turn")).to_be_visible()
    assert_sound_in_both_themes(page)

    page.get_by_role("button", name="Plan").tap()
    expect(page.get_by_label("No, I flip myself")).to_be_checked()
    page.get_by_label("To the end of the match").check()
    page.get_by_role("button", name="Save").tap()
    page.get_by_role("button", name="Skip ahead").tap()

    expect(page.locator(".standings tbody tr")).to_have_count(8)
    expect(page.locator(".felt-caption")).to_have_text(
        f"Battle {view_of(page, match_id)['battles']} of 200"
    )


def test_a_dispute_lies_face_down_until_it_is_settled(signed_in):
    page = signed_in("desktop")
    view = {"status": "finished"}
    while not (view["status"] == "playing" and view["disputes"] and view["table"][-1]["down"]):
        if view["status"] == "finished":
            view = call(page, "/matches", game="drunkard", seats=2, bots=["plain"])
        view = call(page, f"/matches/{view['id']}/moves", seq=view["seq"], type="flip")
        if view["seat"] == 0:  # the bot must flip first, for its cards to be lying there
            view["status"] = "finished"
    go_to_table(page, view["id"])

    expect(page.locator(".verdict")).to_have_text("Dispute!")
    expect(page.locator(".laid-sides.is-down")).to_have_count(
        sum(lay["down"] for lay in view["table"])
    )
    page.keyboard.press("Space")
    while view_of(page, view["id"])["battles"] == view["battles"]:
        page.keyboard.press("Space")

    events = page.request.get(f"/api/v1/matches/{view['id']}/events?after={view['seq']}").json()
    battle = next(event for event in events["events"] if event["type"] == "battle")
    page.get_by_text("Latest battles").click()
    shown = page.locator(f".earlier-tricks li[value='{view['battles'] + 1}']").get_by_role("img")
    expect(shown).to_have_count(sum(map(len, battle["laid"])))


def test_a_dispute_among_four_fits_a_phone(signed_in):
    wire = Wire(page := signed_in("phone"))
    view = view_of(page, against_bots(page, seats=4))
    laid = [["AS", "2S", "KS"], ["3S"], ["AH", "2H", "QH"], ["4S"]]
    taken = [card for cards in laid for card in cards]

    wire.push(view, {"type": "battle", "winner": 0, "laid": laid, "taken": taken, "out": []})

    expect(page.locator(".verdict")).to_contain_text("takes 8 cards")
    assert_no_scroll(page)
