"""The service worker and the offer. A test browser has no push service, so the test is one."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.fixtures import Visitors
from tests.browser.pages import assert_sound_in_both_themes, sign_up
from tests.browser.players import call
from tests.push_service import PushService
from tests.server import PATIENCE, Server, wait_until

BROWSERS_PART = """
Object.defineProperty(Notification, "permission", { get: () => sessionStorage.asked ?? "default" });
Notification.requestPermission = async () => (sessionStorage.asked = "granted");
PushManager.prototype.getSubscription = async () => {
  const held = JSON.parse(localStorage.held ?? null);
  return held && { ...held, toJSON: () => held, unsubscribe: () => delete localStorage.held };
};
PushManager.prototype.subscribe = function () {
  localStorage.held = sessionStorage.next ?? JSON.stringify(%s);
  return this.getSubscription();
};
"""
# The headless shell shows no notifications. This tray ignores tags, as Safari's does.
TRAY = """() => {
  self.tray = new Set();
  registration.getNotifications = async () => [...tray];
  registration.showNotification = async (title, { data }) => {
    const shown = { data, close: () => tray.delete(shown) };
    tray.add(shown);
  };
}"""
ARRIVAL = """(data) => {
  const event = new PushEvent("push", { data });
  return new Promise((resolve) => dispatchEvent(Object.assign(event, { waitUntil: resolve })));
}"""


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


def test_a_device_keeps_in_step_with_the_site(browser, own_server, service):
    def push_from(phone):
        [told] = wait_until(phone.take, "a push")
        text = json.dumps({key: told[key] for key in ("title", "body", "url", "notices", "unread")})
        worker.evaluate(ARRIVAL, text)

    def shown():
        return worker.evaluate("[...tray].map(({ data }) => data.path)")

    visitors, lost, phone = Visitors(browser, own_server), service.phone(), service.phone()
    page = visitors.phone(service_workers="allow")
    page.add_init_script(BROWSERS_PART % json.dumps(lost.subscription))
    name = sign_up(page)
    page.goto("/settings/correspondence/")
    page.get_by_role("button", name="Notify me on this device").click()
    expect(page.get_by_text("This device", exact=True)).to_be_visible()

    page.evaluate(
        "(next) => { sessionStorage.next = next; delete localStorage.held }",
        json.dumps(phone.subscription),
    )
    with page.expect_response(
        lambda it: it.url.endswith("/me/push") and it.request.method == "POST"
    ) as renewal:
        page.goto("/rules/president/")
    assert [each["endpoint"] for each in renewal.value.json()["devices"]] == [
        phone.subscription["endpoint"]
    ]

    [worker] = page.context.service_workers
    worker.evaluate(TRAY)
    [host] = own_server.players("host")
    tables = [host.post("/matches", game="president", seats=2)["id"] for _ in "12"]
    for table in tables:
        host.post(f"/matches/{table}/invitations", name=name)
        push_from(phone)
    wait_until(lambda: shown() == [f"/m/{table}/" for table in tables], "both to be shown")
    host.http.delete(f"/matches/{tables[0]}/invitations/{name}").raise_for_status()
    wait_until(lambda: shown() == [f"/m/{tables[1]}/"], "the withdrawn one to close")

    page.context.clear_cookies()  # and someone else comes to this browser
    visitors.tolerate("status of 401", "WebSocket")
    page.goto("/")
    wait_until(lambda: not shown() and not page.evaluate("localStorage.held"), "all to be gone")
    assert visitors.unexpected_errors() == []
    page.context.close()
