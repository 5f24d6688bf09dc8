"""What surrounds the play: the header's count, sharing, sounds, ratings and first words."""

import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.pages import assert_no_sideways_scroll, sign_up
from tests.browser.players import STILL, call, go_to_table, view_of
from tests.server import move

DAY = 86400
# A desktop's Chromium has no share sheet. This one is dismissed, as people often do.
SHARE_SHEET = """navigator.share = async ({ url }) => {
  window.shared = url;
  throw new DOMException("Share canceled", "AbortError");
};"""
COUNT_NOTES = """window.notes = 0;
const { start } = OscillatorNode.prototype;
OscillatorNode.prototype.start = function (when) {
  window.notes += 1;
  start.call(this, when);
};"""


def test_the_header_counts_the_other_matches_that_wait_for_the_player(visitors, duel):
    page = visitors.phone(**STILL)
    sign_up(page)  # the shared account has turns waiting from other tests
    header = page.locator("#turns-waiting")
    first = duel(page, "drunkard")["id"]
    go_to_table(page, first)
    expect(header).to_be_hidden()

    slow = duel(page, "drunkard", turn_seconds=DAY)["id"]
    go_to_table(page, first)
    expect(header).to_have_text("Next match 1")
    header.tap()

    expect(page).to_have_url(re.compile(slow))
    expect(header).to_have_text("Your turn 2")
    page.get_by_role("button", name="Flip", exact=True).tap()
    expect(header).to_have_text("Next match 1")

    go_to_table(page, duel(page, "drunkard", turn_seconds=600)["id"])
    expect(header).to_be_hidden()


@pytest.mark.parametrize(
    "lost", ["site/dom.js", "president/index.js", "matches/page.js", "spanish.svg"]
)
def test_a_table_that_arrives_in_part_says_so(visitors, rival, lost):
    visitors.tolerate("ERR_FAILED", "Failed to fetch")
    view = rival.post("/matches", game="president", seats=2, bots=["plain"])
    page = visitors.phone(**STILL)
    page.route(f"**/{lost}", lambda route: route.abort())
    page.goto(f"/m/{view['id']}/")
    expect(page.get_by_text("Part of this page did not arrive")).to_be_visible()


@pytest.mark.parametrize("game", ["president", "drunkard"])
def test_a_table_page_names_every_script_and_stylesheet_that_it_needs(visitors, rival, game):
    """One that only a script asks for would come a round trip later."""
    view = rival.post("/matches", game=game, seats=2, bots=["plain"])
    page, asked = visitors.phone(**STILL), set()
    page.on("request", lambda request: asked.add(urlsplit(request.url).path))
    written = page.goto(f"/m/{view['id']}/").text()
    expect(page.locator(".home .seat")).to_be_visible()
    needed = {path for path in asked if re.fullmatch(r"/static/.*\.(js|css)", path)}
    assert any(path.endswith(f"{game}/state.js") for path in needed)
    assert {path for path in needed if f'"{path}"' not in written} == set()


def test_a_rated_match_is_shared_and_heard_and_ends_with_the_new_ratings(signed_in, rival):
    page = signed_in("phone")
    page.add_init_script(SHARE_SHEET + COUNT_NOTES)
    match_id = call(page, "/matches", game="drunkard", seats=2, rated=True, turn_seconds=600)["id"]
    page.goto(f"/m/{match_id}/")
    page.get_by_role("button", name="Share").tap()
    assert page.evaluate("window.shared") == page.url

    rival.post(f"/matches/{match_id}/join")
    page.get_by_role("button", name="About this table").tap()
    assert page.evaluate("window.notes") == 0
    page.get_by_label("Play sounds").check()
    page.get_by_role("button", name="Close").tap()
    heard = page.evaluate("window.notes")
    while move(rival, match_id)["battles"] < 10:  # or the winner would gain nothing
        if (view := view_of(page, match_id))["legal"]:
            call(page, f"/matches/{match_id}/moves", seq=view["seq"], type="flip")
    rival.post(f"/matches/{match_id}/resign")

    expect(page.get_by_role("columnheader", name="Rating")).to_be_visible()
    changes = rival.get(f"/matches/{match_id}/ratings")["changes"]
    won, lost = sorted(changes, key=lambda change: change["before"] - change["after"])
    (was, now), (had, has) = ([round(each["before"]), round(each["after"])] for each in (won, lost))
    expect(page.locator(".standings tbody td:last-child")).to_have_text(
        [f"{now} +{now - was}", f"{has} −{had - has}"]
    )
    assert page.evaluate("window.notes") > heard > 0
    expect(page.get_by_role("link", name="Play ranked")).to_be_in_viewport(ratio=1)
    assert_no_sideways_scroll(page)


def test_someone_alone_with_a_bot_is_told_the_aim_and_needs_no_vote_to_stop(signed_in):
    page = signed_in("phone")
    go_to_table(page, call(page, "/matches", game="president", seats=2, bots=["plain"])["id"])
    expect(page.locator("#guidance-detail")).to_have_text(re.compile("^The aim"))

    expect(page).to_have_title(re.compile(r"^(\(\d+\) )?Your turn"))
    tab = page.get_attribute("script[src$='site/site.js']", "src").replace("site.js", "tab.js")
    page.evaluate("async (tab) => (await import(tab)).showInTab('An offer', 'queue')", tab)
    page.locator("button.hand-card").last.dispatch_event("click")
    assert "An offer" in page.title()

    page.get_by_role("button", name="About this table").tap()
    page.get_by_role("button", name="Cancel the match").tap()

    expect(page.get_by_role("heading", name="The match was cancelled")).to_be_visible()
