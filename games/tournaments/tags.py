"""What tournaments need on their own pages, and on others."""

from datetime import timedelta

from django import template
from django.utils import timezone
from django.utils.timesince import timeuntil

from accounts.models import User
from games.matches.models import Match
from games.tournaments import notices
from games.tournaments.models import Entry, Tournament

TROPHIES_SHOWN = 24

register = template.Library()
register.filter("words_of", notices.words_of)


@register.filter
def roughly(length: timedelta) -> str:
    """Words a length such as "1 hour, 20 minutes", no more exactly than a forecast can be."""
    hours = length / timedelta(hours=1)
    step = timedelta(minutes=24 * 60 if hours > 20 else 60 if hours > 3 else 5)
    now = timezone.now()
    return timeuntil(now + max(1, round(length / step)) * step, now)


@register.filter
def usual_table(tournament: Tournament) -> Match:
    return tournament.new_match(tournament.rules.usual_seats)


@register.simple_tag
def cups_of(player: User, viewer_id: int | None) -> list[tuple[Entry, bool]]:
    """Gives each trophy, and whether its tournament may be named.

    A club's are only for its members.
    """
    if not player.entries.with_trophies().exists():
        return []
    shown = player.entries.with_trophies().filter(
        tournament__in=Tournament.objects.open_to(viewer_id)
    )
    newest = shown.select_related("tournament").order_by("-tournament__ended_at")[:TROPHIES_SHOWN]
    private = [entry.tournament_id for entry in newest if entry.tournament.private]
    own = Tournament.objects.of(viewer_id).in_bulk(private) if private else {}
    return [(each, not each.tournament.private or each.tournament_id in own) for each in newest]
