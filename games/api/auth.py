"""Who is calling: a token's owner, or the session's with CSRF. Each call counts to their limit."""

from collections.abc import Callable

from django.http import HttpRequest
from ninja.security import HttpBearer, SessionAuth

from accounts.models import ApiToken, User
from games import limits
from games.refusals import UnauthenticatedError
from games.rules.phrase import gettext_noop


class PlayerRequest(HttpRequest):
    """The request of a route that needs a player."""

    auth: User


class Token(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> User:
        found = ApiToken.objects.find(token.strip())
        limits.spend("api", found.user_id if found else limits.caller(request))
        if found is None:
            raise UnauthenticatedError(gettext_noop("that token is unknown or revoked"))
        request.api_token = found  # type: ignore[attr-defined]
        return found.user


class Session(SessionAuth):
    def __call__(self, request: HttpRequest) -> object:
        # Every caller without a token passes here, signed in or not.
        limits.spend("api", limits.caller(request))
        # Without a session there is nothing to forge: that is a 401, not a failed CSRF check.
        return super().__call__(request) if request.user.is_authenticated else None


def _anyone(request: HttpRequest) -> bool:
    return True


PLAYER: list[Callable[[HttpRequest], object]] = [Token(), Session()]
ANYONE = [*PLAYER, _anyone]


def viewer_id(request: HttpRequest) -> int | None:
    """The caller of a route that is open to `ANYONE`, if there is one."""
    caller = getattr(request, "auth", None)
    return caller.pk if isinstance(caller, User) else None
