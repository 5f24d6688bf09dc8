from types import SimpleNamespace

import pytest

from tests.browser.pages import fresh_name, sign_up
from tests.browser.table.players import STILL, call, view_of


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
