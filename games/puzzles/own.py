"""Forced wins that a player missed in their own matches, which come back to them as puzzles."""

from collections.abc import Sequence
from datetime import timedelta
from itertools import islice

from django.utils import timezone

from games.bots.president.themes import theme_of
from games.matches.models import Seat
from games.puzzles.models import Puzzle
from games.rules.events import Event, Json, bare

COMES_BACK_AFTER = timedelta(days=3)  # long enough to have forgotten the review's answer
MOST_A_MATCH = 3
MOST_WAITING = 30
LONGEST_LOG = 1500  # events; each move of a try replays them


def keep_missed_wins(seat: Seat, log: Sequence[Event], findings: Sequence[Json]) -> None:
    missed = [each for each in findings if each.get("missed_win") and each["seq"] <= LONGEST_LOG]
    first_of_each_hand = {each["hand_number"]: each for each in reversed(missed)}
    waiting = Puzzle.objects.filter(missed_by__user=seat.user, tries=None).count()
    room = max(min(MOST_A_MATCH, MOST_WAITING - waiting), 0)
    for finding in islice(first_of_each_hand.values(), room):
        _keep(seat, log[: finding["seq"] - 1], finding)


def _keep(seat: Seat, log: Sequence[Event], finding: Json) -> None:
    match, due_at = seat.match, timezone.now() + COMES_BACK_AFTER
    assert seat.number is not None, "a finished match has drawn its seats"
    Puzzle.objects.create(
        rules_version=match.rules_version,
        seats=match.size,
        options=match.house_rules,
        events=[bare(event) for event in log if match.rules.position.is_driving(event["type"])],
        seat=seat.number,
        solutions=finding["good_moves"],
        theme=theme_of(finding["why"]),
        missed_by=seat,
        due_at=max(due_at, match.sealed_until or due_at),  # a daily board is hidden until then
    )
