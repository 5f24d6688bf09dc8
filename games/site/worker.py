import logging
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from django.core.cache import cache
from django.db import OperationalError, connection

from games.matches.writer import drop_broken_connections

logger = logging.getLogger(__name__)

STOP_SECONDS = 5  # then a step is abandoned, which loses nothing: its transaction rolls back
RETRY_SECONDS = 0.5  # the least rest after a failure, which would otherwise flood the log
REPORT_SECONDS = 2

Step = Callable[[], object]  # a true result means that more work is waiting
_FAILED = None


@dataclass(frozen=True)
class Job:
    name: str
    steps: Sequence[Step]
    every: float  # seconds of rest when there is nothing to do
    gathers: bool = False  # it rests even when there is more, so that each step does much

    def run(self, stop: threading.Event) -> None:
        reported = 0.0
        while not stop.is_set():
            outcomes = [self._attempt(step) for step in self.steps]
            if _FAILED not in outcomes and abs(time.time() - reported) > REPORT_SECONDS:
                cache.set(f"job:{self.name}", reported := time.time(), None)
            if self.gathers or not any(outcomes):
                if getattr(connection, "pool", None):  # pages can use it meanwhile
                    connection.close()
                stop.wait(max(self.every, RETRY_SECONDS) if _FAILED in outcomes else self.every)
        connection.close()

    def seconds_since_round(self) -> float | None:
        """Since any worker last got through all the steps. None if that is not known."""
        reported: float | None = cache.get(f"job:{self.name}")
        return None if reported is None else max(0, time.time() - reported)

    def _attempt(self, step: Step) -> bool | None:
        try:
            return bool(step())
        except OperationalError as error:
            logger.error("The database failed the %s job: %s", self.name, error)
        except Exception:
            logger.exception("A step of the %s job failed", self.name)
        drop_broken_connections()
        return _FAILED


@contextmanager
def running(jobs: Sequence[Job]) -> Iterator[None]:
    stop = threading.Event()
    threads = [
        threading.Thread(target=job.run, args=[stop], name=job.name, daemon=True) for job in jobs
    ]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        stop.set()
        give_up = time.monotonic() + STOP_SECONDS
        for thread in threads:
            thread.join(max(0, give_up - time.monotonic()))
