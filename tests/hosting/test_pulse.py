"""The pulse rests while no clock needs it, and still no clock is charged for an outage."""

import asyncio
from contextlib import ExitStack, closing
from datetime import timedelta

import pytest
from django.db import OperationalError
from django.utils import timezone

from games.hosting.pulse import ServerPulse
from games.lobby import queue
from games.lobby.models import Pace
from games.matches import uptime
from games.matches.jobs import visit_due_matches
from games.matches.models import Outage, Pulse
from games.matches.writer import Writer
from games.site.broadcast import Hub
from games.site.changes import Changes
from games.site.sockets.reader import Reader
from tests.play import fresh, person, start_match

pytestmark = pytest.mark.django_db(transaction=True)

HOUR = 3600


class Site:
    """Servers whose pulses tick as the test's clock passes, with their real threads."""

    def __init__(self, time, held):
        self.time, self.servers, self.changes = time, [], Changes(Hub())
        self.loop = held.enter_context(closing(asyncio.new_event_loop()))
        self.reader = held.enter_context(closing(Reader()))
        self.writer = held.enter_context(closing(Writer(self.loop)))
        Pulse.objects.all().delete()

    def start_server(self):
        self.servers.append(ServerPulse(self.reader, self.writer, self.changes))
        self.runs(1)

    def runs(self, seconds):
        """Returns how many beats were stored."""
        beats = 0
        self.changes.announce()
        for _ in range(seconds):
            self.time.passes_with_the_site_down(seconds=1)
            self.changes.answered_at = timezone.now()
            for server in self.servers:
                self.loop.run_until_complete(server.tick())
            if stored := Pulse.objects.filter(at=timezone.now()).count():
                beats += stored
                self.changes.announce()
        return beats


@pytest.fixture
def site(time):
    with ExitStack() as held:
        site = Site(time, held)
        site.start_server()
        yield site


def seconds_down():
    clock = timezone.now() - timedelta(days=1)
    total = timedelta()
    for began, ended in uptime.outages_since(clock):
        total, clock = total + ended - max(began, clock), ended
    return total.total_seconds()


def test_by_correspondence_it_beats_once_a_minute_and_the_deadline_falls_on_time(site, time):
    time.machine.shift(timedelta(seconds=210 - HOUR))
    table = start_match("drunkard", turn_seconds=HOUR)
    time.machine.shift(timedelta(seconds=HOUR - 210))
    assert site.runs(180) == 3
    site.runs(29)
    assert not visit_due_matches()
    site.runs(1)
    assert visit_due_matches()
    assert fresh(table).match.seq > table.match.seq
    assert seconds_down() == 0


@pytest.mark.parametrize(
    "begin",
    [
        lambda: start_match("drunkard", turn_seconds=600),
        lambda: queue.enter(person("ana"), "drunkard", Pace.LIVE),
    ],
    ids=["table", "queue"],
)
def test_a_live_clock_makes_it_beat_finely_at_once(site, begin):
    assert site.runs(20) == 0
    begin()
    assert site.runs(5) == 5
    assert seconds_down() == 0


def test_a_stall_between_two_slow_beats_is_given_back_exactly(site, time):
    site.runs(10)
    time.passes_with_the_site_down(seconds=19)
    site.runs(10)
    assert seconds_down() == 20


def test_a_refused_move_dates_the_outage_from_the_last_stored_beat(site, monkeypatch):
    def full_disk(*arguments, **options):
        raise OperationalError

    site.runs(10)
    with monkeypatch.context() as patch:
        patch.setattr(uptime, "beat", full_disk)
        site.loop.run_until_complete(site.writer.submit("any", lambda table: None))
        site.runs(5)
    site.runs(1)
    assert seconds_down() == 16


@pytest.mark.parametrize(("down", "clean"), [(2, False), (600, False), (2, True)])
def test_a_restart_at_rest_gives_back_all_since_the_last_beat(site, time, down, clean):
    site.runs(20)
    old = site.servers.pop()
    if clean:
        site.loop.run_until_complete(old.stop())
    time.passes_with_the_site_down(seconds=down)
    site.start_server()
    site.runs(12)
    assert Pulse.objects.count() == 1
    assert seconds_down() == (0 if clean else 20) + down + 12  # with the time to reconnect
    assert site.runs(30) == 0


def test_two_servers_rest_together_and_one_that_died_holds_a_live_clock_only_briefly(site):
    site.start_server()
    site.runs(2)
    assert site.runs(120) == 4
    assert not Outage.objects.exists()
    site.servers.pop()
    table = start_match("drunkard", turn_seconds=5)
    site.runs(16)
    assert not visit_due_matches()
    site.runs(1)
    assert visit_due_matches()
    assert fresh(table).match.seq > table.match.seq
