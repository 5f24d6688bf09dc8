"""Backs up a site with a long history, and restores it into a new site on each database."""

import os
import time
from collections.abc import AsyncIterator
from math import ceil

from django.db import transaction

from games.loadtest import history
from games.loadtest.programs import postgres_and_redis, scratch_folder
from games.loadtest.site import Site
from games.matches.models import LoggedEvent, Match
from games.site import plain_sql

TARGET = 20  # seconds


async def restore(events: int, seconds: float) -> AsyncIterator[str]:
    with scratch_folder() as folder:
        old, backup = Site(folder / "old"), str(folder / "backup")
        old.folder.mkdir()
        old.manage("migrate")
        yield f"The site has {old.call(fill, events):,} events"
        yield _timed("The backup", old, "backup", backup)[1]
        with scratch_folder() as new, postgres_and_redis() as (postgres, _):
            site = Site(new, DATABASE_URL=postgres.url)
            yield _timed("A restore into PostgreSQL", site, "restore", backup)[1]
        with scratch_folder() as new:
            took, line = _timed("A restore into SQLite", Site(new), "restore", backup)
        yield f"{line} ({'meets' if took <= TARGET else 'MISSES'} the target of {TARGET} s)"


@transaction.atomic
def fill(events: int) -> int:
    """Copies one finished match, with its log, until there are that many events."""
    match, names = history.rated_match(), ("seq", "at", "data", "turn")
    log = list(match.events.values_list(*names))
    numbers = range(ceil(events / len(log)) - 1)
    history.copy(match, numbers)
    copies = Match.objects.exclude(pk=match.pk).values_list("pk", flat=True)
    rows = ((match_id, *event) for match_id in list(copies) for event in log)
    plain_sql.insert(LoggedEvent, ("match_id", *names), rows)
    return LoggedEvent.objects.count()


def _timed(name: str, site: Site, *command: str) -> tuple[float, str]:
    began, used = time.perf_counter(), _cpu_seconds_of_commands()
    site.manage(*command)
    took, cost = time.perf_counter() - began, _cpu_seconds_of_commands() - used
    return took, f"{name}: {took:.1f} s, with {cost:.1f} s of the command's CPU time"


def _cpu_seconds_of_commands() -> float:
    times = os.times()
    return times.children_user + times.children_system
