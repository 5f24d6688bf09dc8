"""One thread for moves, so that all that are waiting share a commit.

The server's pulse waits in the same line, and in the `reader`'s, and so shows that players can
reach their tables and that their moves are being taken.
"""

import asyncio
import logging
import secrets
import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from queue import SimpleQueue
from typing import Any

from asgiref.sync import async_to_sync
from django.db import InterfaceError, OperationalError, connection
from django.utils import timezone

from games.matches import reader, uptime
from games.matches.commands import Command, Outcome, perform, perform_all, table_of
from games.matches.recent import RecentTables
from games.matches.table import Table
from games.rules.phrase import gettext_noop
from games.site.refusals import UnavailableError

LARGEST_BATCH = 32  # the pushes of one batch go out while the next is made
BETWEEN_BEATS = 0.4  # seconds

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Request:
    match_id: str
    command: Command
    answer: asyncio.Future[Outcome]


@dataclass(frozen=True)
class _Beat:
    server: int
    at: datetime
    answer: asyncio.Future[bool]


_recent = RecentTables()
_serving = threading.Event()  # set in the process of a server, and not of a command or a worker
_last_beat = 0.0  # by the monotonic clock


async def keep_beating() -> None:
    global _last_beat
    server, _last_beat = 2 + secrets.randbelow(2**31 - 2), time.monotonic()
    _serving.set()
    while True:
        beat = _Beat(server, timezone.now(), asyncio.get_running_loop().create_future())
        await reader.ask(lambda: None)
        _waiting().put(beat)
        if await beat.answer:
            _last_beat = time.monotonic()
        await asyncio.sleep(BETWEEN_BEATS)


def seconds_since_beat() -> float:
    return time.monotonic() - _last_beat if _serving.is_set() else 0


def is_behind() -> bool:
    """Whether moves are queueing in this process, so that what can wait should."""
    return _serving.is_set() and _waiting().qsize() > 1


def perform_in_line(match_id: str, command: Command) -> Table:
    """For a request's thread. Where no server runs there is no line, and it acts at once."""
    if not _serving.is_set():
        return perform(match_id, command)
    return table_of(async_to_sync(submit)(match_id, command))


async def submit(match_id: str, command: Command) -> Outcome:
    """Returns once the command is durable, or refused."""
    request = _Request(match_id, command, asyncio.get_running_loop().create_future())
    _waiting().put(request)
    return await request.answer


@cache
def _waiting() -> SimpleQueue[_Request | _Beat]:
    waiting: SimpleQueue[_Request | _Beat] = SimpleQueue()
    threading.Thread(target=_write_forever, args=[waiting], name="writer", daemon=True).start()
    return waiting


def _write_forever(waiting: SimpleQueue[_Request | _Beat]) -> None:
    while True:
        taken = [waiting.get()]
        while len(taken) < LARGEST_BATCH and not waiting.empty():
            taken.append(waiting.get())
        loop = taken[0].answer.get_loop()
        if batch := [each for each in taken if isinstance(each, _Request)]:
            loop.call_soon_threadsafe(_answer, batch, _outcomes(batch))
        for beat in (each for each in taken if isinstance(each, _Beat)):
            loop.call_soon_threadsafe(_answer, [beat], [_stored(beat)])


def _stored(beat: _Beat) -> bool:
    try:
        uptime.beat(beat.at, beat.server)
    except Exception as error:
        logger.error("The database failed the pulse: %s", error)
        drop_broken_connections()
        return False
    return True


def _outcomes(batch: list[_Request], *, reconnected: bool = False) -> list[Outcome]:
    try:
        return perform_all([(request.match_id, request.command) for request in batch], _recent)
    except (OperationalError, InterfaceError):
        connection.close()
        if not reconnected:  # the database may merely have been restarted since the last batch
            return _outcomes(batch, reconnected=True)
        logger.exception("The database took no commands")
    except Exception:
        if len(batch) > 1:  # one by one, so that a broken match takes no other down with it
            return [outcome for request in batch for outcome in _outcomes([request])]
        logger.exception("A command failed")
    return [
        UnavailableError(gettext_noop("that could not be stored: send it again")) for _ in batch
    ]


def _answer(batch: Sequence[_Request | _Beat], outcomes: Sequence[Any]) -> None:
    for request, outcome in zip(batch, outcomes, strict=True):
        if not request.answer.cancelled():
            request.answer.set_result(outcome)


def drop_broken_connections() -> None:
    connection.close()
    if pool := getattr(connection, "pool", None):
        # After a restart they are all dead, and the pool would pause longer at each that it met.
        pool.check()
