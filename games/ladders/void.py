from django.db import transaction
from django.db.models import F
from django.utils import timezone

from games.ladders.locks import lock_ladders
from games.ladders.rebuild import rebuild
from games.models.match import Match
from games.models.rating import ALL_TIME, Ladder, Result
from games.refusals import ConflictError
from games.rules.phrase import gettext_noop


def void(match: Match) -> None:
    """Takes a match out of the ratings, and recomputes the later ones. Its log stays."""
    mark_void(match)
    rebuild([match.game])


@transaction.atomic
def mark_void(match: Match) -> None:
    """The worker then rebuilds the game's ratings."""
    lock_ladders()
    standing = Result.objects.filter(match=match, voided_at=None)
    if not standing.update(voided_at=timezone.now()):
        raise ConflictError(gettext_noop("only a finished, rated match can be voided, and once"))
    Ladder.objects.filter(game=match.game, season=ALL_TIME).update(voids=F("voids") + 1)
