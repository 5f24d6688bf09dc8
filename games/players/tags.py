"""Template tags for what one can do about a player, and for guests."""

from uuid import uuid4

from django import template

from accounts import guests
from accounts.models import User
from games.players.views.guests import suits_a_guest

register = template.Library()
register.filter(suits_a_guest)


@register.filter
def has_blocked(user: User, other: User) -> bool:
    return user.blocks.filter(blocked=other).exists()


@register.filter
def follows(user: User, other: User) -> bool:
    return user.follows.filter(followed=other).exists()


@register.simple_tag
def form_key() -> str:
    """Tells one showing of a form from the next."""
    return uuid4().hex


@register.simple_tag
def suggested_name() -> str:
    return guests.suggested_name()
