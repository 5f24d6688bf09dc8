"""Checking that each puzzle, and each try at one, still replays by the rules."""

from collections.abc import Iterator

from games.matches.verify import Verdict
from games.puzzles import tries
from games.puzzles.models import Puzzle
from games.rules.errors import RuleError


def check(repair: bool) -> Iterator[tuple[str, Verdict]]:
    for pk in list(Puzzle.objects.values_list("pk", flat=True)):
        for puzzle in Puzzle.objects.filter(pk=pk):
            if fault := _fault_in(puzzle):
                yield f"puzzle {pk}", Verdict([fault])


def _fault_in(puzzle: Puzzle) -> str | None:
    try:
        start = tries.table_of(puzzle, []).position
        for move in puzzle.solutions:
            start.apply(move | {"seat": puzzle.seat})
        for moves in puzzle.tries.values_list("moves", flat=True):
            position = start
            for move in moves:
                position, _ = position.apply(move)
    except RuleError as error:
        return f"it does not replay: {error}"
    return None


CHECKS = [check]
