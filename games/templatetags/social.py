"""What invitations, reports and the actions on a player need, on whichever page includes them."""

from uuid import uuid4

from django import template

from accounts import guests
from accounts.models import User
from games.admin.reports import reports_for
from games.lobby import invitations
from games.models.chat import Report
from games.models.invitation import Invitation
from games.notifications import wording
from games.web.social.guests import suits_a_guest

register = template.Library()
register.filter("title_of", wording.title)
register.filter(suits_a_guest)


@register.simple_tag
def invitations_for(guest: User) -> list[Invitation]:
    return invitations.awaiting(guest)


@register.simple_tag
def open_reports_for(member: User) -> int:
    return reports_for(member).filter(outcome=Report.Outcome.OPEN).count()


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
