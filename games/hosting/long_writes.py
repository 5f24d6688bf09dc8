"""SQLite has one writer at a time, so a long transaction holds up every player's move."""

import logging
import threading
import traceback
from datetime import timedelta
from pathlib import Path
from typing import NamedTuple

from django.core.cache import cache

TOO_LONG = 0.25  # seconds
KEPT_FOR = timedelta(days=1)
CALLS_NAMED = 3
_KEY = "longest-write"
_ROOT = Path(__file__).parents[2]
_OURS = (_ROOT / "games", _ROOT / "accounts")

logger = logging.getLogger(__name__)


class Write(NamedTuple):
    seconds: float
    origin: str


def note(seconds: float) -> None:
    """Logs a write that has just ended, if it was too long. Its caller is still on the stack."""
    # Migrations and commands run in the main thread, and are long by nature.
    if seconds <= TOO_LONG or threading.current_thread() is threading.main_thread():
        return
    write = Write(seconds, _origin())
    logger.warning("A write held the database for %.2f s: %s", *write)
    if write > (longest() or Write(0, "")):
        cache.set(_KEY, write, KEPT_FOR.total_seconds())


def longest() -> Write | None:
    write: Write | None = cache.get(_KEY)
    return write


def _origin() -> str:
    calls = [
        f"{path.relative_to(_ROOT).as_posix()} ({frame.name})"
        for frame in reversed(traceback.extract_stack())
        if (path := Path(frame.filename)) != Path(__file__) and any(map(path.is_relative_to, _OURS))
    ]
    return " from ".join(calls[:CALLS_NAMED])
