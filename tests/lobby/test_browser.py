"""Ten people find each other: the pool, calls on any page, and the waiting room."""

from playwright.sync_api import expect

from tests.browser.pages import assert_sound_in_both_themes, fill_in_sign_up, sign_up
from tests.browser.players import call, view_of


def signed_up(visitors, count):
    pages = [visitors.phone() for _ in range(count)]
    return pages, [sign_up(page) for page in pages]


def test_one_in_the_lobby_and_two_in_the_queue_get_a_rated_match_of_three(visitors):
    (host, *queuers), names = signed_up(visitors, 3)
    table = call(host, "/matches", game="president", seats=4, rated=True, turn_seconds=30)["id"]
    host.goto(f"/m/{table}/")
    for page in queuers:
        page.goto("/play/")
        page.locator("[data-game=president][data-pace=live] [data-part=enter]").click()
        call(page, "/queue", game="president", bots=False)  # however late the other comes
    expect(page.locator("[data-game=president][data-pace=live]")).to_contain_text("3 waiting")
    expect(host.get_by_text("one short")).to_be_visible()
    for page in (host, *queuers):
        page.get_by_role("button", name="Accept").click()
    for page in (host, *queuers):
        expect(page.locator(".hand")).to_be_visible()
    view = view_of(host, table)
    assert (view["rated"], {each["name"] for each in view["players"]}) == (True, set(names))


def test_a_challenge_reaches_any_page_and_its_refusal_reaches_the_host(visitors):
    (host, guest), (_, name) = signed_up(visitors, 2)
    guest.goto("/rules/president/")
    table = call(host, "/matches", game="president", seats=3, private=True, invite=[name])["id"]
    host.goto(f"/m/{table}/")
    expect(guest.locator("#calls")).to_contain_text("invites you to play President")
    assert guest.title().startswith("(1) ")
    assert_sound_in_both_themes(guest)
    guest.get_by_role("button", name="Decline").click()
    expect(guest).to_have_url("/rules/president/")
    expect(host.locator("#invite")).to_contain_text(f"{name} declined")
    host.goto("/inbox/")
    expect(host.locator("main")).to_contain_text(f"{name} declined your invitation")
    assert_sound_in_both_themes(host)


def test_a_host_is_asked_before_a_removal_and_can_undo_it(visitors):
    visitors.tolerate("/invitations)")  # asked for just as the seat went
    (host, guest), (_, name) = signed_up(visitors, 2)
    table = call(host, "/matches", game="president", seats=3, private=True)["id"]
    host.goto(f"/m/{table}/")
    host.get_by_text("Show a QR code").click()
    host.wait_for_function("() => document.querySelector('.room-code img').naturalWidth")
    guest.goto(f"/m/{table}/#join")
    host.get_by_role("button", name=f"Remove {name}").click()
    host.get_by_role("dialog").get_by_role("button", name="Remove").click()
    expect(guest.locator("#no-seat")).to_contain_text("The host removed you")
    assert_sound_in_both_themes(host)
    host.get_by_role("button", name="Invite back").click()
    guest.get_by_role("button", name="Take a seat").click()
    guest.get_by_role("button", name="Leave the table").click()
    expect(guest).to_have_url("/play/")


def test_a_stranger_sees_cards_in_two_taps_returns_on_another_device_and_signs_up(visitors):
    (host,), (host_name,) = signed_up(visitors, 1)
    table = call(host, "/matches", game="president", seats=2, private=True)["id"]
    phone, desk = visitors.phone(), visitors.desktop()
    phone.goto(f"/m/{table}/")  # the first tap
    assert_sound_in_both_themes(phone)
    phone.get_by_role("button", name="Take a seat").tap()
    expect(phone.locator(".hand-card").first).to_be_visible()
    hand = view_of(phone, table)["hand"]

    phone.goto("/settings/guest/")
    assert_sound_in_both_themes(phone)
    desk.goto(phone.locator("#link").input_value())
    desk.get_by_role("button", name="Carry on").click()
    desk.wait_for_url("/")
    desk.goto("/accounts/signup/")
    name = desk.get_by_label("Name").input_value()
    fill_in_sign_up(desk, name)
    view = view_of(desk, table)
    own = view["players"][view["seat"]]
    assert (own["name"], own["guest"], view["hand"]) == (name, False, hand)

    desk.goto(f"/m/{table}/")
    call(host, f"/matches/{table}/resign")
    follow = desk.locator("#to-follow").get_by_role("button", name=f"Follow {host_name}")
    follow.click()
    expect(follow).to_have_attribute("aria-pressed", "true")
    desk.set_viewport_size({"width": 390, "height": 740})
    desk.goto("/friends/")
    assert_sound_in_both_themes(desk)
    desk.get_by_role("checkbox", name=host_name).check()
    desk.get_by_role("button", name="Challenge").click()
    expect(host.locator("main")).to_contain_text(f"{name} invites you")


def test_two_in_the_queue_are_offered_bots_and_either_can_wait_for_people_instead(visitors, server):
    (ana, boris), names = signed_up(visitors, 2)
    for page in (ana, boris):
        page.goto("/play/")
        page.locator("[data-game=president][data-pace=live] [data-part=enter]").click()
        expect(page.get_by_text("Looking for a table").first).to_be_visible()
    waited = "created_at=timezone.now() - timezone.timedelta(seconds=30)"
    server.manage(
        "shell", "-c", f"from django.utils import timezone; Ticket.objects.update({waited})"
    )
    expect(ana.locator("#offer")).to_contain_text("hard bots take the other seats")
    expect(ana.locator("#offer")).to_be_visible()
    assert_sound_in_both_themes(ana)
    ana.get_by_role("button", name="Wait for people instead").click()
    expect(boris.locator("#offer")).to_be_hidden()
    takes_bots = ana.get_by_role("checkbox", name="hard bots may take")
    expect(takes_bots).not_to_be_checked()
    takes_bots.click()
    for page in (ana, boris):
        page.get_by_role("button", name="Accept").click()
    ana.wait_for_url("**/m/*/")
    view = view_of(ana, ana.url.split("/")[-2])
    assert view["rated"]
    assert sorted(each["bot"] or each["name"] for each in view["players"]) == [
        *sorted(names),
        "hard",
        "hard",
    ]
