"""What the staff's void of a result does, beyond the ratings."""

from django.db import transaction

from games.ladders.void import mark_void
from games.matches.commands import perform
from games.matches.table import Table
from games.models.ending import Ending
from games.models.match import Match
from games.notifications import notices


def void_match(match: Match) -> None:
    with transaction.atomic():
        # Before the ladders' lock, which whoever passes this ending on may be waiting for.
        Ending.objects.update_or_create(match=match, defaults={"pending": True, "failures": 0})
        mark_void(match)
        notices.voided(match)
    perform(match.pk, Table.touch)
