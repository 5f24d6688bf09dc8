import re

from playwright.sync_api import expect

from tests.browser.pages import (
    assert_accessible,
    assert_no_sideways_scroll,
    assert_sound_in_both_themes,
    fresh_name,
    sign_up,
)
from tests.server import seated

MARKUP = "<img src=x onerror=alert(1)> & <b>so on</b>"


def invited_by(host, guest_name, seats=2):
    match_id = host.post("/matches", game="drunkard", seats=seats, turn_seconds=86400)["id"]
    host.post(f"/matches/{match_id}/invitations", name=guest_name)
    return match_id


def test_a_guest_accepts_on_the_home_page_then_chats_reports_and_mutes(phone, server):
    [host] = server.players(fresh_name("boris"))
    name = sign_up(phone)
    phone.goto("/")
    match_id = invited_by(host, name)  # it appears with no reload
    chat = f"/matches/{match_id}/chat"
    host.post(chat, text="said before")
    expect(phone.get_by_text(f"{host.name} invites you")).to_be_visible()
    assert_sound_in_both_themes(phone)
    with phone.expect_request(re.compile("/accept/")) as accepted:
        phone.get_by_role("button", name="Accept").tap()
    assert re.search("seed=[0-9a-f]{64}", accepted.value.post_data)

    expect(phone.locator("#page-chat .chat-line")).to_have_count(1)  # the scripts have run
    phone.get_by_role("button", name="Chat").tap()
    log = phone.get_by_role("log", name="Chat")
    expect(log).to_contain_text("said before")
    phone.get_by_label("Write to the table").fill("hello")
    phone.get_by_role("button", name="Send").tap()
    expect(phone.get_by_label("Write to the table")).to_have_value("")
    host.post(chat, text=MARKUP)
    expect(log.locator("bdi")).to_have_text(["said before", "hello", MARKUP])
    assert_sound_in_both_themes(phone)

    actions = phone.get_by_role("button", name=f"Mute or report {host.name}").last
    actions.tap()
    assert_sound_in_both_themes(phone)
    phone.get_by_role("button", name="Report this message").tap()
    expect(phone.get_by_text("The staff will read your report")).to_be_visible()
    actions.tap()
    phone.get_by_role("button", name="Mute this player").tap()
    expect(log.locator("bdi")).to_have_text(["hello"])
    phone.get_by_role("button", name=f"Unmute {host.name}").tap()
    expect(log.locator("bdi")).to_have_count(3)


def test_a_player_at_an_open_table_invites_another_by_name(visitors, desktop, server):
    host, guest = server.players(fresh_name("boris"), fresh_name("carmen"))
    invited_by(host, sign_up(desktop), seats=3)
    desktop.goto("/")
    desktop.get_by_role("button", name="Accept").click()
    field = desktop.get_by_label("A player's name")
    visitors.tolerate("status of 404")
    field.fill("nobody at all")
    field.press("Enter")
    expect(desktop.get_by_text("there is no player of that name")).to_be_visible()
    expect(field).to_have_value("nobody at all")
    field.fill(guest.name)
    field.press("Enter")
    expect(desktop.get_by_text(f"Waiting for {guest.name}")).to_be_visible()
    assert len(guest.get("/me/invitations")["invitations"]) == 1
    assert_sound_in_both_themes(desktop)
    desktop.get_by_role("button", name="Withdraw").click()
    expect(desktop.get_by_text(f"Waiting for {guest.name}")).to_be_hidden()


def test_the_settings_of_mail_vacation_and_blocks_work_on_a_phone(phone, server):
    [other] = server.players(fresh_name("boris"))
    sign_up(phone)
    phone.goto("/settings/correspondence/")
    assert_sound_in_both_themes(phone)
    phone.get_by_role("button", name="Start my vacation").tap()
    expect(phone.get_by_text("You are on vacation until")).to_be_visible()
    phone.goto(f"/players/{other.name}/")
    phone.get_by_role("button", name="Block").tap()
    expect(phone.get_by_role("button", name="Unblock")).to_be_visible()
    assert_sound_in_both_themes(phone)


def test_staff_take_a_reported_line_off_an_open_table_and_suspend_its_author(desktop, server):
    match_id, (author, reporter) = seated(server.players(fresh_name("boris"), fresh_name("eva")))
    chat, name = f"/matches/{match_id}/chat", sign_up(desktop)
    server.manage("shell", "-c", f"User.objects.named({name!r}).update(is_staff=True)")
    table = desktop.context.new_page()
    table.goto(f"/m/{match_id}/")
    rude, _ = (author.post(chat, text=text) for text in ("rude", "polite"))
    said = table.locator("#page-chat .chat-line bdi")
    expect(said).to_have_text(["rude", "polite"])
    reporter.http.post(f"{chat}/{rude['id']}/report").raise_for_status()

    desktop.goto(f"/admin/games/report/?q={author.name}")
    desktop.locator("#result_list tbody th a").click()
    desktop.get_by_role("button", name="Remove the chat line").click()
    expect(said).to_have_text(["polite"])

    desktop.goto(f"/admin/accounts/user/?q={author.name}")
    desktop.get_by_role("link", name=author.name).click()
    desktop.get_by_role("button", name="Suspend the account").click()
    desktop.get_by_role("button", name="Yes, go ahead").click()
    expect(desktop.get_by_text(f"Done: Suspend the account ({author.name})")).to_be_visible()
    assert author.http.get("/me/turns").status_code == 401


def test_the_admins_lists_are_accessible_and_fit_a_phone(phone, server):
    name = sign_up(phone)
    promote = f"User.objects.named({name!r}).update(is_staff=True, is_superuser=True)"
    server.manage("shell", "-c", promote)
    phone.goto("/admin/")
    links = phone.locator("#content-main tbody th a")
    lists = links.evaluate_all("links => links.map(link => link.pathname)")
    assert "/admin/games/report/" in lists

    for scheme in ("dark", "light"):
        phone.emulate_media(color_scheme=scheme)  # before loading: the admin's links fade across
        for path in ("/admin/", "/admin/health/", *lists):
            phone.goto(path)
            assert_no_sideways_scroll(phone)
            assert_accessible(phone)
