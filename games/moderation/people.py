"""The reports that a person has made or is named in, and the refunds that wait to be told."""

from django.db.models import F

from accounts.belongings import NOT_EXPORTED, Belonging, Rows, erase, keep, move, not_for_guests
from games.moderation.models import Refund, Report


def _erase_unless_open(reports: Rows) -> None:
    reports.exclude(outcome=Report.Outcome.OPEN).delete()


BELONGINGS = [
    Belonging(
        Report,
        "reporter",
        merge=move(other="reported"),
        export={
            "reports_made": lambda rows: rows.values(
                "quote", "reason", "created_at", about=F("reported__username")
            )
        },
        deletion=keep,
    ),
    # Nobody is told who has reported them.
    Belonging(
        Report,
        "reported",
        merge=move(other="reporter"),
        export=NOT_EXPORTED,
        deletion=_erase_unless_open,
    ),
    # The staff's own record.
    Belonging(Report, "handled_by", merge=not_for_guests, export=NOT_EXPORTED, deletion=keep),
    Belonging(Refund, "user", merge=not_for_guests, export=NOT_EXPORTED, deletion=erase),
]
