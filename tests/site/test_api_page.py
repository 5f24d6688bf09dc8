from playwright.sync_api import expect


def test_the_api_page_calls_a_route_under_our_policy_and_loads_nothing_from_elsewhere(
    visitors, server
):
    page, asked = visitors.desktop(), []
    page.on("request", lambda request: asked.append(request.url))
    page.goto("/api/v1/docs")
    page.get_by_text("/api/v1/ladders/{game}", exact=True).click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_placeholder("game").fill("president")
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text('"players"')
    assert [url for url in asked if not url.startswith((server.url, "data:"))] == []
