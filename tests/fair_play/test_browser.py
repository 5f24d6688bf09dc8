"""From the staff's home page to the evidence, the very move and a review, on a real server."""

from playwright.sync_api import expect

from tests.browser.pages import assert_accessible, assert_no_sideways_scroll, sign_up
from tests.server import Server, wait_until


def test_the_staff_follow_a_finding_to_its_moves_and_void_the_gains(browser, tmp_path):
    with Server(tmp_path) as server:
        page = browser.new_page(base_url=server.url, viewport={"width": 360, "height": 740})
        name = sign_up(page)
        setup = [
            "import games.matches.models, tests.deals",
            "games.matches.models.secrets = tests.deals.secrets_for('soft play')",
            "from tests.fair_play.cheats import soft_matches",
            "soft_matches()",
            f"User.objects.filter(username='{name}').update(is_staff=True)",
        ]
        server.manage("shell", "-c", "; ".join(setup))
        waiting = page.get_by_role("link", name="1 finding on fair play")
        wait_until(lambda: page.goto("/") and waiting.count())
        waiting.click()
        expect(page.get_by_text("boris passed on the cards of ana")).to_be_visible()
        page.get_by_role("link", name="Soft play").first.click()
        assert_no_sideways_scroll(page)
        assert_accessible(page)
        finding = page.url

        page.get_by_role("link", name="event").first.click()
        expect(page.locator("#now")).to_contain_text("boris passes")
        page.get_by_role("button", name="Review this seat").click()
        expect(page.get_by_role("heading", name="The review that boris would get")).to_be_visible()
        expect(page.locator(".review-status")).to_contain_text("decisions")

        page.goto(finding)
        page.get_by_role("button", name="Void all matches of the one who gains").click()
        page.get_by_role("button", name="Yes, go ahead").click()
        expect(
            page.get_by_text("Done: Void all matches of the one who gains (ana)")
        ).to_be_visible()
        page.goto("/players/carmen/")
        expect(page.locator("#history").get_by_text("Void", exact=True)).to_have_count(3)
        page.close()
