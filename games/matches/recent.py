"""The live tables that the writer has just stored, so that the next move need not read them.

One is used only while the stored revision is its own, so any process may change the match.
"""

import time
from collections.abc import Iterable
from copy import copy
from datetime import datetime
from typing import NamedTuple

from django.utils import timezone

from games.matches.models import Match
from games.matches.table import Table

# Names and who is watching change with no new revision. They are this many seconds old at most,
# which is as often as the heartbeat looks.
KEPT_FOR = 5


class _Kept(NamedTuple):
    table: Table
    until: float


class RecentTables:
    """It serves one thread, and hands out copies, since callers go on reading what they got."""

    def __init__(self) -> None:
        self._kept: dict[str, _Kept] = {}  # in the order in which they lapse

    def keep(self, tables: Iterable[Table]) -> None:
        """Keeps those that are live. Call it only after the commit."""
        for table in tables:
            if table.match.live and table.in_play:
                known = self._kept.get(table.match.pk)
                until = known.until if known else time.monotonic() + KEPT_FOR
                self._kept[table.match.pk] = _Kept(table, until)

    def unchanged(self, match_ids: list[str]) -> dict[str, Table]:
        """Locks all the matches if any is kept, and gives those that are still as kept."""
        now = time.monotonic()
        while self._kept and self._kept[oldest := next(iter(self._kept))].until < now:
            del self._kept[oldest]
        if self._kept.keys().isdisjoint(match_ids):
            return {}
        moment = timezone.now()
        locked = Match.objects.select_for_update().filter(pk__in=match_ids).order_by("pk")
        return {
            pk: _copy(kept.table, moment)
            for pk, revision in locked.values_list("pk", "revision")
            if (kept := self._kept.get(pk)) and kept.table.match.revision == revision
        }


def _copy(table: Table, now: datetime) -> Table:
    return Table(copy(table.match), [copy(seat) for seat in table.seats], table.progress, now)
