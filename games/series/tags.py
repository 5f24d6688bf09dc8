"""The series that a player's home page shows."""

from django import template
from django.db.models import Exists, OuterRef, Q

from accounts.models import User
from games.matches.models import Match, Seat
from games.series import standings
from games.series.models import Regular

SERIES_AT_HOME = 2
MATCHES_SEARCHED = 20

register = template.Library()


@register.inclusion_tag("series/own.html")
def own_series(user: User) -> dict[str, object]:
    """Shows the latest series with other people that the player has not left."""
    left = Regular.objects.filter(series=OuterRef("series"), user=user, for_good=True)
    people = Seat.objects.filter(~Q(user=user), match=OuterRef("pk"), bot="")
    played = Match.objects.filter(Exists(people), ~Exists(left), seats__user=user)
    played = played.exclude(series=None).exclude(started_at=None).select_related("series")
    latest: dict[object, Match] = {}
    for match in played.defer("state").order_by("-seats__pk")[:MATCHES_SEARCHED]:
        latest.setdefault(match.series_id, match)
    shown = list(latest.values())[:SERIES_AT_HOME]
    return {"rows": [(match, standings.score_line(match, even_alone=True)) for match in shown]}
