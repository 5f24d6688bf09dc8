"""The sockets' way to the database, for all but moves."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

from django.db import InterfaceError, OperationalError, connection

P = ParamSpec("P")
T = TypeVar("T")


class Reader:
    """One thread, which keeps its connection: on SQLite a new one costs more than a query."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "reader")

    async def ask(self, query: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        return await asyncio.wrap_future(self._thread.submit(_run, partial(query, *args, **kwargs)))

    def close(self) -> None:
        self._thread.submit(lambda: connection.close())
        self._thread.shutdown(wait=False)


def _run(query: Callable[[], T]) -> T:
    was_connected = connection.connection is not None
    try:
        return query()
    except (OperationalError, InterfaceError):
        connection.close()
        if not was_connected:
            raise
    return _run(query)  # the database may merely have been restarted since the last query
