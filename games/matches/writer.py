"""One thread for the sockets' commands, so that all that are waiting share a commit."""

import asyncio
import logging
import threading
from dataclasses import dataclass
from functools import cache
from queue import SimpleQueue

from django.db import InterfaceError, OperationalError, connection

from games.matches.commands import Command, perform_all
from games.matches.table import Table
from games.refusals import UnavailableError
from games.rules.errors import RefusalError
from games.rules.phrase import gettext_noop

LARGEST_BATCH = 64

logger = logging.getLogger(__name__)

Outcome = Table | RefusalError


@dataclass(frozen=True)
class _Request:
    match_id: str
    command: Command
    answer: asyncio.Future[Outcome]


async def submit(match_id: str, command: Command) -> Outcome:
    """Returns once the command is durable, or refused."""
    request = _Request(match_id, command, asyncio.get_running_loop().create_future())
    _waiting().put(request)
    return await request.answer


@cache
def _waiting() -> SimpleQueue[_Request]:
    waiting: SimpleQueue[_Request] = SimpleQueue()
    threading.Thread(target=_write_forever, args=[waiting], name="writer", daemon=True).start()
    return waiting


def _write_forever(waiting: SimpleQueue[_Request]) -> None:
    while True:
        batch = [waiting.get()]
        while len(batch) < LARGEST_BATCH and not waiting.empty():
            batch.append(waiting.get())
        batch[0].answer.get_loop().call_soon_threadsafe(_answer, batch, _outcomes(batch))


def _outcomes(batch: list[_Request], *, reconnected: bool = False) -> list[Outcome]:
    try:
        return perform_all([(request.match_id, request.command) for request in batch])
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


def _answer(batch: list[_Request], outcomes: list[Outcome]) -> None:
    for request, outcome in zip(batch, outcomes, strict=True):
        if not request.answer.cancelled():
            request.answer.set_result(outcome)
