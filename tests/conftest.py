import os
import shutil
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

import pytest
from django.core.cache import caches
from django.db import connection
from django.utils import timezone, translation
from hypothesis import HealthCheck, settings

from accounts.models import Letter
from games.matches import models as match
from games.matches import uptime
from games.matches.models import Pulse
from games.notifications import mail
from tests import deals
from tests.server import Server, migrated_database

pytest_plugins = ["tests.browser.fixtures"]

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Marks each test according to its fixtures: see docs/programmers/testing.md."""
    last_case = {item.function: item for item in items}
    for item in items:
        has = {*item.fixturenames, *(mark.name for mark in item.iter_markers())}
        if "browser" in has and "journey" not in has:
            item.add_marker("slow")
        uses_database = has & {"db", "django_db", "transactional_db", "server"}
        is_repeated = "sweep" in has and item is not last_case[item.function]
        if uses_database and "browser" not in has and not is_repeated:
            item.add_marker("postgres")


@pytest.fixture(scope="session")
def django_db_keepdb(django_db_modify_db_settings):
    """On SQLite, the tests start from a copy of a database that is already migrated."""
    if connection.vendor == "sqlite":
        shutil.copy(migrated_database(), connection.settings_dict["TEST"]["NAME"])
    return connection.vendor == "sqlite"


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
