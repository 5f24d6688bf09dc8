"""Passes the news of each ending to the layers above matches, exactly once."""

import logging
from collections.abc import Callable

from django.db import OperationalError, transaction
from django.db.models import F

from games.daily import scoring
from games.lobby import seating
from games.models.ending import Ending
from games.models.match import Match
from games.tournaments import standings

ENDINGS_PER_STEP = 50

# Each is called in the transaction that marks the ending as passed on, and again after a void.
LISTENERS: list[Callable[[Match], object]] = [
    scoring.record,
    standings.count,
    seating.refresh_rematch_offer,
]

logger = logging.getLogger(__name__)


def pass_on() -> bool:
    """True if any was passed on. One that fails stays pending, behind all the others."""
    pending, done = Ending.objects.filter(pending=True), False
    in_turn = pending.order_by("failures").values_list("pk", flat=True)
    for match_id in list(in_turn[:ENDINGS_PER_STEP]):
        try:
            with transaction.atomic():
                if pending.filter(pk=match_id).update(pending=False):  # else another worker's
                    match = Match.objects.get(pk=match_id)
                    for listener in LISTENERS:
                        listener(match)
            done = True
        except OperationalError:
            raise  # the database is in trouble, not this match
        except Exception:
            logger.exception("The ending of match %s could not be passed on", match_id)
            pending.filter(pk=match_id).update(failures=F("failures") + 1)
    return done
