"""The pages around the table, as a player meets them."""

import re

from playwright.sync_api import expect

from tests.browser.pages import (
    PASSWORD,
    assert_no_sideways_scroll,
    assert_sound_in_both_themes,
    fill_in_sign_up,
    fresh_name,
    sign_up,
)
from tests.server import wait_until

A_TABLE = re.compile(r"/m/\w+/$")
LONGEST_NAME = "W" * 24


def test_one_tap_leads_from_the_front_page_to_a_dealt_hand(phone):
    phone.goto("/")
    phone.get_by_role("button", name="Play now").tap()
    expect(phone).to_have_url(A_TABLE)
    view = phone.request.get(f"/api/v1/matches/{phone.url.split('/')[-2]}").json()
    assert (view["status"], len(view["hand"])) == ("playing", 10)


def test_a_friend_who_follows_a_link_signs_up_and_lands_at_the_table(desktop, phone):
    sign_up(desktop)
    desktop.get_by_role("link", name="Play friends").click()
    expect(desktop.get_by_label("Private")).to_be_checked()
    desktop.get_by_role("button", name="Open the table").click()
    expect(desktop).to_have_url(A_TABLE)
    phone.goto(desktop.url)
    phone.get_by_role("link", name="I have an account").tap()
    phone.get_by_role("main").get_by_role("link", name="Sign up").tap()
    fill_in_sign_up(phone, fresh_name())
    expect(phone).to_have_url(re.compile(re.escape(desktop.url)))


def test_the_lobby_and_the_header_update_by_themselves(desktop, server):
    sign_up(desktop)
    (host,) = server.players(fresh_name("host"))
    desktop.goto("/play/")
    table = host.post("/matches", game="drunkard", seats=2)
    desktop.get_by_role("listitem").filter(has_text=host.name).get_by_text("Join").click()
    expect(desktop).to_have_url(re.compile(table["id"]))
    wait_until(lambda: host.get(f"/matches/{table['id']}")["status"] == "playing")

    desktop.goto("/")
    view = host.get(f"/matches/{table['id']}")
    if view["legal"]:
        host.post(f"/matches/{table['id']}/moves", seq=view["seq"], type="flip")
    expect(desktop.locator("#turns-waiting")).to_have_text("Your turn 1")
    expect(desktop.locator(".your-turn")).to_contain_text(host.name)


def test_the_new_table_form_answers_before_it_is_sent(desktop):
    sign_up(desktop)
    desktop.goto("/play/?game=president")
    verdict, clock = desktop.locator("#verdict"), desktop.get_by_label("Clock")
    desktop.get_by_label("Players").select_option("6")
    expect(desktop.locator("#id_option_pack option:checked")).to_contain_text("48 cards")
    desktop.get_by_label("Bots", exact=True).select_option("5")
    expect(verdict).to_contain_text("starts at once")
    expect(clock).to_have_value("")
    desktop.get_by_label("Bots", exact=True).select_option("1")
    expect(clock).to_have_value("60")
    desktop.get_by_role("checkbox", name="Rated").check()
    expect(verdict.locator(".error")).to_contain_text("bots")


def test_a_change_made_while_an_answer_is_awaited_is_answered_too(desktop):
    sign_up(desktop)
    desktop.goto("/play/?game=president")
    held = []
    desktop.route("**/play/*", lambda route: route.fallback() if held else held.append(route))
    desktop.get_by_label("Players").select_option("6")
    wait_until(lambda: desktop.title() and held)  # asking the page lets Playwright run the route
    desktop.get_by_label("Bots", exact=True).select_option("5")
    desktop.evaluate("new Promise((done) => setTimeout(done, 200))")  # after the form's own delay
    held[0].fallback()
    expect(desktop.locator("#verdict")).to_contain_text("starts at once")


def test_a_refused_form_opens_at_its_first_error(phone):
    phone.goto("/accounts/signup/")
    phone.get_by_label("Name").fill(fresh_name())
    phone.get_by_label("Password").fill("password")
    with phone.expect_navigation():
        phone.keyboard.press("Enter")
    expect(phone.get_by_label("Password")).to_be_focused()


def test_a_double_click_opens_one_table(desktop):
    sign_up(desktop)
    sent = desktop.evaluate(
        """() => {
          const outcomes = [];
          window.addEventListener("submit", (event) => {
            outcomes.push(!event.defaultPrevented);
            event.preventDefault();
          });
          const button = document.querySelector("#play button");
          button.click();
          button.click();
          return outcomes;
        }"""
    )
    assert sent == [True, False]


def test_the_account_keeps_the_browsers_zone_and_its_own_theme(visitors):
    page = visitors.desktop(timezone_id="Asia/Tokyo", color_scheme="light")
    sign_up(page)
    page.goto("/settings/")
    expect(page.get_by_label("Time zone")).to_have_value("Asia/Tokyo")
    page.get_by_label("Dark").check()
    page.get_by_role("button", name="Save").click()
    expect(page.locator("body")).to_have_css("background-color", "rgb(19, 26, 22)")


def test_the_first_token_asks_for_the_password_and_the_next_does_not(desktop):
    sign_up(desktop)
    desktop.goto("/settings/tokens/")
    for field, text in [("label", "first"), ("password", PASSWORD), ("label", "second")]:
        desktop.fill(f"[name={field}]", text)
        with desktop.expect_navigation():
            desktop.press(f"[name={field}]", "Enter")
    expect(desktop.locator("main .rows b")).to_have_text(["second", "first"])
    expect(desktop.locator("#new-token")).to_contain_text("tapete_")


def test_the_menu_works_by_keyboard(desktop):
    sign_up(desktop)
    desktop.get_by_role("button", name="Menu").press("Enter")
    desktop.keyboard.press("Tab")
    expect(desktop.locator(":focus")).to_have_text("My matches")
    assert_sound_in_both_themes(desktop)
    desktop.get_by_role("button", name="Sign out").press("Enter")
    expect(desktop.get_by_role("link", name="Sign in")).to_be_visible()


def test_a_visitors_pages_are_accessible_and_fit_a_phone(phone, visitors):
    visitors.tolerate("status of 404")
    pages = ("/", "/rules/president/", "/rules/drunkard/", "/play/president/", "/nowhere/")
    for path in (*pages, "/accounts/login/", "/accounts/password/reset/", "/accounts/signup/"):
        phone.goto(path)
        assert_sound_in_both_themes(phone)
    fill_in_sign_up(phone, "no spaces")
    assert_sound_in_both_themes(phone)


def test_a_players_pages_are_accessible_and_fit_a_phone(phone):
    sign_up(phone, LONGEST_NAME)
    for path, button in [
        ("/", "#play button"),
        ("/play/?game=president", "text=Open the table"),
        ("/accounts/reauthenticate/", "main button"),
        ("/settings/tokens/", "text=Make a token"),
    ]:
        phone.goto(path)
        for field in phone.locator("[name=label], [name=password]").all():
            field.fill(PASSWORD)
        with phone.expect_navigation():
            phone.locator(button).first.tap()
    pages = ("/", "/play/", "/matches/mine/", "/settings/", "/settings/tokens/")
    account = ("email/", "password/change/", "2fa/", "2fa/totp/activate/")
    for path in (*pages, *(f"/accounts/{page}" for page in account), "/play/?game=drunkard"):
        phone.goto(path)
        phone.evaluate("document.querySelectorAll('details').forEach((each) => each.open = true)")
        assert_sound_in_both_themes(phone)


def test_the_two_factor_secret_can_be_read_whole_on_a_phone(phone):
    sign_up(phone)
    phone.goto("/accounts/reauthenticate/?next=/accounts/2fa/totp/activate/")
    phone.locator("[name=password]").fill(PASSWORD)
    with phone.expect_navigation():
        phone.locator("main button").tap()

    secret = phone.get_by_label("Authenticator secret")

    assert len(secret.input_value()) == 32
    assert secret.evaluate("(box) => box.scrollWidth <= box.clientWidth")
    assert secret.evaluate("(box) => box.scrollHeight <= box.clientHeight")


def test_the_longer_languages_fit_a_phone_too(visitors):
    for locale in ("es", "ru"):
        page = visitors.phone(locale=locale)
        page.goto("/")
        assert_no_sideways_scroll(page)
        sign_up(page)
        for path in ("/", "/play/?game=drunkard", "/settings/", "/rules/president/"):
            page.goto(path)
            expect(page.locator("html")).to_have_attribute("lang", locale)
            assert_no_sideways_scroll(page)


def test_the_menu_closes_by_escape_or_a_tap_elsewhere_and_opens_without_scripts(phone, visitors):
    phone.goto("/")
    button, menu = phone.get_by_role("button", name="Menu"), phone.locator("#menu")
    for close in (
        button.tap,
        lambda: phone.keyboard.press("Escape"),
        lambda: phone.touchscreen.tap(5, 600),
    ):
        button.tap()
        expect(menu).to_be_visible()
        expect(button).to_have_attribute("aria-expanded", "true")
        close()
        expect(menu).to_be_hidden()

    plain = visitors.phone(java_script_enabled=False)
    plain.goto("/")
    plain.get_by_role("button", name="Menu").tap()
    plain.locator("#menu").get_by_role("link", name="Sign up").tap()
    expect(plain.locator("[name=password1]")).to_be_visible()


def test_only_a_browser_that_lacks_what_the_site_needs_is_told_so(desktop):
    def pretend(route):
        styles = route.fetch().text().replace("not (container-type:", "not (unheard-of:")
        route.fulfill(body=styles, content_type="text/css")

    warning = desktop.get_by_text("This browser is too old")
    desktop.goto("/")
    expect(warning).to_be_hidden()
    desktop.route("**/base.css", pretend)
    desktop.reload()
    expect(warning).to_be_visible()
