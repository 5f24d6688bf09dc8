import re
from datetime import UTC, datetime, timedelta
from functools import partial

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.lobby import seating
from games.lobby.tables import TablePlan, open_table
from games.matches import visibility
from games.matches.commands import perform
from games.matches.jobs import adjust_clocks, visit_due_matches
from games.matches.models import Match
from games.players import vacation
from games.players.models import Vacation
from games.rules.errors import MalformedError
from games.site.refusals import ConflictError
from tests.play import at_once, fresh, person, plain_turn, start_match

DAY = 86400


def waiting_seat(table):
    return fresh(table).seats[min(table.progress.turns)]


def days_left(user):
    return vacation.days_left(user, timezone.now())


def test_a_vacation_holds_the_clock_and_opponents_see_its_end(time):
    table = start_match(turn_seconds=DAY)
    before = waiting_seat(table)
    time.passes(hours=20)
    vacation.start(before.user, 10)
    shown = visibility.view_for(fresh(table), 1 - before.number)["players"][before.number]
    assert shown["away_until"] == "2027-02-12T08:00:00.000Z"
    time.passes(days=10, hours=3, minutes=59)
    visit_due_matches()
    assert waiting_seat(table).misses == 0
    time.passes(minutes=1)
    visit_due_matches()
    assert waiting_seat(table).misses == 1


def test_a_live_clock_runs_on(time):
    table = start_match(turn_seconds=60)
    before = waiting_seat(table)
    vacation.start(before.user, 1)
    assert waiting_seat(table).deadline == before.deadline


def test_switching_on_and_off_adds_no_time_and_costs_a_day_each_time(time):
    table = start_match(turn_seconds=DAY)
    before = waiting_seat(table)
    for _ in range(3):
        time.passes(hours=5)
        vacation.start(before.user, 9)
        vacation.end(before.user)
    assert waiting_seat(table).deadline == before.deadline
    assert days_left(before.user) == 27


def test_a_vacation_begun_after_the_deadline_saves_nobody(time):
    table = start_match(turn_seconds=DAY)
    time.passes(days=1, seconds=1)
    vacation.start(waiting_seat(table).user, 5)
    visit_due_matches()
    assert waiting_seat(table).misses == 1


@pytest.mark.parametrize(("hours", "charged"), [(1, 1), (24, 1), (25, 2), (240, 10), (999, 10)])
def test_each_day_begun_is_charged(time, hours, charged):
    ana = person("ana")
    vacation.start(ana, 10)
    time.passes(hours=hours)
    vacation.end(ana)
    assert days_left(ana) == 30 - charged


def test_a_move_ends_it_and_restarts_the_clocks_elsewhere(time):
    tables = [start_match("drunkard", turn_seconds=DAY) for _ in range(3)]
    first = [waiting_seat(table).user for table in tables]
    user = max(first, key=first.count)
    here, elsewhere, *_ = (table for table in tables if waiting_seat(table).user == user)
    vacation.start(user, 20)
    time.passes(days=2, hours=1)
    plain_turn(fresh(here))
    adjust_clocks()
    assert waiting_seat(elsewhere).deadline == timezone.now() + timedelta(days=1)
    assert days_left(user) == 27


@pytest.mark.parametrize(("turn_seconds", "still_away"), [(DAY, False), (30, True)])
def test_only_joining_a_correspondence_table_ends_it(time, turn_seconds, still_away):
    vacation.start(person("ana"), 5)
    open_table(person("ana"), TablePlan(game="president", seats=4, turn_seconds=turn_seconds))
    assert person("ana").is_away(timezone.now()) == still_away


def test_the_allowance_cannot_be_overdrawn(time):
    ana = person("ana")
    vacation.start(ana, 28)
    with pytest.raises(ConflictError, match="already on vacation"):
        vacation.start(ana, 1)
    time.passes(days=40)
    with pytest.raises(ConflictError, match="days left: 2"):
        vacation.start(ana, 3)
    for days in (0, -1, 31, 10**30):
        with pytest.raises(MalformedError):
            vacation.start(ana, days)
    assert days_left(ana) == 2


def test_days_across_the_new_year_are_charged_to_the_year_in_which_each_begins(time):
    ana = person("ana")
    vacation.start(ana, 27)
    time.machine.move_to(datetime(2027, 12, 28, 12, tzinfo=UTC))
    assert vacation.longest(ana, timezone.now()) == 3
    time.passes(days=1)
    vacation.start(ana, 10)
    assert days_left(ana) == 0
    time.passes(days=20)
    assert days_left(ana) == 23


@pytest.mark.django_db(transaction=True)
def test_two_requests_at_once_start_one_vacation(time):
    at_once(*(partial(vacation.start, person("ana"), 30) for _ in range(2)))
    assert Vacation.objects.count() == 1


@pytest.mark.django_db(transaction=True)
def test_a_vacation_that_begins_as_a_table_starts_holds_its_first_clock(time):
    table = start_match("drunkard", people=1, seats=2, turn_seconds=DAY)
    Match.objects.update(secret="04" * 32)  # the host flips first
    join = partial(seating.join, user=person("boris"))
    at_once(partial(perform, table.match.pk, join), partial(vacation.start, person("ana"), 5))
    seat = fresh(table).seats[0]
    assert (seat.name, seat.deadline) == ("ana", timezone.now() + timedelta(days=6))


def switch_off(table, user):
    vacation.end(user)


def come_back_by_moving(table, user):
    plain_turn(fresh(table))


def come_back_by_sitting_down(table, user):
    open_table(user, TablePlan(game="president", seats=4, turn_seconds=DAY))


@pytest.mark.parametrize("act", [switch_off, come_back_by_moving, come_back_by_sitting_down])
def test_the_ladders_are_locked_before_the_account(time, act):
    """The same commit may go on to rate a match, while a rated join takes them in this order."""
    table = start_match(turn_seconds=DAY)
    vacation.start(user := waiting_seat(table).user, 5)
    with CaptureQueriesContext(connection) as queries:
        act(table, user)
    taken = re.compile(r"""'ladders'|UPDATE "accounts_user"|FOR NO KEY UPDATE""")
    first, *later = (found[0] for each in queries if (found := taken.search(each["sql"])))
    assert first == "'ladders'"
    assert 'UPDATE "accounts_user"' in later


def test_the_api_starts_and_ends_one(time, client):
    client.force_login(person("ana"))
    started = client.post("/api/v1/me/vacation", {"days": 7}, content_type="application/json")
    assert started.json() == {"away_until": "2027-02-08T12:00:00.000Z", "days_left": 23}
    assert client.get("/api/v1/me/vacation").json() == started.json()
    assert client.delete("/api/v1/me/vacation").json() == {"away_until": None, "days_left": 29}


def test_going_away_brings_no_news_of_turns_that_were_known(time):
    table = start_match(turn_seconds=86400)
    mover = table.seats[min(table.progress.turns)].user
    mover.notices.update(read=True)
    vacation.start(mover, 2)
    assert not mover.notices.unread().exists()


def test_the_worker_holds_the_clocks_that_a_crash_left_running(time, monkeypatch):
    table = start_match(turn_seconds=DAY)
    before = waiting_seat(table)
    with monkeypatch.context() as patched:
        patched.setattr(vacation, "_adjust", lambda seats, command: None)
        vacation.start(before.user, 10)
    assert waiting_seat(table).deadline == before.deadline
    vacation.hold_clocks()
    assert waiting_seat(table).deadline == before.deadline + timedelta(days=10)
    revision = fresh(table).match.revision
    vacation.hold_clocks()
    assert fresh(table).match.revision == revision
