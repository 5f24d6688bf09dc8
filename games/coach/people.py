"""A person's reviews, which go with their seats."""

from django.db.models import F

from accounts.belongings import Belonging, erase, stay
from games.coach.models import Review

BELONGINGS = [
    Belonging(
        Review,
        "seat__user",
        merge=stay,
        export={
            "reviews": lambda rows: rows.filter(asked_by_player=True).values(
                "findings", match=F("seat__match")
            )
        },
        deletion=erase,
    )
]
