"""What a person has said, noted and reported."""

from django.db.models import F

from accounts.belongings import (
    NOT_EXPORTED,
    Belonging,
    Merge,
    Rows,
    erase,
    keep,
    move,
    not_for_guests,
)
from games.chat.models import ChatLine, Mute, Notes
from games.moderation.models import Report


def _merge_lines(belonging: Belonging, merge: Merge) -> None:
    """What was said from a seat that has stayed with the guest stays too."""
    rows = belonging.of(merge.guest).exclude(match__seats__user=merge.guest)
    rows.update(author=merge.account)


def _merge_notes(belonging: Belonging, merge: Merge) -> None:
    for theirs in merge.guest.notes.exclude(match__seats__user=merge.guest):
        own, _ = merge.account.notes.get_or_create(match_id=theirs.match_id)
        own.text = f"{own.text}\n\n{theirs.text}".strip()
        own.save()
        theirs.delete()


def _erase_unless_open(reports: Rows) -> None:
    reports.exclude(outcome=Report.Outcome.OPEN).delete()


BELONGINGS = [
    Belonging(
        ChatLine,
        "author",
        merge=_merge_lines,
        export={"chat": lambda rows: rows.order_by("at").values("match", "text", "at")},
        deletion=erase,
    ),
    # The lines themselves are other people's.
    Belonging(
        ChatLine.present.through,
        "user",
        merge=move(one_per=("chatline",)),
        export=NOT_EXPORTED,
        deletion=erase,
    ),
    Belonging(
        Notes,
        "owner",
        merge=_merge_notes,
        export={"notes": lambda rows: rows.order_by("pk").values("match", "text")},
        deletion=erase,
    ),
    Belonging(
        Mute,
        "by",
        merge=move(one_per=("muted",), other="muted"),
        export={"muted": lambda rows: rows.values_list("muted__username", flat=True)},
        deletion=erase,
    ),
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
    # Nobody is told who has muted or reported them.
    Belonging(
        Mute, "muted", merge=move(one_per=("by",), other="by"), export=NOT_EXPORTED, deletion=erase
    ),
    Belonging(
        Report,
        "reported",
        merge=move(other="reporter"),
        export=NOT_EXPORTED,
        deletion=_erase_unless_open,
    ),
    # The staff's own record.
    Belonging(Report, "handled_by", merge=not_for_guests, export=NOT_EXPORTED, deletion=keep),
]
