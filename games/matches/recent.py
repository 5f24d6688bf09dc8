"""The live tables that the writer has just stored, so that the next move need not read them.

One is used only while the stored revision is its own, so any process may change the match.
"""

import time
from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils import timezone

from games.matches.table import Table
from games.models import plain_sql
from games.models.match import Match, Seat

# Names and who is watching change with no new revision. They are this many seconds old at most,
# which is as often as the heartbeat looks.
KEPT_FOR = 5


class _Kept(NamedTuple):
    table: Table
    until: float


class RecentTables:
    """For one thread. It hands out copies, since callers go on reading what they were given."""

    def __init__(self) -> None:
        self._kept: dict[str, _Kept] = {}  # in the order in which they lapse

    def keep(self, tables: Iterable[Table]) -> None:
        """Only after the commit."""
        for table in tables:
            if table.match.live and table.in_play:
                known = self._kept.get(table.match.pk)
                until = known.until if known else time.monotonic() + KEPT_FOR
                self._kept[table.match.pk] = _Kept(table, until)

    def among(self, matches: QuerySet[Match]) -> dict[str, Table]:
        """Those of the matches that have not changed since. It takes the query's locks."""
        now = time.monotonic()
        while self._kept and self._kept[oldest := next(iter(self._kept))].until < now:
            del self._kept[oldest]
        return {
            pk: _copy(kept.table)
            for pk, revision in matches.values_list("pk", "revision")
            if (kept := self._kept.get(pk)) and kept.table.match.revision == revision
        }


def _copy(table: Table) -> Table:
    seats = [plain_sql.duplicate(seat) for seat in table.seats]
    for seat, original in zip(seats, table.seats, strict=True):
        Seat.user.field.set_cached_value(seat, original.user)
    return Table(plain_sql.duplicate(table.match), seats, table.progress, timezone.now())
