"""One thread for moves, so that all that are waiting share a commit."""

import asyncio
import logging
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from queue import SimpleQueue
from typing import Any

from asgiref.sync import async_to_sync
from django.db import InterfaceError, OperationalError, connection

from games.matches.commands import Command, Outcome, perform_all, table_of
from games.matches.recent import RecentTables
from games.matches.table import Table
from games.rules.phrase import gettext_noop
from games.site.refusals import UnavailableError
from games.site.worker import drop_broken_connections

LARGEST_BATCH = 32  # the pushes of one batch go out while the next is made

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Request:
    match_id: str
    command: Command
    answer: asyncio.Future[Outcome]


@dataclass(frozen=True)
class _Beat:
    store: Callable[[], object]
    answer: asyncio.Future[bool]


class Writer:
    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self.requests = 0  # how many it has been given
        self._loop = loop
        self._recent = RecentTables()
        self._waiting: SimpleQueue[_Request | _Beat | None] = SimpleQueue()
        threading.Thread(target=self._keep_writing, name="writer", daemon=True).start()

    def close(self) -> None:
        self._waiting.put(None)

    def is_behind(self) -> bool:
        """Says whether moves are queueing, so that what can wait should."""
        return self._waiting.qsize() > 1

    async def submit(self, match_id: str, command: Command) -> Outcome:
        """Returns once the command is durable, or refused."""
        request = _Request(match_id, command, self._loop.create_future())
        self.requests += 1
        self._waiting.put(request)
        return await request.answer

    def perform(self, match_id: str, command: Command) -> Table:
        """Submits a command from a request's thread, and raises its refusal."""
        return table_of(async_to_sync(self.submit)(match_id, command))

    async def beat(self, store: Callable[[], object]) -> bool:
        """Stores the pulse behind all the moves that are waiting, and says whether it could."""
        beat = _Beat(store, self._loop.create_future())
        self._waiting.put(beat)
        return await beat.answer

    def _keep_writing(self) -> None:
        taken: list[_Request | _Beat | None] = []
        while None not in taken:
            taken = [self._waiting.get()]
            while len(taken) < LARGEST_BATCH and not self._waiting.empty():
                taken.append(self._waiting.get())
            if batch := [each for each in taken if isinstance(each, _Request)]:
                self._loop.call_soon_threadsafe(_answer, batch, self._outcomes(batch))
            for beat in (each for each in taken if isinstance(each, _Beat)):
                self._loop.call_soon_threadsafe(_answer, [beat], [_stored(beat)])
        connection.close()

    def _outcomes(self, batch: list[_Request], *, reconnected: bool = False) -> list[Outcome]:
        try:
            return perform_all([(each.match_id, each.command) for each in batch], self._recent)
        except (OperationalError, InterfaceError):
            connection.close()
            if not reconnected:  # the database may merely have been restarted since the last batch
                return self._outcomes(batch, reconnected=True)
            logger.exception("The database took no commands")
        except Exception:
            if len(batch) > 1:  # one by one, so that a broken match takes no other down with it
                return [outcome for request in batch for outcome in self._outcomes([request])]
            logger.exception("A command failed")
        return [
            UnavailableError(gettext_noop("that could not be stored: send it again")) for _ in batch
        ]


def _stored(beat: _Beat) -> bool:
    try:
        beat.store()
    except Exception as error:
        logger.error("The database failed the pulse: %s", error)
        drop_broken_connections()
        return False
    return True


def _answer(batch: Sequence[_Request | _Beat], outcomes: Sequence[Any]) -> None:
    for request, outcome in zip(batch, outcomes, strict=True):
        if not request.answer.cancelled():
            request.answer.set_result(outcome)
