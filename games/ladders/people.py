"""What a person has on the ladders. A guest plays nothing that is rated."""

from django.db.models import F

from accounts.belongings import Belonging, keep, not_for_guests
from games.ladders.models import RatingChange, Standing, Trophy, Vouch

_LADDER = {"game": F("ladder__game"), "season": F("ladder__season")}

BELONGINGS = [
    Belonging(
        RatingChange,
        "user",
        merge=not_for_guests,
        export={
            "rating_changes": lambda rows: rows.order_by("at").values(
                "place", "before", "after", "at", match=F("result"), game=F("result__game")
            )
        },
        deletion=keep,
    ),
    Belonging(
        Standing,
        "user",
        merge=not_for_guests,
        export={
            "standings": lambda rows: rows.values(
                "score", "mu", "sigma", "matches", "wins", "best_streak", **_LADDER
            )
        },
        deletion=keep,
    ),
    Belonging(
        Vouch,
        "user",
        merge=not_for_guests,
        export={"vouched_for_in": lambda rows: rows.values_list("game", flat=True)},
        deletion=keep,
    ),
    Belonging(
        Trophy,
        "user",
        merge=not_for_guests,
        export={"trophies": lambda rows: rows.values("place", **_LADDER)},
        deletion=keep,
    ),
]
