"""The notices about a table that has not started."""

from django.db.models import Count, Exists, F, OuterRef, Q
from django.utils import timezone
from django.utils.translation import gettext, gettext_lazy

from games.lobby.models import Invitation
from games.matches.models import Match, Status
from games.notifications.kinds import Definition, Topic
from games.notifications.models import Kind
from games.notifications.timing import Item
from games.notifications.truth import seated, table_opens
from games.site import figures


def _is_full() -> Q:
    table = Match.objects.filter(pk=OuterRef("match")).alias(taken=Count("seats"))
    return Q(Exists(table.filter(taken=F("size"))))


def _is_invited() -> Q:
    asked = Invitation.objects.current(timezone.now()).filter(declined=False)
    return Q(Exists(asked.filter(match=OuterRef("match"), guest=OuterRef("user"))))


def _stands_until(item: Item) -> list[str]:
    until = figures.deadline(item.notice.match.due_at if item.notice.match else None)
    return [gettext("The invitation stands until %(time)s.") % {"time": until}]


def _why_removed(item: Item) -> list[str]:
    if item.notice.sender:
        return [gettext("The host removed you before the start. No match was counted.")]
    return [gettext("You can no longer play there, so the seat was freed. No match was counted.")]


DEFINITIONS = [
    Definition(
        Kind.INVITED,
        gettext_lazy("%(name)s invites you to play %(game)s"),
        holds=lambda: _is_invited() & ~_is_full() & table_opens(),
        lines=_stands_until,
        topic=Topic.INVITATION,
        is_call=True,
        is_rationed=True,
    ),
    Definition(
        Kind.DECLINED,
        gettext_lazy("%(name)s declined your invitation to %(game)s"),
        holds=table_opens,
    ),
    Definition(
        Kind.REMOVED,
        gettext_lazy("You no longer have a seat at a table of %(game)s"),
        holds=lambda: ~seated() & ~_is_invited() & table_opens(),
        lines=_why_removed,
        is_rationed=True,
    ),
    Definition(
        Kind.AWAITED,
        gettext_lazy("Your table of %(game)s is full, and waits for you"),
        holds=lambda: Q(match__status=Status.OPEN) & seated() & _is_full(),
        lines=lambda item: [gettext("The match starts as soon as you open the table.")],
        topic=Topic.READY,
        is_call=True,
        is_rationed=True,
    ),
]
