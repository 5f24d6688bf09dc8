from functools import partial
from threading import Event

import pytest
from allauth.account.models import EmailAddress
from django.apps import apps
from django.contrib.admin.models import CHANGE, LogEntry
from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.db import connection
from django.utils import translation

from accounts.models import ApiToken, Block, User
from games.chat import lines
from games.chat.models import ChatLine
from games.ladders.models import RatingChange, Standing
from games.lobby import seating
from games.lobby.models import Invitation
from games.lobby.tables import TablePlan, open_table
from games.matches.commands import perform
from games.matches.pushes import Viewer
from games.matches.record import record_of
from games.moderation.models import Report
from games.players import withdrawal
from games.players.deletion import delete_account
from games.records.packing import pack
from games.replays import uploads
from games.replays.models import Upload
from games.site import broadcast
from games.site.refusals import ConflictError
from tests.play import at_once, fresh, person, play_until, start_match
from tests.records.samples import replayed
from tests.server import PATIENCE
from tests.visitor import Visitor

pytestmark = pytest.mark.usefixtures("time")

NAME = "Зоя_Quill"


@pytest.fixture
def leaver():
    return person(NAME)


@pytest.fixture
def rated(leaver):
    people = [leaver, *map(person, ("ana", "boris", "carmen"))]
    return play_until(start_match(people=people, rated=True, turn_seconds=30))


def test_the_name_and_the_address_are_left_nowhere(leaver, rated):
    ana, match = person("ana"), rated.match
    EmailAddress.objects.create(user=leaver, email="quill@example.org")
    ChatLine.objects.create(match=match, author=leaver, text="I am Quill")
    ChatLine.objects.create(match=match, author=ana, text=f"well played, {NAME.upper()}.")
    Report.objects.create(reporter=ana, reported=leaver, quote="I am Quill")
    LogEntry.objects.log_actions(ana.pk, [leaver], CHANGE)
    waiting = open_table(leaver, TablePlan(game="president", seats=4))
    Invitation.objects.create(match=waiting.match, sender=leaver, guest=ana)
    upload = uploads.keep(pack(replayed(record_of(rated))), ana)
    pages = ["/", "/archive/", "/players/ana/", "/ladders/president/", upload.get_absolute_url()]
    pages += [f"/m/{match.pk}/{tail}" for tail in ("", "replay/", "replay/record/")]
    pages += [f"/api/v1/matches/{match.pk}{tail}" for tail in ("", "/record", "/chat")]

    def traces():
        rows = [str(list(model._base_manager.values())) for model in apps.get_models()]
        shown = [Visitor("ana").get(page) for page in pages]
        assert {page.status_code for page in shown} == {200}
        return [text for text in rows + [page.text for page in shown] if "quill" in text.lower()]

    assert len(traces()) > 10
    delete_account(leaver)
    assert traces() == []
    assert ChatLine.objects.get().text == "well played, …."


def test_a_longer_name_in_chat_is_not_touched(leaver, rated):
    text = f"{NAME}2 and {NAME}.b and x-{NAME}"
    ChatLine.objects.create(match=rated.match, author=person("ana"), text=text)
    delete_account(leaver)
    assert ChatLine.objects.get().text == text


def test_everyone_elses_matches_and_ratings_stay_whole(leaver, rated):
    def ratings():
        return list(RatingChange.objects.values()), set(Standing.objects.values_list("pk", "mu"))

    before, record = ratings(), record_of(rated)
    delete_account(leaver)
    assert ratings() == before
    assert record_of(fresh(rated)) | {"players": record["players"]} == record
    call_command("verify")


def test_unfinished_matches_are_resigned_and_open_seats_freed(leaver):
    playing = start_match(people=[leaver, person("ana"), person("boris")])
    duel = start_match("drunkard", people=[leaver, person("ana")], rated=True, turn_seconds=30)
    waiting = open_table(leaver, TablePlan(game="president", seats=4))
    delete_account(leaver)
    assert fresh(playing).position.leavers == (playing.seat_of(leaver.pk),)
    assert fresh(playing).match.status == "playing"
    assert fresh(duel).seats[duel.seat_of(leaver.pk)].place == 2
    assert fresh(waiting).match.status == "cancelled"
    call_command("verify")


def test_no_door_opens_and_the_name_is_free_again(leaver):
    token, session = ApiToken.objects.issue(leaver, "bot"), Visitor(NAME)
    Block.objects.create(by=person("ana"), blocked=leaver)
    delete_account(leaver)
    assert ApiToken.objects.find(token) is None
    assert session.api("get", "/me/turns").status_code == 401
    assert not leaver.has_usable_password()
    assert not Block.objects.exists()
    assert person(NAME).pk != leaver.pk
    with pytest.raises(ValidationError):
        User._meta.get_field("username").run_validators(leaver.username)


@pytest.mark.django_db(transaction=True)
def test_a_deletion_and_the_end_of_its_rated_match_do_not_wait_for_each_other(leaver, monkeypatch):
    if not connection.features.has_select_for_update:
        pytest.skip("only row locks can deadlock")
    ana = person("ana")
    table = start_match("drunkard", people=[leaver, ana], rated=True, turn_seconds=30)
    locked, wanted = Event(), Event()

    def resign(table):
        locked.set()
        assert wanted.wait(PATIENCE)
        seating.leave(table, ana)

    def wait_for_the_lock(*arguments):
        assert locked.wait(PATIENCE)
        wanted.set()
        return perform(*arguments)

    monkeypatch.setattr(withdrawal, "perform", wait_for_the_lock)
    at_once(lambda: perform(table.match.pk, resign), lambda: delete_account(leaver))
    assert User.objects.get(pk=leaver.pk).deleted_at
    assert RatingChange.objects.get(place=1).user == leaver


def test_a_namesake_in_another_record_keeps_the_name(leaver, rated):
    strangers = record_of(play_until(start_match(people=[person("eva"), person("juan")])))
    namesake = uploads.keep(pack(replayed(strangers | {"players": [NAME, "juan"]})), None)
    own = uploads.keep(pack(replayed(record_of(rated))), None)
    delete_account(leaver)
    assert Upload.objects.get(pk=namesake.pk).players == [NAME, "juan"]
    assert Upload.objects.get(pk=own.pk).players == record_of(fresh(rated))["players"]


@pytest.mark.parametrize("left_first", [False, True])
def test_the_name_leaves_the_chat_of_a_table_that_never_started(leaver, left_first):
    ana = person("ana")
    table, elsewhere = start_match(people=[ana, leaver], seats=4), start_match(people=1, seats=4)
    for each in (table, elsewhere):
        lines.say(each, ana, f"hello, {NAME}")
    if left_first:
        perform(table.match.pk, partial(seating.leave, user=leaver))
    delete_account(leaver)
    assert [line.text for line in ChatLine.objects.order_by("pk")] == ["hello, …", f"hello, {NAME}"]


def test_open_reports_and_the_staffs_history_stay(leaver):
    ana = person("ana")
    Report.objects.create(reporter=ana, reported=leaver, quote="fool", reason=f"{NAME} is rude")
    Report.objects.create(reporter=ana, reported=leaver, outcome="dismissed")
    Report.objects.create(reporter=leaver, reported=ana, reason="cheats")
    LogEntry.objects.log_actions(leaver.pk, [ana], CHANGE, "Suspend the account")
    delete_account(leaver)
    assert [(str(each), each.quote, each.reason) for each in Report.objects.order_by("pk")] == [
        (f"ana reports Deleted {leaver.pk}", "fool", "… is rude"),
        (f"Deleted {leaver.pk} reports ana", "", "cheats"),
    ]
    assert LogEntry.objects.get().object_repr == "ana"


def test_open_pages_are_told_and_the_new_name_is_translated(
    leaver, rated, monkeypatch, django_capture_on_commit_callbacks
):
    monkeypatch.setattr(broadcast, "publish", (pushed := []).extend)
    with django_capture_on_commit_callbacks(execute=True):
        delete_account(leaver)
    told = [push for topic, push in pushed if topic == rated.match.pk]
    assert {"message": {"chat_changed": True}} in told
    [view] = [Viewer().frame_in(push)[1] for push in told if "frames" in push]
    assert f"Deleted {leaver.pk}" in view
    with translation.override("es"):
        assert leaver.local_name == f"Cuenta borrada {leaver.pk}"


def test_the_only_administrator_must_appoint_another_first():
    boss = User.objects.create_superuser("boss")
    table = start_match(people=[boss, person("ana")])
    with pytest.raises(ConflictError):
        delete_account(boss)
    assert fresh(table).in_play
    User.objects.create_superuser("heir")
    delete_account(boss)
    assert boss.deleted_at
