"""A person's tries at puzzles, and the wins that they missed, which go with their seats."""

from django.db.models import F

from accounts.belongings import Belonging, Merge, erase, move, stay
from games.puzzles.models import Puzzle, Try


def _merge_tries(belonging: Belonging, merge: Merge) -> None:
    """An account that has a rating keeps it."""
    if belonging.of(merge.account).exclude(mu=None).exists():
        belonging.of(merge.guest).update(mu=None, sigma=None)
    move(one_per=("puzzle",))(belonging, merge)


BELONGINGS = [
    Belonging(
        Try,
        "user",
        merge=_merge_tries,
        export={
            "puzzle_tries": lambda rows: rows.order_by("pk").values(
                "puzzle", "moves", "solved_first", "settled_at", rating=F("mu")
            )
        },
        deletion=erase,
    ),
    Belonging(
        Puzzle,
        "missed_by__user",
        merge=stay,
        export={
            "own_puzzles": lambda rows: rows.values("id", "due_at", match=F("missed_by__match"))
        },
        deletion=erase,
    ),
]
