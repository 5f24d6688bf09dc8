import re

import pytest
from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from django.contrib.admin.models import LogEntry
from django.urls import reverse

from accounts.models import User
from games.chat import lines
from games.chat.models import ChatLine
from games.ladders.models import Result
from games.matches import store
from games.moderation import reports
from games.moderation.models import Report
from games.notifications import notices
from games.notifications.models import Notice
from games.site import broadcast
from tests.play import fresh, in_exchange, person, plain_turn, play_until, start_match
from tests.visitor import Visitor


@pytest.fixture
def staff(db):
    User.objects.create_user("mod", is_staff=True)
    return Visitor("mod")


@pytest.fixture
def boss(db):
    User.objects.create_superuser("boss")
    return Visitor("boss")


@pytest.fixture
def report(db):
    table = start_match(people=3)
    lines.say(table, person("ana"), "good luck")
    line = lines.say(table, person("boris"), "<script>fool</script>")
    for name in ("ana", "carmen"):
        reports.report_line(table, person(name), line.pk, "")
    return Report.objects.earliest("pk")


def address(row, view="change"):
    name = f"admin:{row._meta.app_label}_{row._meta.model_name}_{view}"
    return reverse(name, args=[] if view == "changelist" else [row.pk])


def do(visitor, action, row, **more):
    return visitor.press(address(row, "changelist"), action=action, _selected_action=row.pk, **more)


def test_the_admin_signs_in_through_allauth(db):
    User.objects.create_superuser("boss", password="a long walk")
    stranger = Visitor()
    answer = stranger.post("/admin/login/", {"username": "boss", "password": "a long walk"})
    assert answer.url.startswith(reverse("account_login"))
    assert stranger.get("/admin/").status_code == 302
    assert Visitor("ana").get("/admin/", follow=True).status_code == 403


def test_staff_change_their_password_on_the_sites_own_page(staff):
    assert staff.get("/admin/password_change/").url == reverse("account_change_password")


def test_a_player_can_do_none_of_it(report):
    answer = Visitor("ana").post(
        address(report, "changelist"),
        {"action": "suspend", "_selected_action": report.pk, "confirmed": 1},
    )
    assert answer.url.startswith("/admin/login/")
    assert person("boris").is_active


def test_a_report_shows_its_conversation_as_text(staff, report):
    page = staff.get(address(report)).text
    assert "good luck" in page
    assert "&lt;script&gt;fool" in page
    assert "<script>fool" not in page + staff.get(address(report, "changelist")).text


def test_dismissing_closes_one_report_and_says_who_did(staff, report):
    do(staff, "dismiss", report)
    outcomes = Report.objects.order_by("pk").values_list("outcome", "handled_by__username")
    assert list(outcomes) == [("dismissed", "mod"), ("open", None)]
    assert LogEntry.objects.get().change_message == "Dismiss the report"


def test_removing_a_line_closes_every_report_of_it_and_keeps_the_quote(
    staff, report, monkeypatch, django_capture_on_commit_callbacks
):
    pushed = []
    monkeypatch.setattr(broadcast, "publish", pushed.extend)
    with django_capture_on_commit_callbacks(execute=True):
        do(staff, "remove_line", report)
    inboxes = [(f"player:{person(name).pk}", {}) for name in ("ana", "boris", "carmen")]
    removal = (report.match_id, {"message": {"chat_removed": report.line_id}})
    assert sorted(pushed, key=str) == sorted([removal, *inboxes], key=str)
    assert ChatLine.objects.get().text == "good luck"
    assert set(Report.objects.values_list("outcome", "quote")) == {("removed", report.quote)}


def test_a_suspension_asks_first_and_can_be_lifted(staff, report):
    assert "resigns every match" in do(staff, "suspend", report)
    assert person("boris").is_active
    do(staff, "suspend", report, confirmed=1)
    assert not person("boris").is_active
    assert person("boris").seats.get().left
    do(staff, "reinstate", person("boris"))
    assert person("boris").is_active


def test_a_suspension_from_a_report_names_only_the_player_who_is_suspended(staff, report):
    assert "<li>boris<" in do(staff, "suspend", report)
    assert "Suspend the reported account (boris)" in do(staff, "suspend", report, confirmed=1)


def test_a_suspended_player_who_signs_in_is_told_so_and_whom_to_ask(db, settings):
    settings.CONTACT = "staff@example.org"
    User.objects.create_user("ana", password="a long walk", is_active=False)
    page = Visitor().press(reverse("account_login"), login="ana", password="a long walk")
    assert "This account is suspended." in page
    assert 'href="mailto:staff@example.org"' in page


def test_the_home_page_tells_the_staff_of_the_reports_that_they_can_judge(staff, report):
    assert "2 reports wait" in staff.get("/").text
    do(staff, "dismiss", report)
    assert "1 report waits" in staff.get("/").text
    User.objects.filter(pk=report.reported_id).update(is_staff=True)
    assert "for the staff" not in Visitor("boris").get("/").text + Visitor("ana").get("/").text


def test_staff_do_not_judge_reports_about_themselves(report):
    User.objects.filter(pk=report.reported_id).update(is_staff=True)
    assert "fool" not in Visitor("boris").get(address(report), follow=True).text
    do(Visitor("boris"), "dismiss", report)
    assert not Report.objects.exclude(outcome="open").exists()


def test_only_an_administrator_appoints_staff_or_renames(staff, boss):
    ana = person("ana")
    assert staff.post(address(ana), {"username": "ana", "is_staff": "on"}).status_code == 403
    assert "That name is taken" in boss.press(address(ana), username="MOD")
    boss.press(address(ana), username="anna", is_staff="on")
    assert User.objects.named("Anna").get(pk=ana.pk).is_staff


def test_a_rated_match_is_voided_once(staff):
    match = play_until(start_match("drunkard", rated=True, turn_seconds=30)).match
    assert 'value="void"' in staff.get(address(match)).text
    assert re.search('field-voided"><img[^>]*alt="True"', do(staff, "void", match, confirmed=1))
    assert Result.objects.get().voided_at
    assert "and once" in do(staff, "void", match, confirmed=1)


def test_only_an_unfinished_match_is_cancelled(staff):
    tables = [start_match(), start_match(seats=3), play_until(start_match())]
    for table in tables:
        do(staff, "cancel", table.match, confirmed=1)
    assert [fresh(each).match.status for each in tables] == ["cancelled", "cancelled", "finished"]


def test_not_even_an_administrator_changes_a_match_or_its_log(boss):
    match = start_match().match
    assert boss.post(address(match), {"status": "finished"}).status_code == 403
    assert boss.post(address(match, "delete"), {"post": "yes"}).status_code == 403
    assert boss.get("/admin/games/loggedevent/").status_code == 404


def test_no_hidden_card_or_secret_is_shown_until_the_match_is_finished(boss):
    def cards_shown(table):
        return set(re.findall(r"&quot;(\d+[oceb])&quot;", boss.get(address(table.match)).text))

    table = start_match(people=4)
    assert cards_shown(table) == set()
    table = plain_turn(table)
    assert cards_shown(table) == set(table.new_events[0].data["cards"])
    table = play_until(table, in_exchange)
    page = boss.get(address(table.match)).text
    assert table.match.secret not in page
    tributes = re.findall(r"<code>[^<]*tribute[^<]*</code>", page)
    assert [re.search(r"\d[oceb]&quot;", each) for each in tributes] == [None, None]
    assert len(cards_shown(play_until(table))) == 40


@pytest.mark.parametrize(
    "query",
    [
        "games/match/?secret__startswith=a",
        "games/match/?state__contains=2o",
        "games/match/?events__data__icontains=2o",
        "games/match/?seats__orders__has_key=trick",
        "games/report/?match__secret__startswith=a",
        "accounts/user/?password__startswith=a",
        "mfa/authenticator/?data__secret__startswith=A",
    ],
)
def test_no_filter_reaches_a_hidden_field(boss, query):
    assert boss.get(f"/admin/{query}").status_code == 400


def test_a_second_factor_is_not_readable(boss):
    factor = Authenticator.objects.create(user=person("ana"), type="totp", data={"secret": "QZX7"})
    page = boss.get(address(factor))
    assert (page.status_code, "QZX7" in page.text) == (200, False)


def test_the_links_and_searches_of_the_lists_work(staff, report):
    links = re.findall(
        r'href="(/admin/games/\w+/\?[^"]+)"', staff.get(address(report.reported)).text
    )
    searches = [f"/admin/games/match/?q={q}" for q in ("BORIS", report.match_id)]
    pages = [staff.get(link).context["cl"].result_count for link in links + searches]
    assert pages == [2, 1, 1, 1]


def test_nobody_voids_or_cancels_a_match_of_their_own(boss):
    people = [person("boss"), person("ana")]
    over = play_until(start_match("drunkard", people=people, rated=True, turn_seconds=30))
    playing = start_match(people=people)
    for action, table in (("void", over), ("cancel", playing)):
        assert f'value="{action}"' not in boss.get(address(table.match)).text
        assert "your own match" in do(boss, action, table.match, confirmed=1)
    assert (Result.objects.get().voided_at, fresh(playing).match.status) == (None, "playing")
    assert not LogEntry.objects.exists()


def test_staff_cannot_win_a_rated_match_by_suspending_the_opponent(staff):
    start_match("drunkard", people=[person("mod"), person("ana")], rated=True, turn_seconds=30)
    assert "ask another of the staff" in do(staff, "suspend", person("ana"), confirmed=1)
    assert person("ana").is_active


@pytest.mark.parametrize("kept", [{}, {"is_staff": "on"}, {"is_superuser": "on"}])
def test_the_last_administrator_cannot_step_down(boss, kept):
    User.objects.create_superuser("suspended", is_active=False)
    assert "only administrator" in boss.press(address(person("boss")), username="boss", **kept)
    assert (person("boss").is_staff, person("boss").is_superuser) == (True, True)
    User.objects.create_superuser("heir")
    boss.post(address(person("boss")), {"username": "boss", **kept})
    assert not (person("boss").is_staff and person("boss").is_superuser)


def test_what_changes_nothing_is_not_called_done_or_recorded(boss, report):
    do(boss, "suspend", report, confirmed=1)
    boris, ana = person("boris"), person("ana")
    repeats = [("dismiss", report), ("suspend", report), ("suspend", boris), ("reinstate", ana)]
    for action, row in repeats:
        page = do(boss, action, row, confirmed=1)
        assert ("Nothing to do" in page, "Done" in page) == (True, False)
    assert "Nothing was changed" in boss.press(address(ana), username="ana")
    assert LogEntry.objects.count() == 1


def test_a_players_page_tells_all_that_was_done_in_the_readers_language(
    staff, boss, report, mailoutbox
):
    User.objects.filter(username="mod").update(language="ru")
    boris = person("boris")
    EmailAddress.objects.create(user=boris, email=boris.email, verified=True, primary=True)
    factor = Authenticator.objects.create(user=boris, type="totp", data={})
    do(staff, "remove_line", report)
    do(staff, "cancel", report.match, confirmed=1)
    do(staff, "suspend", person("carmen"), confirmed=1)
    boss.post(address(factor, "delete"), {"post": "yes"})
    told = re.findall(r'· (\w+) · <a href="[^"]+">([^<]+)', boss.get(address(boris)).text)
    assert told == [
        ("boss", "Remove the second factor"),
        ("mod", "Cancel the unfinished match"),
        ("mod", "Remove the chat line"),
    ]
    [letter] = mailoutbox
    assert letter.to == [boris.email]
    assert "The people who run this site made this change" in letter.body


def test_a_match_shows_its_places_and_leads_to_its_table(staff, report):
    table = play_until(store.read(report.match_id))
    link = f'href="{table.match.get_absolute_url()}"'
    assert link in staff.get(address(report)).text
    for view in ("change", "changelist"):
        page = staff.get(address(table.match, view)).text
        assert link in page
        shown = re.findall(r'(\d)\.\s<a href="[^"]+">(\w+)', page)
        assert sorted(shown) == sorted((str(seat.place), seat.name) for seat in table.seats)


def test_every_list_finds_a_cyrillic_name_in_any_case(boss):
    zoya = User.objects.create_user("Зоя")
    start_match(people=[zoya, person("ana")])
    reports.report_player(person("ana"), zoya, "rude")
    EmailAddress.objects.create(user=zoya, email="z@example.org")
    Authenticator.objects.create(user=zoya, type="totp", data={})
    lists = "accounts/user games/match games/report account/emailaddress mfa/authenticator"
    for name, found in (("зОЯ", 1), ("юля", 0)):
        pages = [boss.get(f"/admin/{each}/", {"q": name}) for each in lists.split()]
        assert [page.context["cl"].result_count for page in pages] == [found] * 5


def test_everyone_whom_an_action_concerns_is_told_once(boss, report):
    def told():
        new = Notice.objects.filter(kind__in=["staff", "ended", "voided"])
        said = sorted((each.user.username, each.details.get("action", each.kind)) for each in new)
        assert all(notices.STAFF_ACTIONS[each.details["action"]] for each in new if each.details)
        Notice.objects.all().delete()
        return said

    do(boss, "remove_line", report)
    handled = "report_handled"
    assert told() == [("ana", handled), ("boris", "line_removed"), ("carmen", handled)]
    do(boss, "cancel", report.match, confirmed=1)
    assert told() == [("ana", "ended"), ("boris", "ended"), ("carmen", "ended")]
    rated = play_until(start_match("drunkard", rated=True, turn_seconds=30))
    told()
    do(boss, "void", rated.match, confirmed=1)
    assert told() == [("ana", "voided"), ("boris", "voided")]
    for action in ("suspend", "reinstate", "reinstate"):
        do(boss, action, person("ana"), confirmed=1)
    assert told() == [("ana", "reinstated")]
    boss.post(address(person("ana")), {"username": "anna", "is_staff": "on"})
    assert told() == [("anna", "renamed"), ("anna", "role_changed")]
