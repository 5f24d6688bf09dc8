"""What a site keeps with no settings, and what a host's mistake cannot destroy."""

import gzip
import os
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from io import StringIO
from pathlib import Path
from types import SimpleNamespace

import httpx
import pytest
from django.contrib.auth import get_user
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from accounts import guests, keys
from accounts.models import User
from games.hosting import backups, own_backups, startup
from games.notifications import letters
from tests.play import person
from tests.server import MANAGE, PATIENCE, Server, wait_until
from tests.visitor import Visitor

RELEASE_2 = Path(__file__).parents[1] / "release/2.0/backup.gz"
on_sqlite = pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL makes none")


@pytest.fixture
def folder(transactional_db, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    return tmp_path / "backups"


@pytest.fixture
def disk(monkeypatch):
    usage = SimpleNamespace(free=2**40)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: usage)
    return usage


def run(*arguments):
    call_command(*arguments, stdout=StringIO())


def names_in(folder):
    return sorted(each.name for each in folder.iterdir())


def read(file, query):
    with closing(sqlite3.connect(file)) as database:
        return [value for (value,) in database.execute(query)]


@on_sqlite
def test_one_backup_a_day_is_kept_for_two_weeks_and_nothing_else_is_touched(folder, time):
    own_backups.daily()
    assert backups.last_made() is None
    person("ana")
    (draft := folder / ".draft-killed").mkdir(parents=True)
    os.utime(draft, (0, 0))
    (folder / "mine.tapete").touch()
    for _ in range(32):
        own_backups.daily()
        time.passes(hours=12)
    days = [f"daily-2027-02-{day:02}.tapete" for day in range(4, 18)]
    assert names_in(folder) == [*days, "mine.tapete"]
    assert read(folder / days[-1], "SELECT username FROM accounts_user") == ["ana"]
    assert backups.last_made()


@on_sqlite
def test_on_a_full_disk_old_backups_give_way_and_then_the_failure_is_told(folder, time, disk):
    person("ana")
    for _ in range(3):
        own_backups.daily()
        time.passes(days=1)
    disk.free = 0
    own_backups.daily()
    assert "more room" in backups.last_failure()
    assert len(names_in(folder)) == 3
    disk.free = own_backups.LEFT_FREE + own_backups._database_size() - 1
    own_backups.daily()
    assert names_in(folder) == [f"daily-2027-02-0{day}.tapete" for day in (2, 3, 4)]
    assert backups.last_failure() is None


def test_a_restore_keeps_what_it_replaces_or_else_replaces_nothing(folder, tmp_path, time, disk):
    person("ana")
    run("backup", old := tmp_path / "old")
    person("boris")
    disk.free = 0
    with pytest.raises(CommandError, match=r"Nothing was changed\. No copy could be kept"):
        run("restore", old, "--replace")
    disk.free = 2**40
    run("restore", old, "--replace")
    assert not User.objects.named("boris").exists()
    time.passes(minutes=1)
    run("restore", *folder.iterdir(), "--replace")
    assert User.objects.named("boris").exists()


@pytest.mark.parametrize("start", [startup.migrate, lambda: run("demo", "--matches=1", "--days=0")])
def test_a_database_of_a_later_release_is_refused_with_a_hint(db, start):
    MigrationRecorder(connection).record_applied("games", "9999_future")
    with pytest.raises(CommandError, match="Install the newer release again"):
        start()


@on_sqlite
@pytest.mark.slow
def test_a_restore_over_a_damaged_database_says_what_to_do(tmp_path):
    backup, whole = tmp_path / "backup", gzip.decompress(RELEASE_2.read_bytes())
    backup.write_bytes(whole)
    (tmp_path / "tapete.sqlite3").write_bytes(whole[: len(whole) // 2])
    command = [sys.executable, MANAGE, "restore", backup, "--replace"]
    said = subprocess.run(command, env=Server(tmp_path).env, capture_output=True, timeout=PATIENCE)
    assert b"move tapete.sqlite3* out of" in said.stderr
    assert b"Traceback" not in said.stderr


def test_a_new_key_signs_members_out_and_locks_no_guest_out(db, settings):
    keys.adopt()
    lola, pepa = (guests.create(name, "") for name in ("Lola", "Pepa"))
    links, sessions = [*map(guests.key_of, (lola, pepa))], [*map(Visitor, ("Lola", "Pepa", "ana"))]
    way_out = letters.unsubscribe_path(person("ana"))
    pepa.set_unusable_password()  # she replaces her link
    pepa.save()
    for key in ("second", "third"):
        settings.SECRET_KEY = key
        keys.adopt()
    assert [guests.holder_of(link) for link in links] == [lola, None]
    assert [get_user(each).is_authenticated for each in sessions] == [True, False, False]
    assert Visitor().get(way_out).status_code == 200


def post(http, path, **form):
    http.get("/guest/return/")
    return http.post(path, data={"csrfmiddlewaretoken": http.cookies["csrftoken"], **form})


@pytest.mark.slow
def test_a_backup_on_a_bare_machine_lets_a_guest_back_in_by_link_and_by_cookie(tmp_path):
    for name in ("old", "new"):
        (tmp_path / name).mkdir()
    with Server(tmp_path / "old") as old, httpx.Client(base_url=old.url, timeout=PATIENCE) as phone:
        post(phone, "/guest/", name="Lola")
        key = re.search(r"return/#([\w-]+)", phone.get("/settings/guest/").text)[1]
        old.manage("backup", tmp_path / "backup")
    with Server(tmp_path / "new") as new:
        new.manage("restore", tmp_path / "backup")
        for cookies in (phone.cookies, None):
            with httpx.Client(base_url=new.url, cookies=cookies, timeout=PATIENCE) as device:
                if cookies is None:
                    post(device, "/guest/return/", key=key)
                assert device.get("/api/v1/me").json()["name"] == "Lola"


@on_sqlite
@pytest.mark.slow
def test_a_start_keeps_the_database_of_the_release_before_and_then_a_daily_backup(tmp_path):
    database, applied = tmp_path / "tapete.sqlite3", "SELECT name FROM django_migrations"
    database.write_bytes(gzip.decompress(RELEASE_2.read_bytes()))
    before, server = read(database, applied), Server(tmp_path)

    (tmp_path / "backups").touch()  # in the way of the folder
    command = [sys.executable, MANAGE, "serve", "--port", str(server.port)]
    refused = subprocess.run(command, env=server.env, capture_output=True, timeout=PATIENCE)
    assert b"no backup could be made first" in refused.stderr
    assert read(database, applied) == before

    (tmp_path / "backups").unlink()
    with server:
        wait_until(lambda: [*tmp_path.glob("backups/daily-*")], "the daily backup")
    [snapshot] = tmp_path.glob("backups/before-upgrade-*")
    assert read(snapshot, applied) == before != read(database, applied)
    assert str(snapshot) in server.log.read_text()
