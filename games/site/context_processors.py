"""What the frame of every page shows."""

from collections.abc import Callable
from typing import Any

from allauth.account.adapter import get_adapter
from django.conf import settings
from django.http import HttpRequest
from django.utils import timezone, translation
from django.utils.functional import SimpleLazyObject

from accounts import identity
from accounts.guests import welcome_anywhere
from accounts.models import User
from games.matches.models import Seat
from games.notifications import inbox
from games.players import strangers
from games.rules import GAMES


def site(request: HttpRequest) -> dict[str, Any]:
    user = getattr(request, "user", None)  # none on a request refused before the sessions

    def count(query: Callable[[User], int]) -> object:
        """Counts lazily, so that a page with no header asks nothing."""
        return SimpleLazyObject(lambda: query(user) if isinstance(user, User) else 0)

    return {
        "turns_waiting": count(_turns_waiting),
        "unread": count(_unread),
        "on_vacation": SimpleLazyObject(lambda: _is_away(user)),
        "locale": (translation.get_language(), timezone.get_current_timezone_name()),  # for caches
        "all_games": GAMES.values(),
        "sends_mail": settings.SENDS_MAIL,
        "site_identity": SimpleLazyObject(identity.current),
        "contact": identity.contact,
        "provider_id": settings.OIDC_ID,
        "provider_name": settings.OIDC_NAME,
        "guests_welcome": welcome_anywhere(),
        "sign_up_by_invitation": settings.SIGN_UP == "invitation",
        "sign_up_closed": SimpleLazyObject(
            lambda: user is not None and not get_adapter().is_open_for_signup(request)
        ),
        "kept_out": strangers.is_outsider(user),
    }


def _is_away(user: object) -> bool:
    return isinstance(user, User) and user.is_away(timezone.now())


def _turns_waiting(user: User) -> int:
    return Seat.objects.held_by(user).to_act().values("match").distinct().count()


def _unread(user: User) -> int:
    return inbox.unread_of([user.pk]).count()
