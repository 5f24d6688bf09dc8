"""Sockets that wait for the reader together have their tables read together.

After a restart they come by the thousand, several to a table.
"""

from collections import deque
from contextlib import suppress

from django.utils import timezone

from games.matches import store
from games.matches.table import Table

AT_ONCE = 100

_unread: deque["WantedTable"] = deque()


class WantedTable:
    """Made in the event loop, and read in the reader's thread. It is no older than its making."""

    def __init__(self, match_id: str) -> None:
        self.match_id = match_id
        self._found: Table | None = None
        _unread.append(self)

    def read(self) -> Table:
        if not self._found:
            waiting = [_unread.popleft() for _ in range(min(len(_unread), AT_ONCE))]
            with suppress(Exception):  # a broken match must fail its own sockets only, below
                tables = store.read_all({each.match_id for each in waiting})
                for each in waiting:
                    each._found = tables.get(each.match_id)
        table = self._found or store.read(self.match_id)
        return Table(table.match, table.seats, table.progress, timezone.now())
