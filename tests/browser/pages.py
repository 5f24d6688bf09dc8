"""What browser tests do and check on any page."""

import secrets
from pathlib import Path

from tests.conftest import missing

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
PASSWORD = "a long walk to Cadiz"


def fresh_name(stem="ana"):
    return f"{stem}_{secrets.token_hex(3)}"


def fill_in_sign_up(page, name):
    page.fill("[name=username]", name)
    page.fill("[name=email]", f"{secrets.token_hex(6)}@example.org")
    page.fill("[name=password1]", PASSWORD)
    with page.expect_navigation():
        page.press("[name=password1]", "Enter")


def sign_up(page, name=None):
    """Leaves the page signed in to a new account, and returns its name."""
    name = name or fresh_name()
    page.goto("/accounts/signup/")
    fill_in_sign_up(page, name)
    assert "/signup/" not in page.url, page.inner_text("main")
    return name


def assert_no_sideways_scroll(page):
    # Against the size that was asked for: a phone widens its own viewport to fit the content.
    width = page.evaluate("document.documentElement.scrollWidth")
    assert width <= page.viewport_size["width"], f"{page.url} is {width} pixels wide"


def assert_no_scroll(page):
    assert_no_sideways_scroll(page)
    height = page.evaluate("document.documentElement.scrollHeight")
    assert height <= page.viewport_size["height"], f"{page.url} is {height} pixels high"


def assert_accessible(page):
    """By axe-core's rules: WCAG 2 A and AA, and its best practices."""
    if not AXE.exists():
        missing("axe-core")
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text())  # a script tag would break the CSP
    options = {"preload": False, "resultTypes": ["violations"]}
    run = "async (options) => (await axe.run(options)).violations"
    violations = page.evaluate(run, options)
    found = [f"{each['id']}: {node['html']}" for each in violations for node in each["nodes"]]
    assert not found, "\n".join([page.url, *found])


def assert_sound_in_both_themes(page):
    assert_no_sideways_scroll(page)
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        assert_accessible(page)
