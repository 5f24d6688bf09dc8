"""Forced wins that a player missed in their own matches, which come back to them as puzzles."""

from collections.abc import Sequence
from datetime import timedelta

from django.utils import timezone

from games.bots.president.themes import theme_of
from games.matches.models import Seat
from games.puzzles.models import Puzzle
from games.rules.events import Event, Json

COMES_BACK_AFTER = timedelta(days=3)  # long enough to have forgotten the review's answer
MOST_A_MATCH = 3
MOST_WAITING = 30
LONGEST_LOG = 1500  # events; each move of a try replays them


def keep_missed_wins(seat: Seat, log: Sequence[Event], findings: Sequence[Json]) -> None:
    match = seat.match
    assert seat.number is not None
    missed = [each for each in findings if each.get("missed_win") and each["seq"] <= LONGEST_LOG]
    first_of_each_hand = {each["hand_number"]: each for each in reversed(missed)}
    waiting = Puzzle.objects.filter(missed_by__user=seat.user, tries=None).count()
    # A daily board stays hidden until its day has closed.
    hidden_until = match.sealed_until or timezone.now()
    Puzzle.objects.bulk_create(
        Puzzle(
            rules_version=match.rules_version,
            seats=match.size,
            options=match.house_rules,
            events=[
                _bare(e)
                for e in log[: each["seq"] - 1]
                if match.rules.position.is_driving(e["type"])
            ],
            seat=seat.number,
            solutions=each["good_moves"],
            theme=theme_of(each["why"]),
            missed_by=seat,
            due_at=max(timezone.now() + COMES_BACK_AFTER, hidden_until),
        )
        for each in list(first_of_each_hand.values())[
            : min(MOST_A_MATCH, max(MOST_WAITING - waiting, 0))
        ]
    )


def _bare(event: Event) -> Event:
    return {name: event[name] for name in ("type", "seat", "cards") if name in event}
