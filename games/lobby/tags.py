"""Template tags for the lobby's tiles and lists."""

from django import template
from django.utils import timezone
from django.utils.translation import gettext

from accounts.models import User
from games.lobby import invitations
from games.lobby.models import Invitation
from games.matches import log
from games.matches.models import Match, Seat
from games.rules import cache
from games.rules.events import Json
from games.rules.game import Game

register = template.Library()


@register.inclusion_tag("lobby/standing.html")
def standing(match: Match, own: Seat) -> Json:
    """Shows how a match stands, as a spectator sees it.

    Prefetch the match's seats, and their users.
    """
    position = (cache.load(match.rules, match.state) or log.replayed(match)).position
    view = position.view(None)
    seats = sorted(match.seats.all(), key=lambda seat: (seat != own, seat.number))
    scores = view.get("scores")
    deadlines = [seat.deadline for seat in seats if seat.deadline and not match.paused_until]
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


@register.simple_tag(takes_context=True)
def game_part(context: template.Context, game: Game, suffix: str = "") -> str:
    """Gives a game's own few words or cards for its tile. A game may have none."""
    assert context.template, "a tag is rendered inside a template"
    try:
        part = context.template.engine.get_template(f"lobby/games/{game.name}{suffix}.html")
    except template.TemplateDoesNotExist:
        return ""
    return part.render(context)


@register.simple_tag
def invitations_for(guest: User) -> list[Invitation]:
    return invitations.awaiting(guest)
