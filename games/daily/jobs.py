"""The steps of the daily deals. They decide under a lock, so two workers are safe."""

import time
from collections.abc import Callable
from datetime import datetime

from games.daily import days, house, scoring
from games.daily.models import Day
from games.rules.events import Move
from games.site.child_process import ChildProcess
from games.site.worker import Job, earliest, soonest

STEP_SECONDS = 0.5

# Its own, so that the house never makes a player's bot late.
for_the_house = ChildProcess(niceness=10, seconds=30)


class _StepIsOverError(Exception):
    """Every reply is stored, so the next step goes on from the same position."""


def open_today() -> None:
    days.current()


def play_for_the_house() -> bool:
    began: float | None = None  # at the first thought, so that every step has at least one

    def ask(question: Callable[[], Move]) -> Move:
        nonlocal began
        began = began or time.monotonic()
        if time.monotonic() - began > STEP_SECONDS:
            raise _StepIsOverError
        return for_the_house.ask(question)

    try:
        if house.play_next(ask):
            return True
    except _StepIsOverError:
        return True
    for_the_house.stop()  # it would hold its memory until tomorrow
    return False


def _day_due() -> datetime | None:
    latest = Day.objects.order_by("date").last()
    scored = earliest(Day.objects.filter(stale=True), "scored_at")
    return soonest(latest.closes if latest else None, scored and scored + scoring.BETWEEN_PASSES)


def jobs() -> list[Job]:
    return [
        Job("daily", [open_today, days.close_due, scoring.advance], every=1, due=_day_due),
        Job("house", [play_for_the_house], every=1, gives_way=True, close=for_the_house.stop),
    ]


AFTER_MATCH = [scoring.record]
