import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from accounts.models import ApiToken, User
from games.matches import log, visibility
from games.matches.models import Match, Seat
from games.replays.models import Upload
from tests.play import fresh, person, plain_turn, start_match

pytestmark = pytest.mark.django_db(transaction=True)


def run(*arguments):
    call_command(*arguments, stdout=StringIO())


def all_of(table):
    table = fresh(table)
    views = [visibility.view_for(table, number) for number in range(len(table.seats))]
    return views, log.events_of(table.match), list(ApiToken.objects.values())


def test_a_restore_brings_back_the_site_as_it_was_and_play_goes_on(tmp_path):
    table, file = plain_turn(start_match(people=3, turn_seconds=60)), tmp_path / "backup"
    ApiToken.objects.issue(person("Дарья"), "phone")
    before = all_of(table)
    run("backup", file)
    assert file.stat().st_mode & 0o777 == 0o600
    plain_turn(table)
    start_match(people=4)

    with pytest.raises(CommandError, match="Add --replace"):
        run("restore", file)
    run("restore", file, "--replace")

    assert all_of(table) == before
    assert Match.objects.count() == 1
    assert plain_turn(fresh(table)).match.seq > table.match.seq
    assert person("newcomer").pk > person("Дарья").pk
    run("verify")


def test_every_kind_of_value_comes_back_exactly(tmp_path):
    start_match(people=2, turn_seconds=60)
    Seat.objects.filter(number=0).update(reserve=timedelta(days=40, microseconds=7))
    odd = "tab\t line\n \\N \\ 'Даша' 🃏"
    Upload.objects.create(players={"text": odd, "number": 0.1}, packed=bytes(range(256)))
    User.objects.update(email=odd, last_login=datetime(2027, 3, 28, 1, 30, 0, 1, UTC))

    def stored():
        return [list(each.objects.order_by("pk").values()) for each in (Seat, Upload, User)]

    before = stored()
    run("backup", tmp_path / "backup")
    Upload.objects.all().delete()
    run("restore", tmp_path / "backup", "--replace")
    assert stored() == before


def test_a_file_that_cannot_be_restored_changes_nothing(tmp_path):
    person("ana")
    run("backup", newer := tmp_path / "newer")
    (cut_short := tmp_path / "cut").write_bytes(newer.read_bytes()[:20_000])
    (text := tmp_path / "text").write_text("not a backup" * 100)
    with closing(sqlite3.connect(newer)) as file, file:
        file.execute("INSERT INTO django_migrations VALUES (999, 'games', '9999_future', 0)")
    person("boris")
    for bad, why in [(text, "not a backup"), (cut_short, "malformed"), (newer, "newer release")]:
        with pytest.raises(CommandError, match=f"Nothing was changed.*{why}"):
            run("restore", bad, "--replace")
    assert User.objects.count() == 2


def test_a_backup_never_overwrites_a_file(tmp_path):
    (file := tmp_path / "precious").write_text("keep")
    with pytest.raises(CommandError, match="exists already"):
        run("backup", file)
    assert file.read_text() == "keep"
