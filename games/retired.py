"""What a past release offered and the site no longer needs. `games.renamed` leads here."""

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from games.matches import uptime
from games.models.match import Seat
from games.notifications import wording
from games.notifications.timing import Item
from games.rules.events import USUAL_MOVES
from games.worker import turns
from games.worker.loop import Job

CLEAR, ROUND, EFFORT = 2.2, 16, 1500  # they tuned the hard bot's first search
MOVES_WITH_CARDS = frozenset(filter(USUAL_MOVES.get, USUAL_MOVES))
PULSE = Job("pulse", [lambda: uptime.beat(timezone.now())], every=0.75)


def headline(item: Item) -> str:
    return wording.subject(item.notice)


def turns_of(user: User) -> QuerySet[Seat]:
    return Seat.objects.waiting_on(user).select_related("match")


def think_ahead() -> bool:
    """It sets every bot thinking at once, so there is never more to do."""
    turns.think_ahead()
    return False
