"""How a match in play stands, for its row in a list."""

from django import template
from django.utils import timezone
from django.utils.translation import gettext

from games.matches import log
from games.models.match import Match, Seat
from games.rules import cache
from games.rules.events import Json

register = template.Library()


@register.inclusion_tag("lobby/standing.html")
def standing(match: Match, own: Seat) -> Json:
    """Only what a spectator sees. Prefetch the match's seats, and their users."""
    position = (cache.load(match.rules, match.state) or log.replayed(match)).position
    view = position.view(None)
    seats = sorted(match.seats.all(), key=lambda seat: (seat != own, seat.number))
    scores = view.get("scores")
    deadlines = [seat.deadline for seat in seats if seat.deadline]
    others = [seat.user for seat in seats if seat.user and seat != own and not seat.left]
    return {
        "match": match,
        "own": own,
        "stage": gettext(match.rules.during) % {"number": position.stage},
        "rows": [
            (seat, view["counts"][seat.number], scores[seat.number] if scores else None)
            for seat in seats
        ],
        "away": [user for user in others if match.correspondence and user.is_away(timezone.now())],
        "deadline": min(deadlines, default=None),
    }
