"""The heartbeat: a few queries for many sockets, to find lost pushes and who is still there."""

import asyncio
import logging
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import cycle

from django.db import OperationalError

from games.site import metrics
from games.site.broadcast import Hub
from games.site.sockets.base import Socket
from games.site.sockets.caller import lapsed
from games.site.sockets.reader import Reader

EVERY = 5  # seconds, for each socket
WITHOUT_REDIS = 1  # seconds between looks at the database while Redis carries no pushes
GROUPS = 25
SOCKETS_PER_QUERY = 500

logger = logging.getLogger(__name__)


class Heartbeat:
    """It decides when; each kind of socket says what, in its `greet`, `beat` and `catch_up`."""

    def __init__(self, reader: Reader, hub: Hub) -> None:
        self._reader, self._hub = reader, hub
        self._groups: list[set[Socket]] = [set() for _ in range(GROUPS)]
        self._newcomers: set[Socket] = set()
        self._any_open, self._any_new = asyncio.Event(), asyncio.Event()

    @contextmanager
    def including(self, socket: Socket) -> Iterator[None]:
        group = self._groups[hash(socket.subject) % GROUPS]
        group.add(socket)
        self._newcomers.add(socket)
        self._any_open.set()
        self._any_new.set()
        try:
            with metrics.SOCKETS.track_inprogress():
                yield
        finally:
            group.discard(socket)
            self._newcomers.discard(socket)
            if not any(self._groups):
                self._any_open.clear()

    async def run(self) -> None:
        await asyncio.gather(self._greet_newcomers(), self._beat_in_turn(), self._replace_redis())

    async def _greet_newcomers(self) -> None:
        """Greets them together, since after a restart they come by the thousand."""
        while await self._any_new.wait():
            self._any_new.clear()
            waiting, self._newcomers = self._newcomers, set()
            await _by_kind(waiting, lambda kind, some: kind.greet(self._reader, some))

    async def _beat_in_turn(self) -> None:
        """Takes a group at a time, so that no move waits behind the heartbeats of a whole site."""
        for group in cycle(self._groups):
            await self._any_open.wait()
            await asyncio.gather(_by_kind(group, self._beat), asyncio.sleep(EVERY / GROUPS))

    async def _beat(self, kind: type[Socket], sockets: Sequence[Socket]) -> None:
        gone = await self._reader.ask(lapsed, [socket.caller for socket in sockets])
        for socket in sockets:
            if socket.caller in gone:
                socket.recheck_soon()
        await kind.beat(self._reader, sockets)

    async def _replace_redis(self) -> None:
        while await self._any_open.wait():
            await asyncio.sleep(WITHOUT_REDIS)
            if self._hub.may_have_lost_since(time.monotonic() - 3 * WITHOUT_REDIS):
                sockets = set().union(*self._groups)
                await _by_kind(sockets, lambda kind, some: kind.catch_up(self._reader, some))


async def _by_kind(
    sockets: Iterable[Socket], act: Callable[[type[Socket], Sequence[Socket]], Awaitable[object]]
) -> None:
    kinds = defaultdict(list)
    for socket in sockets:
        kinds[type(socket)].append(socket)
    for kind, alike in kinds.items():
        try:
            for start in range(0, len(alike), SOCKETS_PER_QUERY):
                await act(kind, alike[start : start + SOCKETS_PER_QUERY])
        except OperationalError as error:
            logger.warning("The heartbeat could not reach the database: %s", error)
        except Exception:
            logger.exception("The heartbeat failed")
