"""The steps of the daily deals. They decide under a lock, so two workers are safe."""

import time
from collections.abc import Callable

from games.daily import days, house, scoring
from games.matches import writer
from games.rules.events import Move
from games.site.child_process import ChildProcess
from games.site.worker import Job

STEP_SECONDS = 0.5

# Its own, so that the house never makes a player's bot late.
for_the_house = ChildProcess(niceness=10, seconds=30)


class _StepIsOverError(Exception):
    """Every reply is stored, so the next step goes on from the same position."""


def open_today() -> None:
    days.current()


def play_for_the_house() -> bool:
    """Nobody waits for the house, so it rests while people's moves are queueing."""
    began: float | None = None  # at the first thought, so that every step has at least one

    def ask(question: Callable[[], Move]) -> Move:
        nonlocal began
        began = began or time.monotonic()
        if time.monotonic() - began > STEP_SECONDS or writer.is_behind():
            raise _StepIsOverError
        return for_the_house.ask(question)

    try:
        if writer.is_behind():
            return False
        if house.play_next(ask):
            return True
    except _StepIsOverError:
        return not writer.is_behind()
    for_the_house.stop()  # it would hold its memory until tomorrow
    return False


JOBS = [
    Job("daily", [open_today, days.close_due, scoring.advance], every=1),
    Job("house", [play_for_the_house], every=1),
]
AFTER_MATCH = [scoring.record]
