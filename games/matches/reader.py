"""The sockets' way to the database, for all but moves."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

from django.db import InterfaceError, OperationalError, connection

P = ParamSpec("P")
T = TypeVar("T")

# It keeps its connection. Channels' `database_sync_to_async` opens one for each call, which on
# SQLite costs more than the query.
_thread = ThreadPoolExecutor(1, "sockets")


async def ask(query: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    return await asyncio.wrap_future(_thread.submit(_run, partial(query, *args, **kwargs)))


def _run(query: Callable[[], T]) -> T:
    was_connected = connection.connection is not None
    try:
        return query()
    except (OperationalError, InterfaceError):
        connection.close()
        if not was_connected:
            raise
    return _run(query)  # the database may merely have been restarted since the last query
