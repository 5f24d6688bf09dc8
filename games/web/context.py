"""What the frame of every page shows."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from games.models.match import Seat
from games.rules import GAMES


def site(request: HttpRequest) -> dict[str, Any]:
    def turns_waiting() -> int:
        user = getattr(request, "user", None)  # none on a request refused before the sessions
        return Seat.objects.waiting_on(user).count() if user and user.is_authenticated else 0

    return {
        "turns_waiting": SimpleLazyObject(turns_waiting),  # no query for a page with no header
        "all_games": GAMES.values(),
        "sends_mail": settings.SENDS_MAIL,
        "contact": settings.CONTACT,
        "sign_up_by_invitation": settings.SIGN_UP == "invitation",
    }
