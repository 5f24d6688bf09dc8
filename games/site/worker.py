"""The worker does all that happens when nobody asks. Each job has a thread, and mostly sleeps."""

import logging
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from typing import Any, Self

from django.core.cache import cache
from django.db import OperationalError, connection
from django.db.models import QuerySet
from django.utils import timezone

from games.site.changes import Changes

logger = logging.getLogger(__name__)

STOP_SECONDS = 5  # then a step is abandoned, which loses nothing: its transaction rolls back
RETRY_SECONDS = 0.5  # the least rest after a failure, which would otherwise flood the log
REPORT_SECONDS = 10
LONGEST_SLEEP = timedelta(minutes=2)

Step = Callable[[], object]  # a true result means that more work is waiting


@dataclass(frozen=True)
class Job:
    """Steps that are run in rounds, each doing a bounded piece of work.

    When no step has more to do, the job rests for `every` seconds. It then sleeps on until the
    database changes, or until the moment that `due` names, and for `LONGEST_SLEEP` at most.
    """

    name: str
    steps: Sequence[Step]
    every: float
    due: Callable[[], datetime | None] = lambda: None  # when time alone will next make work
    gathers: bool = False  # it rests even when there is more, so that each step does much
    gives_way: bool = False  # nobody waits for it, so it rests while people's moves are queueing
    close: Callable[[], object] = lambda: None  # lets go of what the steps hold, at the end

    def seconds_since_report(self) -> float | None:
        """Says how long ago any worker last had this job in hand, or None if that is not known."""
        reported: float | None = cache.get(f"job:{self.name}")
        return None if reported is None else max(0, time.time() - reported)


def earliest(rows: QuerySet[Any], field: str) -> datetime | None:
    """Finds the first moment in this column, for a job's `due`."""
    dated = rows.filter(**{f"{field}__isnull": False}).order_by(field)
    first: datetime | None = dated.values_list(field, flat=True).first()
    return first


def soonest(*moments: datetime | None) -> datetime | None:
    return min(filter(None, moments), default=None)


class Worker:
    """Runs the jobs for the length of a `with` block."""

    def __init__(
        self, jobs: Sequence[Job], changes: Changes, is_busy: Callable[[], bool] = lambda: False
    ) -> None:
        self._changes, self._is_busy = changes, is_busy
        self._stopped = threading.Event()
        self._reported: dict[str, float] = {}
        self._threads = [
            threading.Thread(target=self._run, args=[job], name=job.name, daemon=True)
            for job in jobs
        ]

    def __enter__(self) -> Self:
        for thread in self._threads:
            thread.start()
        return self

    def __exit__(self, *error: object) -> None:
        self._stopped.set()
        self._changes.announce()
        give_up = time.monotonic() + STOP_SECONDS
        for thread in self._threads:
            thread.join(max(0, give_up - time.monotonic()))

    def _run(self, job: Job) -> None:
        while not self._stopped.is_set():
            count, began = self._changes.count, timezone.now()
            if job.gives_way and self._is_busy():
                self._report(job)
                self._rest(job.every)
                continue
            outcomes = [_attempt(job, step) for step in job.steps]
            failed = None in outcomes
            if not failed:
                self._report(job)
            if job.gathers or not any(outcomes):
                self._rest(max(job.every, RETRY_SECONDS) if failed else job.every)
                if not (failed or any(outcomes)):
                    _attempt(job, partial(self._sleep, job, count, began + LONGEST_SLEEP))
        job.close()
        connection.close()

    def _rest(self, seconds: float) -> None:
        _release_connection()
        self._stopped.wait(seconds)

    def _sleep(self, job: Job, count: int, at_the_latest: datetime) -> None:
        if self._stopped.is_set() or self._changes.count != count:
            return
        until = min(job.due() or at_the_latest, at_the_latest)
        _release_connection()
        while (left := (until - timezone.now()).total_seconds()) > 0:
            if self._changes.wait(count, min(left, REPORT_SECONDS)):
                return
            self._report(job)

    def _report(self, job: Job) -> None:
        now = time.time()
        if abs(now - self._reported.get(job.name, 0)) > REPORT_SECONDS / 2:
            self._reported[job.name] = now
            cache.set(f"job:{job.name}", now, None)


def _attempt(job: Job, step: Step) -> bool | None:
    """Says whether the step has more to do, or returns None if it failed."""
    try:
        return bool(step())
    except OperationalError as error:
        logger.error("The database failed the %s job: %s", job.name, error)
    except Exception:
        logger.exception("A step of the %s job failed", job.name)
    drop_broken_connections()
    return None


def _release_connection() -> None:
    if getattr(connection, "pool", None):  # pages can use it meanwhile
        connection.close()


def drop_broken_connections() -> None:
    connection.close()
    if pool := getattr(connection, "pool", None):
        # After a restart they are all dead, and the pool would pause longer at each that it met.
        pool.check()
