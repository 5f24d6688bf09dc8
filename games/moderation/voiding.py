"""Voiding a rated result. The match's log stays."""

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from accounts.models import User
from games.ladders.models import ALL_TIME, Ladder, Result, lock_ladders
from games.ladders.rebuild import rebuild
from games.matches.commands import perform
from games.matches.models import Ending, Match
from games.matches.table import Table
from games.notifications import notices
from games.notifications.models import Kind
from games.rules.phrase import gettext_noop
from games.site.refusals import ConflictError


def void_match(match: Match) -> None:
    with transaction.atomic():
        # Before the ladders' lock, which whoever passes this ending on may be waiting for.
        Ending.objects.update_or_create(match=match, defaults={"pending": True, "failures": 0})
        mark_void(match)
        notices.tell(User.objects.filter(seats__match=match), Kind.VOIDED, match)
    perform(match.pk, Table.touch)


def void(match: Match) -> None:
    """Takes a match out of the ratings, and recomputes the later ones. Its log stays."""
    mark_void(match)
    rebuild([match.game])


@transaction.atomic
def mark_void(match: Match) -> None:
    """Marks the result as void. The worker then rebuilds the game's ratings."""
    lock_ladders()
    standing = Result.objects.filter(match=match, voided_at=None)
    if not standing.update(voided_at=timezone.now()):
        raise ConflictError(gettext_noop("only a finished, rated match can be voided, and once"))
    Ladder.objects.filter(game=match.game, season=ALL_TIME).update(voids=F("voids") + 1)
