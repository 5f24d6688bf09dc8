import sqlite3
from contextlib import closing, nullcontext
from functools import partial
from pathlib import Path

import pytest
from django.db import connection, transaction

from accounts.models import User
from config.sqlite3 import base
from games.clubs import members, running
from games.clubs.models import Club
from games.hosting import long_writes
from tests.play import at_once, person
from tests.server import wait_until

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL has its own queue"),
]


@pytest.mark.parametrize("waits_in", [transaction.atomic, nullcontext])
def test_a_waiting_writer_goes_before_the_busy_ones_next_transaction(waits_in):
    def busy():
        with transaction.atomic():
            person("first")
            wait_until(base._next_in_line.locked)
        with transaction.atomic():
            person("third")

    def waiting():
        wait_until(lambda: base._writing.locked() and not base._next_in_line.locked())
        with waits_in():
            person("second")

    at_once(busy, waiting)
    assert [user.username for user in User.objects.order_by("pk")] == ["first", "second", "third"]


@pytest.mark.parametrize(
    "ending", [lambda: transaction.set_rollback(True), lambda: connection.close()]
)
def test_a_transaction_that_ends_badly_gives_up_its_turn(ending):
    with transaction.atomic():
        assert base._writing.locked()
        ending()
    assert not base._writing.locked()


def test_checkpoints_keep_the_wal_short_and_run_only_while_no_other_connection_can_write():
    file, could_write = connection.settings_dict["NAME"], []

    def watch(statement):
        if "wal_checkpoint" in statement:
            with closing(sqlite3.connect(file, timeout=0)) as other:
                try:
                    could_write.append(other.execute("BEGIN IMMEDIATE"))
                except sqlite3.OperationalError:
                    could_write.append(False)

    ana = person("ana")
    assert connection.connection.execute("PRAGMA wal_autocheckpoint").fetchone() == (0,)
    connection.connection.set_trace_callback(watch)
    for letter in "abcdefghijklmnop":
        ana.password = letter * (base.LONGEST_WAL // 4)
        ana.save()
        assert Path(f"{file}-wal").stat().st_size < 2 * base.LONGEST_WAL
    connection.close()
    assert len(could_write) >= 3
    assert not any(could_write)


def test_a_long_write_is_logged_and_shown_on_health(monkeypatch, caplog, admin_client):
    assert "≤ 0.25" in admin_client.get("/admin/health/").text
    monkeypatch.setattr(long_writes, "TOO_LONG", 0)
    at_once(partial(running.create, person("ana"), name="Casino", description="", entry="open"))
    at_once(partial(members.join, Club.objects.get(), person("boris")))
    assert "games/clubs/access.py (changing) from games/clubs/members.py (join)" in caplog.text
    assert f": {long_writes.longest().origin}<" in admin_client.get("/admin/health/").text
