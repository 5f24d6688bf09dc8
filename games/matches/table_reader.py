"""Sockets that wait for the reader together have their tables read together.

After a restart they come by the thousand, several to a table.
"""

import asyncio
from collections import deque
from contextlib import suppress
from dataclasses import dataclass

from django.utils import timezone

from games.matches import store
from games.matches.table import Table

AT_ONCE = 100


@dataclass
class Wanted:
    match_id: str
    found: Table | None = None


class TableReader:
    def __init__(self) -> None:
        self.spectators_of_long_logs = asyncio.Semaphore(2)
        self._unread: deque[Wanted] = deque()

    def want(self, match_id: str) -> Wanted:
        """Call this in the event loop. The table that is then read is no older than the call."""
        self._unread.append(wanted := Wanted(match_id))
        return wanted

    def read(self, wanted: Wanted) -> Table:
        """Call this in the reader's thread."""
        if not wanted.found:
            waiting = [self._unread.popleft() for _ in range(min(len(self._unread), AT_ONCE))]
            with suppress(Exception):  # a broken match must fail its own sockets only, below
                tables = store.read_all({each.match_id for each in waiting})
                for each in waiting:
                    each.found = tables.get(each.match_id)
        table = wanted.found or store.read(wanted.match_id)
        return Table(table.match, table.seats, table.progress, timezone.now())
