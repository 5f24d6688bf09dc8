"""The threads, queues and tasks of a running server, which `serve` starts and stops.

Requests and sockets find them in `scope["state"]`, where ASGI keeps such things.
"""

import asyncio
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from typing import TypedDict

from games.hosting.lanes import Lanes
from games.hosting.pulse import ServerPulse
from games.matches.table_reader import TableReader
from games.matches.writer import Writer
from games.site.broadcast import Hub
from games.site.changes import Changes
from games.site.sockets.heartbeat import Heartbeat
from games.site.sockets.reader import Reader
from games.site.worker import Job, Worker


class Services(TypedDict):
    hub: Hub
    reader: Reader
    writer: Writer
    lanes: Lanes
    pulse: ServerPulse
    heartbeat: Heartbeat
    tables: TableReader
    open_sockets: Counter[int | str]  # by account, or else by address


@contextmanager
def running(loop: asyncio.AbstractEventLoop, jobs: Sequence[Job]) -> Iterator[Services]:
    """Starts the threads. The server runs the pulse and the heartbeat, once it listens."""
    with ExitStack() as started:
        hub = started.enter_context(Hub(loop))
        changes = started.enter_context(Changes(hub))
        reader = started.enter_context(closing(Reader()))
        writer = started.enter_context(closing(Writer(loop)))
        started.enter_context(Worker(jobs, changes, is_busy=writer.is_behind))
        yield Services(
            hub=hub,
            reader=reader,
            writer=writer,
            lanes=started.enter_context(closing(Lanes())),
            pulse=ServerPulse(reader, writer, changes),
            heartbeat=Heartbeat(reader, hub),
            tables=TableReader(),
            open_sockets=Counter(),
        )
