"""The site's ladders, cut down to a club's members."""

from django.db.models import Case, QuerySet, When

from games.clubs.models import Club
from games.ladders.models import Section, Standing
from games.ladders.ranking import RANK_ORDER


def ladder(club: Club, game: str, season: str) -> QuerySet[Standing]:
    """Best first, and the provisional after the ranked."""
    shown = Standing.objects.filter(ladder__game=game, ladder__season=season, user__in=club.people)
    return (
        shown.exclude(section=Section.HIDDEN)
        .select_related("user", "ladder")
        .order_by(Case(When(section=Section.RANKED, then=0), default=1), *RANK_ORDER)
    )
