"""An account's life on a public site: https, verified addresses, and a real mail server."""

import re

import pytest
from allauth.mfa.totp.internal import auth as totp
from playwright.sync_api import expect

from tests.browser.pages import PASSWORD, assert_sound_in_both_themes
from tests.mailbox import Mailbox, text_of
from tests.public_site import public_site
from tests.server import wait_until

pytestmark = pytest.mark.heavy
NEW = "a night train to Kazan"


@pytest.fixture
def mailbox():
    box = Mailbox()
    box.start()
    yield box
    box.stop()


@pytest.fixture
def server(tmp_path, mailbox):
    """Under this name, so that `visitors` closes its pages before the site stops."""
    mail = f"smtp://127.0.0.1:{mailbox.port}"
    with public_site(tmp_path, EMAIL_URL=mail, TAPETE_RATE_LIMITS="on") as running:
        yield running


def submit(page, **fields):
    for name, value in fields.items():
        page.fill(f"input[name={name}]:visible", value)
    with page.expect_navigation():
        page.press(f"input[name={name}]:visible", "Enter")


def test_from_a_tables_link_to_a_deleted_account(visitors, server, mailbox):
    def letter_to(address):
        letter = wait_until(lambda: mailbox.letters and mailbox.letters.pop(0), "a letter")
        assert letter["To"] == address
        return text_of(letter)

    def link_to(address):
        return re.search(r"https://\S+", letter_to(address))[0]

    def confirm(page, link):
        page.goto(link)
        with page.expect_navigation():
            page.get_by_role("button", name="Confirm").click()

    [host] = server.players("host")
    table = host.post("/matches", game="president", seats=4)["id"]
    first, watcher = (visitors.phone(ignore_https_errors=True) for _ in "12")
    first.goto(f"/m/{table}/")
    first.get_by_role("link", name="I have an account").click()
    first.get_by_role("main").get_by_role("link", name="Sign up").click()
    submit(first, username="zoya", email="zoya@exmaple.org", password1=PASSWORD)
    astray = link_to("zoya@exmaple.org")
    assert_sound_in_both_themes(first)
    submit(first, email="zoya@example.org")
    watcher.goto(astray)
    expect(watcher.locator("h1")).to_have_text("This link is used or out of date")
    confirm(page := first.context.new_page(), link_to("zoya@example.org"))
    expect(page.locator("#room-seats")).to_contain_text("zoya")

    page.goto("/accounts/2fa/totp/activate/")
    if "reauthenticate" in page.url:
        submit(page, password=PASSWORD)
    counter = sorted(totp.yield_hotp_counters_from_time())[1]
    secret = page.input_value("textarea.secret")
    submit(page, code=totp.format_hotp_value(totp.hotp_value(secret, counter)))
    assert "If this was not you" in letter_to("zoya@example.org")

    page.goto("/accounts/email/")
    submit(page, email="new@example.org")
    confirm(page, link_to("new@example.org"))
    assert "new@example.org" in letter_to("zoya@example.org")

    [program] = server.players("Zoya")
    assert program.http.get("/me/turns").status_code == 200
    page.goto("/accounts/password/change/")
    expect(page.locator("main")).to_contain_text("revokes your API tokens")
    submit(page, oldpassword=PASSWORD, password1=NEW, password2=NEW)
    assert "password" in letter_to("new@example.org")
    assert program.http.get("/me/turns").status_code == 401

    host.post(f"/matches/{table}/chat", text="welcome, Zoya")
    host.post(f"/matches/{table}/bots", level="easy")
    page.goto(f"/players/host/report/?match={table}")
    watcher.goto(f"/m/{table}/")
    expect(watcher.locator(".chat-log")).to_contain_text("welcome, Zoya")
    page.goto("/settings/data/delete/")
    submit(page, name="Zoya")
    expect(watcher.locator("main")).to_contain_text("Deleted")
    expect(watcher.locator(".chat-log")).to_contain_text("welcome, …")
    assert "zoya" not in watcher.text_content("main").lower()
