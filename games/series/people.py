"""What a person has in series."""

from django.db.models import F

from accounts.belongings import NOT_EXPORTED, Belonging, erase, keep, move, not_for_guests
from games.series.models import Claim, Hook, Regular, Series

BELONGINGS = [
    Belonging(
        Series,
        "named_by",
        merge=move(),
        export={"series_named": lambda rows: rows.values("id", "name")},
        deletion=lambda rows: rows.update(name="", named_by=None),
    ),
    Belonging(
        Regular,
        "user",
        merge=move(one_per=("series",)),
        export={
            "series": lambda rows: rows.values("series", "absent_after", "for_good", "automatic")
        },
        deletion=erase,
    ),
    Belonging(
        Claim,
        "claimant",
        merge=move(),
        export={"claims": lambda rows: rows.values("status", "at", match=F("seat__match"))},
        deletion=lambda rows: rows.filter(taken_from=None).delete(),  # a handover stays on show
    ),
    # These are part of another person's claim.
    Belonging(Claim, "answered_by", merge=move(), export=NOT_EXPORTED, deletion=keep),
    Belonging(Claim, "taken_from", merge=move(), export=NOT_EXPORTED, deletion=keep),
    Belonging(
        Hook,
        "connected_by",
        merge=not_for_guests,
        export={"group_chats": lambda rows: rows.values("series", "service", "created_at")},
        deletion=erase,
    ),
]
