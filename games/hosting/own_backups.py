"""The backups that the site makes unasked: each day, before an upgrade and before a restore."""

import logging
import shutil
import time
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError, connection
from django.utils import timezone

from accounts.models import User
from games.hosting import backups
from games.hosting.backups import BackupError
from games.site.worker import Job

KEPT = {"daily": 14, "before-upgrade": 3, "before-restore": 3}
LEFT_FREE = 256 * 2**20  # bytes, so that no backup is what fills the disk
ABANDONED_AFTER = 86400  # seconds

logger = logging.getLogger(__name__)


def daily() -> None:
    """Makes today's backup if it is missing. An empty site makes none, so it displaces none."""
    today = timezone.now().date().isoformat()
    if connection.vendor != "sqlite" or _path("daily", today).exists() or not User.objects.exists():
        return
    try:
        _keep("daily", today)
    except BackupError as error:
        logger.error("The daily backup failed. %s", error)
        backups.note_failure(str(error))
    else:
        backups.note_success()


JOB = Job("backups", [daily], every=600)


def before_upgrade(migrations_applied: int) -> Path:
    """Names the backup for its state, so that a start which fails again displaces no other."""
    return _keep("before-upgrade", str(migrations_applied))


def before_restore() -> Path:
    return _keep("before-restore", f"{timezone.now():%Y-%m-%d-%H%M%S}")


def folder() -> Path:
    return Path(settings.DATA_DIR, "backups")


def _keep(kind: str, label: str) -> Path:
    path = _path(kind, label)
    try:
        folder().mkdir(mode=0o700, exist_ok=True)
        _clear_abandoned_drafts()
        _make_room()
        backups.write(path)
        for old in _newest_first(kind)[KEPT[kind] :]:
            old.unlink(missing_ok=True)
    except (DatabaseError, OSError) as error:
        raise BackupError(f"{path} could not be written: {error}") from error
    return path


def _make_room() -> None:
    """Gives up the oldest daily backups if that makes enough room, but never the newest."""
    short = _database_size() + LEFT_FREE - shutil.disk_usage(folder()).free
    older, given_up = _newest_first("daily")[1:], []
    while short > 0 and older:
        given_up.append(older.pop())
        short -= given_up[-1].stat().st_size
    if short > 0:
        raise BackupError(f"The disk of {folder()} needs {short // 2**20 + 1:,} MB more room.")
    for each in given_up:
        each.unlink(missing_ok=True)


def _database_size() -> int:
    in_bytes = {
        "sqlite": "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size",
        "postgresql": "SELECT pg_database_size(current_database())",
    }
    with connection.cursor() as cursor:
        cursor.execute(in_bytes[connection.vendor])
        return int(cursor.fetchone()[0])


def _clear_abandoned_drafts() -> None:
    """Deletes the drafts that were left by a process that was killed in the middle of a backup."""
    for draft in folder().glob(f"{backups.DRAFT}*"):
        with suppress(FileNotFoundError):  # another process has just finished it
            if draft.stat().st_mtime < time.time() - ABANDONED_AFTER:
                shutil.rmtree(draft)


def _newest_first(kind: str) -> list[Path]:
    kept = folder().glob(_path(kind, "*").name)
    return sorted(kept, key=lambda each: (each.stat().st_mtime, each.name), reverse=True)


def _path(kind: str, label: str) -> Path:
    return folder() / f"{kind}-{label}.tapete"
