"""The service worker and the offer. A test browser has no push service, so the test is one."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import Visitors
from tests.browser.pages import assert_sound_in_both_themes, sign_up
from tests.browser.table.players import call
from tests.push_service import PushService
from tests.server import PATIENCE, Server

BROWSERS_PART = """
Object.defineProperty(Notification, "permission", { get: () => sessionStorage.asked ?? "default" });
Notification.requestPermission = async () => (sessionStorage.asked = "granted");
PushManager.prototype.subscribe = async () => ({ toJSON: () => (%s) });
"""


@pytest.fixture
def service():
    with PushService() as running:
        yield running


@pytest.fixture
def own_server(service, tmp_path):
    with Server(tmp_path, TAPETE_PUSH_ORIGINS=service.origin) as running:
        yield running


def test_from_a_tap_to_a_push_and_to_the_offline_notice(browser, own_server, service):
    expect.set_options(timeout=PATIENCE * 1000)
    visitors, phone = Visitors(browser, own_server), service.phone()
    page = visitors.phone(service_workers="allow")
    page.add_init_script(BROWSERS_PART % json.dumps(phone.subscription))
    sign_up(page)
    turn_on = page.get_by_role("button", name="Notify me on this device")
    expect(turn_on).to_have_count(0)  # there is nothing to wait for yet
    call(page, "/matches", game="president", seats=2, turn_seconds=86400)
    page.goto("/")
    expect(turn_on).to_be_visible()
    assert page.evaluate("sessionStorage.asked") is None
    turn_on.click()
    expect(page.get_by_text("Notifications are on")).to_be_visible()

    page.goto("/settings/correspondence/")
    expect(page.get_by_text("This device", exact=True)).to_be_visible()
    page.get_by_text("What is sent").click()
    assert_sound_in_both_themes(page)
    page.get_by_role("button", name="Send a test").click()
    assert phone.reached.wait(PATIENCE)
    assert phone.take()[0]["body"] == "Notifications reach this device."

    expect(page.get_by_text("on its way")).to_be_visible()
    assert page.evaluate("navigator.serviceWorker.controller !== null")
    assert page.evaluate("caches.keys()") == []
    assert visitors.unexpected_errors() == []
    own_server.kill()
    page.goto("/")
    expect(page.get_by_role("heading")).to_have_text("The site cannot be reached")
    page.context.close()
