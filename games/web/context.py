"""What the frame of every page shows."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.utils import timezone, translation
from django.utils.functional import SimpleLazyObject

from accounts import identity
from accounts.models import User
from games.models.match import Seat
from games.rules import GAMES
from games.web.social.guests import welcome_anywhere


def site(request: HttpRequest) -> dict[str, Any]:
    user = getattr(request, "user", None)  # none on a request refused before the sessions

    def turns_waiting() -> int:
        return Seat.objects.waiting_on(user).count() if user and user.is_authenticated else 0

    def unread() -> int:
        return user.notices.unread().count() if user and user.is_authenticated else 0

    return {
        "turns_waiting": SimpleLazyObject(turns_waiting),  # no query for a page with no header
        "unread": SimpleLazyObject(unread),
        "on_vacation": SimpleLazyObject(lambda: _is_away(user)),
        # For the key of a cached part.
        "locale": (translation.get_language(), timezone.get_current_timezone_name()),
        "all_games": GAMES.values(),
        "sends_mail": settings.SENDS_MAIL,
        "contact": identity.contact,
        "provider_id": settings.OIDC_ID,
        "provider_name": settings.OIDC_NAME,
        "guests_welcome": welcome_anywhere(),
        "sign_up_by_invitation": settings.SIGN_UP == "invitation",
    }


def _is_away(user: object) -> bool:
    return isinstance(user, User) and user.is_away(timezone.now())
