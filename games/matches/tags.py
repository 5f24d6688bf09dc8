"""Template tags that give a result as lists show it."""

from django import template
from django.utils import timezone

from games import bots
from games.matches import results
from games.matches.models import Match, Seat
from games.rules.game import Game
from games.rules.result import winners_by

register = template.Library()
register.filter("left_label", results.left_label)


@register.simple_tag
def result_headline(match: Match, own: Seat | None = None) -> str:
    """Says who won, from the seat `own` if given. Prefetch the match's seats, and their users."""
    seats = list(match.seats.all())
    return results.headline(match, seats, seats.index(own) if own else None)


@register.filter
def has_winner(match: Match) -> bool:
    """Says whether anyone won. In a draw all are placed first. Prefetch the match's seats."""
    return not match.void and bool(winners_by([seat.place for seat in match.seats.all()]))


@register.filter
def as_listed(match: Match) -> object:
    """Gives all that can change in a match's row, for its cache key. Prefetch seats and users."""
    now = timezone.now()
    seats = [
        (
            seat.deadline,
            seat.name,
            user
            and (user.username, user.is_guest, user.is_bot, user.is_away(now) and user.away_until),
        )
        for seat in match.seats.all()
        for user in [seat.user]
    ]
    return match.pk, match.revision, match.void, seats


@register.filter
def has_bot_levels(game: Game) -> bool:
    return bots.has_levels(game.name)


@register.filter
def has_reviews(game: Game) -> bool:
    return game.name in bots.REVIEWERS
