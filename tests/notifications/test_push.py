import json
from concurrent.futures import wait
from datetime import timedelta
from importlib import import_module
from io import StringIO

import pytest
from django.apps import apps
from django.core.management import call_command
from django.db import connection
from django.utils import timezone

from accounts import guests
from accounts.models import ApiToken, Device, User
from games.clubs import running
from games.hosting import backups
from games.lobby.tables import TablePlan, challenge
from games.matches.models import Seat
from games.moderation import suspension
from games.notifications import calls, channels, devices, kinds, news, notices, push
from games.notifications.models import Push, PushKey, new_private_key
from games.players import export, vacation
from games.players.deletion import delete_account
from games.site import limits
from tests.mailbox import DAY, HOUR
from tests.play import at_once, person, plain_turn, play_until, start_match
from tests.push_service import PushService, deliver
from tests.test_every_route import CARD
from tests.visitor import Visitor

TURN = "Your turn in President"
SETTINGS = "/settings/correspondence/"


@pytest.fixture
def service(settings, time):
    with PushService() as started:
        settings.PUSH_ORIGINS = [started.origin]
        yield started


@pytest.fixture
def phone_of(service):
    def subscribe(user):
        phone = service.phone()
        phone.browser = Visitor()
        phone.browser.force_login(user)
        assert phone.browser.api("post", "/me/push", **phone.subscription).status_code == 200
        return phone

    return subscribe


@pytest.fixture
def waiting(slow_match, phone_of):
    """The phone of a player whose turn has just opened."""
    table, _ = slow_match(time_zone="Europe/Madrid")
    [leader] = table.progress.turns
    user = table.seats[1 - leader].user
    phone = phone_of(user)
    phone.user = user
    Seat.objects.update(orders={})
    phone.table = plain_turn(table)
    return phone


def headlines(phone):
    deliver()
    return [each["title"].partition(" · ")[0] for each in phone.take()]


def test_a_turn_is_pushed_at_once_signed_and_with_no_card(waiting, service):
    deliver()
    [told] = waiting.take()
    assert told["title"].startswith(f"{TURN} · ")
    assert told["body"] == "It is your turn. Play by Tuesday 2 February, 13:00 (CET)."
    assert told["url"].endswith(waiting.table.match.get_absolute_url())
    assert not CARD.search(told["title"] + told["body"])
    assert told["signer"] == waiting.browser.api("get", "/me/push").json()["public_key"]
    assert told["claims"]["aud"] == service.origin
    assert 0 < told["claims"]["exp"] - timezone.now().timestamp() <= DAY
    assert told["headers"]["TTL"] == str(DAY)
    assert headlines(waiting) == []


def test_reminder_and_result_replace_the_last_push_about_the_table(waiting, time):
    deliver()
    time.passes(hours=20)
    deliver()
    play_until(waiting.table)
    deliver()
    told = waiting.take()
    assert [each["title"].partition(" · ")[0] for each in told] == [
        TURN,
        "Your time is running out in President",
        "Your match of President is over",
    ]
    assert len({(each["url"], each["headers"]["Topic"]) for each in told}) == 1


def test_a_start_and_its_first_turn_are_one_push_and_a_guest_may_have_it(phone_of):
    people = [guests.create("Sota", ""), person("ana")]
    phones = {user: phone_of(user) for user in people}
    table = start_match(people=people, turn_seconds=DAY)
    [leader] = table.progress.turns
    assert headlines(phones[table.seats[leader].user]) == [TURN]
    assert headlines(phones[table.seats[1 - leader].user]) == [
        "Your match of President has started"
    ]


def test_an_invitation_and_a_clubs_call_are_pushed_in_the_readers_language(phone_of):
    reader = person("boris")
    reader.language = "ru"
    reader.save()
    phone = phone_of(reader)
    challenge(person("ana"), TablePlan(game="president", seats=2), [reader])
    club = running.create(reader, name="Peña", description="", entry="open")
    news.tell([reader], club, "owner", by_mail=True)
    news.tell([reader], club, "closed")
    invited, called = headlines(phone)
    assert "приглашает" in invited
    assert called.startswith("Peña: ")


def test_a_turn_waits_while_it_is_watched_and_is_dropped_once_played(waiting, time):
    Seat.objects.update(watching_until=timezone.now() + timedelta(seconds=5))
    assert headlines(waiting) == []
    time.passes(seconds=10)
    assert headlines(waiting) == [TURN]
    plain_turn(waiting.table)
    time.passes(hours=20)
    assert headlines(waiting) == []


def test_nothing_is_pushed_on_vacation(waiting, time):
    vacation.start(waiting.user, 1)
    assert headlines(waiting) == []
    time.passes(days=1)
    assert headlines(waiting) == [TURN]


def test_a_turn_is_pushed_soon_after_an_early_return(waiting, time):
    vacation.start(waiting.user, 20)
    assert headlines(waiting) == []
    vacation.end(waiting.user)
    time.passes(minutes=5)
    assert headlines(waiting) == [TURN]


def test_a_device_added_during_a_turn_gets_its_reminder(slow_match, phone_of, time):
    phone = phone_of(slow_match()[1].user)
    time.passes(hours=20)
    assert headlines(phone) == ["Your time is running out in President"]


@pytest.mark.parametrize(
    ("channel", "pushes", "letters"),
    [("both", 1, 1), ("push", 1, 0), ("mail", 0, 1), ("neither", 0, 0)],
)
def test_each_topic_goes_the_way_that_was_chosen(mailbox, waiting, time, channel, pushes, letters):
    answer = waiting.browser.api("put", "/me/notifications", channels={"turn": channel})
    assert answer.json()["channels"]["result"] == "both"
    time.passes(seconds=10)
    assert headlines(waiting) == [TURN] * pushes
    assert mailbox.subjects_for(waiting.user) == [TURN] * letters


def test_mail_stands_in_when_the_last_device_has_gone(mailbox, waiting, time):
    channels.choose(waiting.user, {"turn": "push"}, None, None)
    waiting.status = 410
    deliver()
    time.passes(seconds=10)
    assert mailbox.subjects_for(waiting.user) == [TURN]


@pytest.mark.parametrize("status", [400, 403, 406, 503])
def test_mail_stands_in_for_a_device_that_push_does_not_reach(mailbox, waiting, time, status):
    channels.choose(waiting.user, {"turn": "push", "reminder": "push"}, None, None)
    waiting.status = status
    deliver()
    time.passes(seconds=10)
    assert mailbox.subjects_for(waiting.user) == [TURN]
    assert "Push reaches none of your devices" in waiting.browser.get(SETTINGS).text

    waiting.status = 201
    waiting.browser.press(f"{SETTINGS}test/")
    deliver()
    assert "Not reached" not in waiting.browser.get(SETTINGS).text
    time.passes(hours=20)
    assert headlines(waiting)[-1] == "Your time is running out in President"
    assert mailbox.subjects_for(waiting.user) == []


@pytest.mark.parametrize(("status", "letters"), [(201, []), (403, [TURN]), (410, [TURN])])
def test_a_letter_waits_to_see_whether_a_late_push_fails(mailbox, waiting, time, status, letters):
    channels.choose(waiting.user, {"turn": "push"}, 13, 14)  # it is 13:00 there
    waiting.status = status
    time.passes(minutes=55)
    assert (headlines(waiting), mailbox.subjects_for(waiting.user)) == ([], [])
    time.passes(minutes=5)
    assert headlines(waiting) == [TURN]
    time.passes(seconds=15)
    assert mailbox.subjects_for(waiting.user) == letters


def test_no_letter_goes_while_another_device_is_reached(mailbox, waiting, phone_of, time):
    channels.choose(waiting.user, {"turn": "neither", "reminder": "push"}, None, None)
    other, waiting.status = phone_of(waiting.user), 403
    time.passes(hours=20)
    assert len(headlines(other)) == 1
    assert mailbox.subjects_for(waiting.user) == []


def test_the_staff_learn_of_a_refused_push(waiting, service):
    waiting.status = 403
    deliver()
    User.objects.create_user("mod", is_staff=True)
    page = (staff := Visitor("mod")).get("/admin/health/")
    unwell = {each.name: each for each in page.context["readings"] if not each.well}
    assert unwell["Letters, pushes and posts dropped in the last day"].value == 1
    assert f"{service.origin.removeprefix('http://')}: 403" in page.text
    listed = staff.get(unwell["Devices that push did not reach, in the last day"].link)
    assert listed.context["cl"].result_count == 1


@pytest.mark.parametrize("status", [406, 429, 503])
@pytest.mark.parametrize("pause", ["3600", "Mon, 01 Feb 2027 13:00:00 GMT"])
def test_a_service_is_left_alone_for_as_long_as_it_asks(waiting, time, status, pause):
    waiting.status, waiting.headers = status, {"Retry-After": pause}
    assert headlines(waiting) == [TURN]
    waiting.status = 201
    devices.send_test(waiting.user)
    time.passes(minutes=59)
    assert headlines(waiting) == []
    time.passes(minutes=1)
    assert sorted(headlines(waiting)) == ["Tapete", TURN]


@pytest.mark.parametrize("pause", ["soon", "-5", "9" * 400, "Mon, 01 Feb 99999 13:00:00 GMT"])
def test_a_pause_that_makes_no_sense_stops_no_device_for_long(waiting, time, pause):
    waiting.status, waiting.headers = 429, {"Retry-After": pause}
    deliver()
    assert Device.objects.get().paused_until <= timezone.now() + timedelta(days=1)


def test_a_push_at_the_last_moment_is_still_given_time_to_arrive(waiting, time):
    time.passes(seconds=DAY - 0.5)
    deliver()
    assert [each["headers"]["TTL"] for each in waiting.take()] == ["60"]


def test_one_token_serves_for_hours_and_is_renewed_before_it_expires(phone_of, time):
    phone = phone_of(person("ana"))
    for hours in (0, 2, 11):
        time.passes(hours=hours)
        devices.send_test(person("ana"))
        deliver()
    first, second, third = (each["headers"]["Authorization"] for each in phone.take())
    assert first == second != third


@pytest.mark.parametrize(
    ("given", "sender"),
    [
        ({}, "mailto:tapete@example.org"),
        ({"CONTACT": "ana@cards.local"}, "mailto:tapete@example.org"),
        ({"DEFAULT_FROM_EMAIL": "Club <club@example.com>"}, "mailto:club@example.com"),
        ({"CONTACT": "ana@example.com"}, "mailto:ana@example.com"),
        ({"PUBLIC_SITE": True, "SITE_URL": "https://example.com"}, "https://example.com"),
        ({"PUBLIC_SITE": True, "SITE_URL": "https://10.0.0.7"}, "mailto:tapete@example.org"),
    ],
)
def test_the_sender_is_never_at_a_private_name(waiting, settings, given, sender):
    for name, value in given.items():
        setattr(settings, name, value)
    deliver()
    assert waiting.take()[0]["claims"]["sub"] == sender


def test_a_device_learns_that_a_turn_it_shows_was_read_or_played(waiting):
    def news(browser):
        return browser.api("get", "/me/push/news", notice=shown).json()

    deliver()
    [told] = waiting.take()
    shown, none = told["notices"], {"notices": [], "unread": []}
    assert (len(shown), told["unread"]) == (1, True)
    assert news(waiting.browser) == {"notices": shown, "unread": shown}
    assert news(Visitor("carmen")) == none
    waiting.browser.api("post", "/me/inbox/read")
    assert news(waiting.browser) == {"notices": shown, "unread": []}
    plain_turn(waiting.table)
    assert news(waiting.browser) == none


def test_a_device_learns_that_a_notice_it_shows_was_read(phone_of):
    phone = phone_of(person("ana"))
    notices.staff_acted(person("ana"), "renamed")
    deliver()
    shown = phone.take()[0]["notices"]
    assert phone.browser.api("get", "/me/push/news", notice=shown).json()["notices"] == shown
    phone.browser.api("post", "/me/inbox/read")
    assert phone.browser.api("get", "/me/push/news", notice=shown).json()["notices"] == []


@pytest.mark.parametrize(("remember", "status"), [({"remember": "on"}, 200), ({}, 409)])
def test_a_browser_that_is_to_forget_its_player_gets_no_pushes(service, remember, status):
    User.objects.create_user("zoe", password="a long walk")
    browser = Visitor()
    browser.post("/accounts/login/", {"login": "zoe", "password": "a long walk", **remember})
    assert browser.api("post", "/me/push", **service.phone().subscription).status_code == status
    assert Device.objects.exists() == bool(remember)
    assert ("data-forgetful" in browser.get(SETTINGS).text) != bool(remember)


def test_an_upgrade_drops_the_devices_of_such_browsers(phone_of):
    session = phone_of(person("ana")).browser.session
    session.set_expiry(0)
    session.save()
    phone_of(person("boris"))
    migration = import_module("accounts.migrations.0008_devices_of_forgetful_browsers")
    migration.drop_them(apps, connection.schema_editor())
    assert [device.user.username for device in Device.objects.all()] == ["boris"]


def test_only_its_own_browser_is_told_a_devices_endpoint(waiting, phone_of):
    phone_of(waiting.user)
    listed = waiting.browser.api("get", "/me/push").json()["devices"]
    assert [each["endpoint"] for each in listed] == [waiting.subscription["endpoint"], None]


def test_an_error_in_quiet_hours_keeps_all_that_was_chosen(db):
    ways = dict.fromkeys(kinds.Topic.values, "neither")
    page = Visitor("ana").post(f"{SETTINGS}ways/", {**ways, "quiet_from": 22})
    assert page.text.count('value="neither" selected') == len(ways)
    assert 'value="22" selected' in page.text
    assert "<details open>" in page.text
    assert list(page.context["channels_form"].errors) == ["quiet_until"]
    assert person("ana").channels == {}


def test_quiet_hours_hold_a_push_back_but_not_a_test(waiting, time):
    ways = dict.fromkeys(kinds.Topic.values, "both")
    page = "/settings/correspondence/"
    assert "different end" in waiting.browser.press(f"{page}ways/", **ways, quiet_from=0)
    waiting.browser.press(f"{page}ways/", **ways, quiet_from=13, quiet_until=0)  # it is 13:00 there
    assert "on its way" in waiting.browser.press(f"{page}test/")
    assert headlines(waiting) == ["Tapete"]
    time.passes(hours=10, minutes=59)
    assert headlines(waiting) == []
    time.passes(minutes=1)
    assert headlines(waiting) == [TURN]


@pytest.mark.parametrize(("status", "kept"), [(404, False), (410, False), (403, True)])
def test_only_404_and_410_drop_the_device(waiting, status, kept):
    waiting.status = status
    deliver()
    assert Device.objects.exists() == kept


def test_a_service_in_trouble_is_tried_again_but_not_for_ever(waiting, time):
    waiting.status = 503
    channels.choose(waiting.user, {"reminder": "neither"}, None, None)
    for _ in range(push.TRIES):
        assert headlines(waiting) == [TURN]
        assert headlines(waiting) == []
        time.passes(minutes=30)
    assert headlines(waiting) == []


def test_a_redirect_is_not_followed(waiting, service):
    elsewhere = service.phone()
    waiting.status, waiting.headers = 307, {"Location": elsewhere.subscription["endpoint"]}
    assert headlines(waiting) == [TURN]
    assert elsewhere.received == []


def test_a_silent_service_delays_no_other_push(waiting, phone_of):
    waiting.answers.clear()
    other = phone_of(person("carmen"))
    sender = push.Sender()
    while sender.deliver_next():
        pass
    devices.send_test(person("carmen"))
    assert sender.deliver_next()
    silent, quick = sender.calls
    assert quick.answer.result().status == 201
    assert len(other.take()) == 1
    assert not silent.answer.done()


def test_the_worker_sleeps_until_a_push_can_go_and_not_while_a_call_is_out(phone_of):
    sender, phone, now = push.Sender(), phone_of(person("ana")), timezone.now()
    assert sender.due() is None
    devices.send_test(person("ana"))
    person("ana").devices.update(paused_until=now + timedelta(hours=1))
    assert sender.due() == now + timedelta(hours=1)
    person("ana").devices.update(paused_until=None)
    phone.answers.clear()
    assert sender.deliver_next()
    assert sender.due() == now


def test_a_silent_service_is_given_up_on(waiting, monkeypatch):
    monkeypatch.setattr(calls, "PATIENCE", 0.05)
    waiting.answers.clear()
    deliver()
    assert Push.objects.get(notice__kind="turn").attempts == 1


@pytest.mark.django_db(transaction=True)
def test_two_workers_send_a_push_once(phone_of):
    phone = phone_of(person("ana"))
    devices.send_test(person("ana"))
    one, other = push.Sender(), push.Sender()
    assert sorted(at_once(one.deliver_next, other.deliver_next)) == [False, True]
    wait([call.answer for call in one.calls + other.calls])
    assert headlines(phone) == ["Tapete"]


@pytest.mark.parametrize(
    ("endpoint", "allowed"),
    [
        ("https://fcm.googleapis.com/fcm/send/a:b-c_d", True),
        ("https://updates.push.services.mozilla.com:443/wpush/v2/a", True),
        ("https://web.push.apple.com/a", True),
        ("https://wns2-par02p.notify.windows.com/w/?token=a%2b", True),
        ("http://fcm.googleapis.com/a", False),
        ("https://fcm.googleapis.com:8443/a", False),
        ("https://fcm.googleapis.com.example.org/a", False),
        ("https://fcm.googleapis.com@example.org/a", False),
        ("https://example.org\\@fcm.googleapis.com/a", False),
        ("https://example.org/.push.apple.com/a", False),
        ("https://web.push.apple.com/a\n", False),
    ],
)
def test_which_endpoints_are_allowed(endpoint, allowed):
    """A question about text: nothing is called."""
    assert bool(devices.allowed_origin(endpoint)) == allowed


def test_an_origin_that_is_not_named_is_refused_and_no_longer_called(waiting, settings):
    settings.PUSH_ORIGINS = []
    assert waiting.browser.api("post", "/me/push", **waiting.subscription).status_code == 422
    assert headlines(waiting) == []


@pytest.mark.parametrize(
    "bad", [{"p256dh": ""}, {"p256dh": "B" * 87}, {"auth": "AA"}, {"auth": "é"}]
)
def test_keys_that_cannot_work_are_refused(service, bad):
    body = service.phone().subscription
    body["keys"] |= bad
    assert Visitor("ana").api("post", "/me/push", **body).status_code == 400


def test_signing_out_ends_that_devices_pushes_and_no_others(waiting, phone_of):
    other = phone_of(waiting.user)
    waiting.browser.post("/accounts/logout/")
    devices.send_test(waiting.user)
    assert (headlines(waiting), headlines(other)) == ([], ["Tapete"])


def test_a_guest_who_signs_in_to_an_account_leaves_no_device_behind(phone_of):
    User.objects.create_user("zoe", password="a long walk")
    phone = phone_of(guests.create("Sota", ""))
    phone.browser.post("/accounts/login/", {"login": "zoe", "password": "a long walk"})
    assert phone.browser.api("get", "/me").json()["name"] == "zoe"
    assert not Device.objects.exists()


def test_revoking_a_token_ends_the_pushes_that_it_asked_for(waiting, service):
    token, thief = ApiToken.objects.issue(waiting.user, "stolen"), service.phone()
    program = Visitor()
    program.defaults["HTTP_AUTHORIZATION"] = f"Bearer {token}"
    assert program.api("post", "/me/push", **thief.subscription).status_code == 200
    waiting.browser.press(f"/settings/tokens/{ApiToken.objects.get().pk}/revoke/")
    devices.send_test(waiting.user)
    assert (headlines(thief), sorted(headlines(waiting))) == ([], ["Tapete", TURN])


def test_a_new_password_ends_every_devices_pushes(waiting):
    waiting.user.set_password("another long walk")
    waiting.user.save()
    assert headlines(waiting) == []


def test_a_browser_has_one_reader_who_alone_can_remove_it(waiting):
    carmen = Visitor("carmen")
    [device] = carmen.api("post", "/me/push", **waiting.subscription).json()["devices"]
    assert headlines(waiting) == []
    assert waiting.browser.api("delete", f"/me/push/{device['id']}").status_code == 404
    assert waiting.browser.api("delete", f"/me/push/{10**30}").status_code == 404
    assert carmen.api("delete", f"/me/push/{device['id']}").status_code == 204
    assert carmen.api("post", "/me/push/test").status_code == 409


def test_one_device_too_many_replaces_the_oldest(service):
    phones = [service.phone() for _ in range(limits.DEVICES + 1)]
    for phone in (*phones, phones[-1]):
        Visitor("ana").api("post", "/me/push", **phone.subscription)
    kept = Device.objects.order_by("pk").values_list("endpoint", flat=True)
    assert list(kept) == [phone.subscription["endpoint"] for phone in phones[1:]]


def test_devices_are_exported_without_their_secrets_and_deleted_with_the_account(waiting):
    exported = export.account_of(waiting.user)
    assert len(exported["devices"]) == 1
    assert waiting.subscription["keys"]["auth"] not in json.dumps(exported, default=str)
    delete_account(waiting.user)
    assert not Device.objects.exists()


def test_a_suspension_ends_them_too(waiting):
    suspension.suspend(waiting.user, by=person("mod"))
    assert not Device.objects.exists()
    assert headlines(waiting) == []


def test_the_staff_see_a_device_without_its_address_and_can_remove_it(waiting):
    User.objects.create_user("mod", is_staff=True)
    staff, device = Visitor("mod"), Device.objects.get()
    page = staff.get(f"/admin/accounts/device/{device.pk}/change/").text
    assert device.service in page
    assert not [each for each in (device.endpoint, device.auth, device.p256dh) if each in page]
    staff.press("/admin/accounts/device/", action="remove", _selected_action=device.pk, confirmed=1)
    assert headlines(waiting) == []


def test_the_staff_find_a_device_by_its_owners_name_in_any_case(waiting):
    User.objects.create_user("mod", is_staff=True)
    Device.objects.update(user=person("Зоя"))
    assert "Зоя" in Visitor("mod").get("/admin/accounts/device/?q=зоя").text


@pytest.mark.django_db(transaction=True)
def test_a_restored_site_pushes_to_the_same_devices_with_the_same_key(waiting, tmp_path):
    key = PushKey.of_site().public
    backups.back_up(tmp_path / "backup")
    Device.objects.all().delete()
    PushKey.objects.update(secret=new_private_key())
    backups.restore(tmp_path / "backup")
    deliver()
    assert [each["signer"] for each in waiting.take()] == [key]
    call_command("verify", stdout=StringIO())


def test_a_push_whose_device_or_notice_went_as_it_was_written_is_not_sent(phone_of):
    phone, gone = phone_of(person("ana")), 10**6
    Push.objects.create(device_id=gone)
    Push.objects.create(device=Device.objects.get(), notice_id=gone)
    assert headlines(phone) == []


def test_the_reminder_of_a_clock_that_pauses_comes_before_the_night(phone_of, time):
    time.passes(hours=9, minutes=10)  # 21:10, so the last ten minutes fall after the night
    table = start_match(turn_seconds=2 * HOUR, night_pause=True)
    phone = phone_of(table.seats[min(table.progress.turns)].user)
    time.passes(minutes=95)
    assert headlines(phone) == []
    time.passes(minutes=1)
    assert headlines(phone) == ["Your time is running out in President"]
