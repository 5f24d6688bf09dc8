"""A person's notices, and the devices that get them."""

from django.db.models import Exists, OuterRef

from accounts.belongings import NOT_EXPORTED, Belonging, Merge, erase, keep, move, stay
from accounts.models import Device, Letter
from games.notifications import open_pages
from games.notifications.models import BulkNotice, Drop, Notice


def _merge_inboxes(belonging: Belonging, merge: Merge) -> None:
    """The notices of a seat that has stayed with the guest stay too."""
    rows = belonging.of(merge.guest).exclude(match__seats__user=merge.guest)
    for fields in (("match", "kind", "seq"), ("announcement",)):  # the account was told too
        same = {name: OuterRef(name) for name in fields}
        rows = rows.exclude(Exists(belonging.of(merge.account).filter(**same)))
    rows.exclude(sender=merge.account).update(user=merge.account)
    open_pages.players_changed([merge.account.pk])


def _forget_devices(belonging: Belonging, merge: Merge) -> None:
    """The guest's session has gone, so no signing out would end their pushes."""
    belonging.of(merge.guest).delete()


BELONGINGS = [
    Belonging(
        Notice,
        "user",
        merge=_merge_inboxes,
        export={
            "inbox": lambda rows: (
                Notice.objects.in_inbox()
                .filter(pk__in=rows)
                .values("kind", "match", "created_at", "read")
            )
        },
        deletion=erase,
    ),
    # These are in other people's inboxes.
    Belonging(Notice, "sender", merge=move(other="user"), export=NOT_EXPORTED, deletion=keep),
    Belonging(BulkNotice, "sender", merge=move(), export=NOT_EXPORTED, deletion=keep),
    Belonging(
        Device,
        "user",
        merge=_forget_devices,
        export={"devices": lambda rows: rows.values("name", "created_at")},
        deletion=erase,
    ),
    # An unsent letter may hold a link that opens the account.
    Belonging(Letter, "user", merge=stay, export=NOT_EXPORTED, deletion=erase),
    Belonging(
        Drop,
        "user",
        merge=stay,
        export={"undelivered": lambda rows: rows.values("channel", "at")},
        deletion=erase,
    ),
]
