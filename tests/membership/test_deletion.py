from threading import Event

import pytest
from allauth.account.models import EmailAddress
from django.apps import apps
from django.contrib.admin.models import CHANGE, LogEntry
from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.db import connection

from accounts.models import ApiToken, Block, User
from games.lobby import seating, uploads
from games.lobby.tables import TablePlan, open_table
from games.matches.commands import perform
from games.matches.record import record_of
from games.membership import withdrawal
from games.membership.deletion import delete_account
from games.models.chat import ChatLine, Report
from games.models.invitation import Invitation
from games.models.rating import RatingChange, Standing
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
    upload = uploads.keep(replayed(record_of(rated)), ana)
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
