"""Reminding a player that the others wait."""

from accounts.models import Block, User
from games.matches.table import Table
from games.notifications import notices
from games.notifications.models import Kind, Notice
from games.rules.phrase import gettext_noop
from games.site.refusals import ConflictError


def nudge(table: Table, user: User) -> None:
    own, match = table.require_seats(user), table.match
    table.require_in_play()
    table.require_unpaused()
    waited_for = {
        holder: turn
        for number, turn in table.progress.turns.items()
        if number in table.people and number not in own and (holder := table.seats[number].holder)
    }
    if match.live or not waited_for:
        raise ConflictError(gettext_noop("there is nobody to nudge just now"))
    unwilling = Block.objects.kept_apart_from(user)
    for holder, turn in waited_for.items():
        told = Notice.objects.filter(user=holder, match=match, kind=Kind.NUDGE, seq=turn)
        if not (holder.pk in unwilling or holder.is_away(table.now) or told.exists()):
            notices.tell([holder], Kind.NUDGE, match, now=table.now, seq=turn, sender=user)
