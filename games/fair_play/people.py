"""What fair play knows of a person. No suspicion is exported, since no player may see one."""

from accounts.belongings import NOT_EXPORTED, Belonging, Rows, erase, keep, not_for_guests
from games.fair_play.models import Browser, Finding
from games.fair_play.signs import Sign


def _forget_shared_browsers(findings: Rows) -> None:
    """Evidence from matches stays, or a cheat could hide it by deleting a second account."""
    findings.filter(sign=Sign.SAME_DEVICE).delete()


BELONGINGS = [
    Belonging(
        Browser,
        "user",
        merge=not_for_guests,
        export={"browsers": lambda rows: rows.values("signed_in_at")},
        deletion=erase,
    ),
    *(
        Belonging(
            Finding,
            key,
            merge=not_for_guests,
            export=NOT_EXPORTED,
            deletion=_forget_shared_browsers,
        )
        for key in ("helper", "gainer")
    ),
    Belonging(Finding, "handled_by", merge=not_for_guests, export=NOT_EXPORTED, deletion=keep),
]
