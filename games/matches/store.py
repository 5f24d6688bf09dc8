"""Tables from the database and back. This is the only module that writes the log."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from typing import Any

from django.db.models import Model
from django.utils import timezone

from games.matches import log
from games.matches.models import LoggedEvent, Match, Seat
from games.matches.recent import RecentTables
from games.matches.table import Table
from games.rules import cache
from games.rules.game import Position
from games.rules.phrase import gettext_noop
from games.rules.progress import Progress
from games.site import plain_sql
from games.site.refusals import NotFoundError


def no_such_match() -> NotFoundError:
    return NotFoundError(gettext_noop("there is no such match"))


def read(match_id: str) -> Table:
    """Reads a table to look at. To change one, use `commands.perform`."""
    if table := read_all([match_id]).get(match_id):
        return table
    raise no_such_match()


def read_all(match_ids: Iterable[str]) -> dict[str, Table]:
    tables = tables_of(Match.objects.filter(pk__in=well_formed(match_ids)), log.replayed_lately)
    return {table.match.pk: table for table in tables}


def well_formed(match_ids: Iterable[str]) -> list[str]:
    # PostgreSQL answers a NUL in a query with an error rather than with no rows.
    return [each for each in match_ids if each.isalnum()]


def tables_of(
    matches: Iterable[Match], replay: Callable[[Match], Progress[Position]] = log.replayed
) -> list[Table]:
    """Gives the table of each match, in one more query."""
    by_id = {match.pk: match for match in matches}
    seats = defaultdict(list)
    for seat in Seat.objects.filter(match__in=by_id).select_related("user").order_by("joined"):
        seats[seat.match_id].append(seat)
    now = timezone.now()
    tables = []
    for match in by_id.values():
        if match.started_at:
            seats[match.pk].sort(key=lambda seat: seat.number or 0)
        progress = cache.load(match.rules, match.state) or replay(match)
        tables.append(Table(match, seats[match.pk], progress, now))
    return tables


class Checkout:
    """Tables locked for one transaction, with a note of how each row stood."""

    def __init__(self, match_ids: Collection[str], recent: RecentTables | None = None) -> None:
        # The first query locks them all, in one order, so that two batches cannot deadlock.
        wanted = well_formed(match_ids)
        self.tables = recent.unchanged(wanted) if recent else {}
        if others := [each for each in wanted if each not in self.tables]:
            locked = Match.objects.select_for_update().filter(pk__in=others).order_by("pk")
            self.tables |= {table.match.pk: table for table in tables_of(locked)}
        self._before = {key: _rows_of(table) for key, table in self.tables.items()}

    def save(self) -> list[Table]:
        """Writes whatever the commands changed, and returns the tables that did."""
        changed = [table for table in self.tables.values() if self._has_changed(table)]
        alike = defaultdict(list)
        for table in changed:
            match, before = table.match, self._before[table.match.pk]
            match.revision += 1
            if table.new_events:
                match.seq, match.state = table.progress.seq, cache.dump(match.rules, table.progress)
            for row in (match, *table.seats):
                if names := _differences(row, before.get(row.pk, {})):
                    alike[type(row), names].append(row)
        for (model, names), rows in alike.items():
            plain_sql.update(model, names, rows)
        events = (
            (table.match.pk, new.seq, table.now, new.data, new.turn)
            for table in changed
            for new in table.new_events
        )
        plain_sql.insert(LoggedEvent, ("match_id", "seq", "at", "data", "turn"), events)
        return changed

    def _has_changed(self, table: Table) -> bool:
        if table.new_events or table.touched:
            return True
        return _rows_of(table) != self._before[table.match.pk]


def _rows_of(table: Table) -> dict[int | str, dict[str, Any]]:
    return {row.pk: vars(row).copy() for row in (table.match, *table.seats)}


def _differences(row: Model, before: dict[str, Any]) -> tuple[str, ...]:
    if (now := vars(row)) == before:
        return ()
    names = plain_sql.attributes(type(row))
    return tuple([name for name in names if name not in before or before[name] != now[name]])
