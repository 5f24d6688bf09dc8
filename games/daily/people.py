"""What a person has in the daily deals.

A guest plays only days that have closed, so a merge brings no ranked try and changes no standing.
"""

from django.db.models import F

from accounts.belongings import Belonging, Merge, keep, not_for_guests
from games.daily import scoring
from games.daily.models import Attempt, Entrant, MonthlyStanding


def _merge_tries(belonging: Belonging, merge: Merge) -> None:
    if (tries := belonging.of(merge.guest)).exists():
        scoring.lock()
        tries.update(user=merge.account)


BELONGINGS = [
    Belonging(
        Entrant,
        "user",
        merge=not_for_guests,
        export={
            "daily_days": lambda rows: rows.order_by("day").values(
                "day", "boards", "percent", "struck"
            )
        },
        deletion=keep,
    ),
    Belonging(
        Attempt,
        "user",
        merge=_merge_tries,
        export={
            "daily_boards": lambda rows: rows.order_by("pk").values(
                "match", "place", "ranked", day=F("board__day"), number=F("board__number")
            )
        },
        deletion=keep,
    ),
    Belonging(
        MonthlyStanding,
        "user",
        merge=not_for_guests,
        export={
            "daily_months": lambda rows: rows.order_by("month").values("month", "points", "days")
        },
        deletion=keep,
    ),
]
