"""What a person has said and noted, and whom they have muted."""

from accounts.belongings import NOT_EXPORTED, Belonging, Merge, erase, move
from games.chat.models import ChatLine, Mute, Notes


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
    # Nobody is told who has muted them.
    Belonging(
        Mute, "muted", merge=move(one_per=("by",), other="by"), export=NOT_EXPORTED, deletion=erase
    ),
]
