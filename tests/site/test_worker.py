"""A job sleeps until the database changes or its moment comes, and no feature need wake it."""

import threading
from datetime import timedelta
from queue import SimpleQueue

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import User
from games.jobs import all_jobs
from games.lobby import queue
from games.lobby.models import Pace
from games.site import changes as changes_module
from games.site.broadcast import Hub
from games.site.changes import Changes
from games.site.worker import Job, Worker
from tests.play import person, plain_turn, play_until, start_match
from tests.server import PATIENCE, wait_until


class Sleepers(Changes):
    """Says how long each job means to sleep."""

    def __init__(self):
        super().__init__(Hub())
        self.sleeps = SimpleQueue()

    def wait(self, count, seconds):
        self.sleeps.put(seconds)
        return super().wait(count, seconds)


def test_a_job_sleeps_until_a_change_and_misses_none_made_during_its_round():
    changes, rounds = Sleepers(), []

    def step():
        rounds.append(True)
        if len(rounds) == 1:
            changes.announce()

    with Worker([Job("test", [step], every=0)], changes):
        changes.sleeps.get(timeout=PATIENCE)
        assert len(rounds) == 2
        changes.announce()
        changes.sleeps.get(timeout=PATIENCE)
        assert len(rounds) == 3


def test_a_job_wakes_at_the_moment_that_it_names():
    moment, late_enough = timezone.now() + timedelta(seconds=0.2), threading.Event()

    def step():
        if timezone.now() >= moment:
            late_enough.set()

    with Worker([Job("test", [step], every=0, due=lambda: moment)], Changes(Hub())):
        assert late_enough.wait(PATIENCE)


def test_a_job_that_gives_way_waits_while_moves_queue_and_is_closed_at_the_end():
    busy, ran, closed = [False, True, True], SimpleQueue(), threading.Event()
    job = Job("test", [lambda: ran.put(len(busy))], every=0, gives_way=True, close=closed.set)
    with Worker([job], Changes(Hub()), is_busy=busy.pop):
        assert ran.get(timeout=PATIENCE) == 0
    assert closed.is_set()


@pytest.mark.django_db(transaction=True)
def test_any_commit_of_another_connection_is_a_change(monkeypatch):
    monkeypatch.setattr(changes_module, "BETWEEN_LOOKS", 0.01)
    with Changes(Hub()) as changes:
        count = wait_until(lambda: changes.count)
        User.objects.bulk_create([User(username="ana")])  # which sends no signal
        assert changes.wait(count, PATIENCE)


def test_a_bots_turn_wakes_the_worker_at_once(time, django_capture_on_commit_callbacks):
    changes = Changes(hub := Hub())
    with hub, django_capture_on_commit_callbacks(execute=True):
        plain_turn(start_match(people=2))
    assert changes.count == 0
    with hub, django_capture_on_commit_callbacks(execute=True):
        play_until(start_match(people=1, bots=["plain"]), bot_is_to_act)
    assert changes.count


def bot_is_to_act(table):
    return table.seats[table.position.turn].bot


def test_at_a_quiet_site_no_round_writes_and_no_job_is_due_soon(time, settings):
    """A round that wrote would wake every job again, and so would never end."""
    settings.HOUSE_ENTRANTS = False
    start_match(turn_seconds=3 * 86400)
    for name in ("ana", "boris"):
        queue.enter(person(name), "president", Pace.CORRESPONDENCE)
    jobs = all_jobs()

    def go_round():
        return [step() for job in jobs for step in job.steps]

    for _ in range(2):  # the day opens, and the first notices go
        time.passes(hours=1)
        while any(go_round()):
            pass
    with CaptureQueriesContext(connection) as queries:
        assert not any(go_round())
    assert {each["sql"].split()[0] for each in queries} <= {"SELECT", "DELETE"}
    soon = timezone.now() + timedelta(hours=1)
    assert [job.name for job in jobs if (job.due() or soon) < soon] == []
