"""A signed-in request, and the ending of sessions from outside their own requests."""

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.http import HttpRequest
from django.utils import timezone

from accounts.models import User

EXPIRED_PER_STEP = 500


def end_all(user: User) -> None:
    current = Session.objects.filter(expire_date__gt=timezone.now()).iterator()
    own = [each.pk for each in current if each.get_decoded().get(SESSION_KEY) == str(user.pk)]
    Session.objects.filter(pk__in=own).delete()


def clear_expired() -> bool:
    """Django leaves this to `clearsessions`, which would hold SQLite for all of them at once."""
    expired = Session.objects.filter(expire_date__lte=timezone.now())
    keys = list(expired.values_list("pk", flat=True)[:EXPIRED_PER_STEP])
    if keys:
        expired.filter(pk__in=keys).delete()
    return len(keys) == EXPIRED_PER_STEP


class SignedInRequest(HttpRequest):
    """The request of a view behind `login_required`."""

    user: User


def signed_in(request: HttpRequest) -> User | None:
    """Gives the account behind a page that visitors may open too."""
    return request.user if isinstance(request.user, User) else None
