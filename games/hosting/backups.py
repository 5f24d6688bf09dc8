"""A backup is one SQLite file, whichever database the site runs on, and restores into either."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, OperationalError, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper as Database
from django.db.backends.sqlite3.base import DatabaseWrapper as SQLite
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.models import F, Max

from games.hosting import rows
from games.matches.models import Match

ALIAS = "backup"
LAST_MADE = "last-backup"  # an empty file in the data folder
LAST_FAILURE = "last-backup-failure"
DRAFT = ".draft-"  # begins the name of a folder that holds an unfinished file
RESTORE_TRIES = 5
DEADLOCK = "40P01"  # PostgreSQL's code


class BackupError(Exception):
    pass


def back_up(path: Path) -> None:
    if not has_site():
        raise BackupError("There is no site here. Check TAPETE_DATA_DIR and DATABASE_URL.")
    write(path)
    note_success()


def has_site() -> bool:
    return Match._meta.db_table in connections[DEFAULT_DB_ALIAS].introspection.table_names()


def write(path: Path) -> None:
    """Copies the site as it is at one moment. It stops nobody, and the file is whole or absent."""
    site = connections[DEFAULT_DB_ALIAS]
    with TemporaryDirectory(prefix=DRAFT, dir=path.parent) as folder:
        draft = Path(folder, "draft")
        if site.vendor == "sqlite":
            with site.cursor() as cursor:
                cursor.execute("VACUUM INTO %s", [str(draft)])
        else:
            _copy_postgres(site, draft)
        draft.chmod(0o600)  # it holds the secret key, and the cards of matches in play
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        draft.replace(path)


def note_success() -> None:
    with suppress(OSError):  # the backup is made, even if the site's own disk is full
        (settings.DATA_DIR / LAST_FAILURE).unlink(missing_ok=True)
        (settings.DATA_DIR / LAST_MADE).touch()


def note_failure(reason: str) -> None:
    with suppress(OSError):  # on a full disk, the age of the last backup still tells
        (settings.DATA_DIR / LAST_FAILURE).write_text(reason, "utf-8")


def last_made() -> datetime | None:
    mark = settings.DATA_DIR / LAST_MADE
    return datetime.fromtimestamp(mark.stat().st_mtime, UTC) if mark.exists() else None


def last_failure() -> str | None:
    """Says why the latest daily backup failed, until a backup is made."""
    mark = settings.DATA_DIR / LAST_FAILURE
    return (mark.exists() and mark.read_text("utf-8")) or None


def is_of_a_later_release(loader: MigrationLoader) -> bool:
    """Says whether the loader's database has had a migration that this release lacks."""
    replaced = {key for each in loader.disk_migrations.values() for key in each.replaces}
    return bool(loader.applied_migrations.keys() - loader.disk_migrations.keys() - replaced)


@contextmanager
def checked(path: Path) -> Iterator[Path]:
    """Gives a copy of a backup that has proved sound, and is migrated to this release."""
    with TemporaryDirectory(prefix=DRAFT, dir=settings.DATA_DIR) as folder:
        draft = Path(folder, "draft")
        _copy_checked(path, draft)
        _migrate(draft)
        yield draft


def restore(checked_copy: Path) -> None:
    """Replaces everything in one transaction. Servers may stay up: their sockets are told."""
    with _opened(checked_copy) as backup:
        for tries_left in reversed(range(RESTORE_TRIES)):
            try:
                _replace_site(backup)
                return
            except OperationalError as error:
                # A running server takes its locks in another order.
                if not (tries_left and getattr(error.__cause__, "sqlstate", "") == DEADLOCK):
                    raise


@transaction.atomic
def _replace_site(backup: Database) -> None:
    site = connections[DEFAULT_DB_ALIAS]
    highest = Match.objects.aggregate(highest=Max("revision", default=0))["highest"]
    rows.load(backup, site)
    # Far beyond any revision that a running process has seen, so that each reads afresh.
    Match.objects.update(revision=F("revision") + highest + 1000)


def _copy_postgres(site: Database, path: Path) -> None:
    executor = MigrationExecutor(site)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        raise BackupError("This database is of an older release: back up before you upgrade.")
    if is_of_a_later_release(executor.loader):
        raise BackupError("This database is of a newer release: back it up with that release.")
    _migrate(path)
    with _opened(path) as backup, transaction.atomic(ALIAS), transaction.atomic():
        with site.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        rows.save(site, backup)


def _copy_checked(path: Path, copy: Path) -> None:
    try:
        with (
            closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as source,
            closing(sqlite3.connect(copy)) as target,
        ):
            source.backup(target)
            target.execute(f"SELECT 1 FROM {Match._meta.db_table} LIMIT 1")
            [verdict] = target.execute("PRAGMA integrity_check(1)").fetchone()
    except sqlite3.Error as error:
        raise BackupError(f"{path} is not a backup of a Tapete site: {error}") from error
    if verdict != "ok":
        raise BackupError(f"{path} is damaged: {verdict}")


def _migrate(path: Path) -> None:
    with _opened(path) as database:
        executor = MigrationExecutor(database)
        if is_of_a_later_release(executor.loader):
            raise BackupError("That backup is of a newer release. Upgrade Tapete first.")
        executor.migrate(executor.loader.graph.leaf_nodes())


@contextmanager
def _opened(path: Path) -> Iterator[Database]:
    """Opens a SQLite file as a second database."""
    described = {"ENGINE": "django.db.backends.sqlite3", "NAME": path}
    filled_in = connections.configure_settings({DEFAULT_DB_ALIAS: described})[DEFAULT_DB_ALIAS]
    database = connections[ALIAS] = SQLite(filled_in, ALIAS)
    try:
        yield database
    finally:
        database.close()
        del connections[ALIAS]
