"""Pages in a real browser. A console error, an exception or a CSP violation fails the test."""

import shutil
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.pages import fresh_name, sign_up
from tests.browser.players import STILL, call, view_of
from tests.conftest import missing
from tests.server import PATIENCE

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}


class Visitors:
    """Opens pages, each with cookies of its own."""

    def __init__(self, browser, server):
        self.browser, self.server = browser, server
        self.contexts, self.errors = [], []
        self.tolerated = ["htmx:afterRequest", "htmx:sendAbort"]  # a refresh cut short by a link

    def phone(self, **options):
        return self._open(PHONE | options)

    def desktop(self, **options):
        return self._open(DESKTOP | options)

    def tolerate(self, *fragments):
        """Errors that the test causes on purpose, such as "status of 404"."""
        self.tolerated += fragments

    def unexpected_errors(self):
        return [e for e in self.errors if not any(each in e for each in self.tolerated)]

    def _open(self, options):
        # Playwright cannot hold back or alter a page that comes through a service worker.
        usual = {"base_url": self.server.url, "service_workers": "block"}
        context = self.browser.new_context(**usual | options)
        context.set_default_timeout(PATIENCE * 1000)
        context.on("console", self._note)  # Chromium reports a CSP violation here too
        context.on("weberror", lambda failure: self.errors.append(str(failure.error)))
        self.contexts.append(context)
        return context.new_page()

    def _note(self, message):
        if message.type == "error":
            self.errors.append(f"{message.text} ({message.location['url']})")


@pytest.fixture(scope="module")
def browser():
    """Keep browser tests in modules of their own: the ORM refuses to work while this is open."""
    # The headless shell first: it has no window to draw, so it takes a quarter of the time.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    program = next(filter(None, map(shutil.which, names)), None) or missing("Chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=program, args=["--disable-gpu"], timeout=PATIENCE * 1000
        )


@pytest.fixture
def visitors(browser, server):
    expect.set_options(timeout=PATIENCE * 1000)
    opened = Visitors(browser, server)
    yield opened
    for context in opened.contexts:
        context.close()
    assert opened.unexpected_errors() == []


@pytest.fixture
def phone(visitors):
    return visitors.phone()


@pytest.fixture
def desktop(visitors):
    return visitors.desktop()


@pytest.fixture(scope="session")
def rival(server):
    """Another player, who uses the API."""
    [player] = server.players(fresh_name("rival"))
    return player


@pytest.fixture(scope="session")
def account():
    """Remembers one sign-up for all tests, since a password takes long to hash."""
    return SimpleNamespace(name=None, cookies=None)


@pytest.fixture
def signed_in(visitors, account):
    """Opens a page of the shared account: `signed_in("phone")` or `signed_in("desktop")`."""

    def open_page(device, **options):
        page = getattr(visitors, device)(**STILL | options)
        if account.name:
            page.context.add_cookies(account.cookies)
            page.request.get("/inbox/")  # so that an earlier test's notices are read
        else:
            account.name, account.cookies = sign_up(page), page.context.cookies()
        return page

    return open_page


@pytest.fixture
def duel(rival):
    """Starts a match against the rival, and has the rival play until it is the page's turn."""

    def start(page, game="president", **plan):
        match_id = call(page, "/matches", game=game, seats=2, private=True, **plan)["id"]
        view = rival.post(f"/matches/{match_id}/join")
        if view["legal"]:
            rival.post(f"/matches/{match_id}/moves", seq=view["seq"], **view["legal"][0])
        return view_of(page, match_id)

    return start
