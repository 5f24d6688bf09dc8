import os
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

import pytest
from django.core.cache import caches
from django.utils import timezone, translation
from hypothesis import HealthCheck, settings

from accounts.models import Letter
from games.matches import models as match
from games.matches import uptime
from games.matches.models import Pulse
from games.notifications import mail
from tests import deals
from tests.server import Server

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# `make test` has the rules, the move path, the API and a journey for each game. It leaves to
# `make test-all` the pages, and what starts many processes or plays many whole matches.
SLOW = (
    "tests/accounts/",
    "tests/admin/",
    "tests/bots/",
    "tests/browser/",
    "tests/clubs/",
    "tests/config/test_environment.py",
    "tests/daily/",
    "tests/hosting/",
    "tests/lobby/test_demo.py",
    "tests/matches/test_restart.py",
    "tests/notifications/test_match_by_mail.py",
    "tests/release/test_first_site.py",
    "tests/test_every_route.py",
    "tests/test_example_bot.py",
    "tests/tournaments/",
    "tests/web/",
)


def pytest_itemcollected(item):
    if item.nodeid.startswith(SLOW) and not item.get_closest_marker("journey"):
        item.add_marker("slow")


@pytest.fixture(autouse=True)
def _leave_nothing_behind():
    yield
    for cache in caches.all():
        cache.clear()
    translation.deactivate()


@pytest.fixture(autouse=True)
def _same_deals_every_run(request, monkeypatch):
    monkeypatch.setattr(match, "secrets", deals.secrets_for(request.node.nodeid))
    if "server" in request.fixturenames:
        folder = request.getfixturevalue("server").log.parent
        (folder / deals.CURRENT_TEST).write_text(request.node.nodeid)


class Time:
    """The clock of the test's own process, which stands still unless it is told to pass."""

    def __init__(self, machine):
        self.machine = machine
        machine.move_to(datetime(2027, 2, 1, 12, tzinfo=UTC), tick=False)
        uptime.beat(timezone.now())

    def passes(self, **length):
        """With the site up throughout."""
        self.passes_with_the_site_down(**length)
        Pulse.objects.update(at=timezone.now())

    def passes_with_the_site_down(self, **length):
        self.machine.shift(timedelta(**length))


@pytest.fixture
def time(db, time_machine):
    return Time(time_machine)


class Outbox(Sequence):
    """The letters that have been sent, once the worker has sent those about accounts."""

    def __init__(self, sent):
        self.sent = sent

    def __getitem__(self, place):
        while Letter.objects.filter(due_at__lte=timezone.now()).exists():
            mail.deliver_next()
        return self.sent[place]

    def __len__(self):
        return len(self[:])

    def __eq__(self, letters):
        return self[:] == letters


@pytest.fixture
def mailoutbox(mailoutbox):
    return Outbox(mailoutbox)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """Shared by many tests, so use names of your own, and start another server to kill one."""
    folder = tmp_path_factory.mktemp("site")
    (folder / deals.CURRENT_TEST).touch()
    with Server(folder, DJANGO_SETTINGS_MODULE="tests.server_settings") as running:
        yield running


def missing(what):
    """Skips a test that lacks a program, except in CI, which must have them all."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is not installed")
