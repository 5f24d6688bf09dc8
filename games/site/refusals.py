"""The ways in which the site says no, beyond those of the rules, and how a client hears them."""

from django.utils.text import capfirst
from django.utils.translation import gettext

from games.rules.errors import RefusalError
from games.rules.events import Json

HTTP_STATUS = {
    "malformed": 400,
    "unauthenticated": 401,
    "forbidden": 403,
    "not_found": 404,
    "conflict": 409,
    "too_large": 413,
    "illegal": 422,
    "rate_limited": 429,
    "unavailable": 503,
}


class UnauthenticatedError(RefusalError):
    code = "unauthenticated"


class ForbiddenError(RefusalError):
    code = "forbidden"


class NoSeatError(ForbiddenError):
    """Someone may not sit at a table. It can be told to them, or to whoever invites them."""

    def __init__(self, template: str, about_them: str, **values: object) -> None:
        super().__init__(template, **values)
        self.about_them = about_them

    def about(self, player: str) -> ForbiddenError:
        return ForbiddenError(self.about_them, player=player, **self.phrase.values)


class NotFoundError(RefusalError):
    code = "not_found"


class ConflictError(RefusalError):
    code = "conflict"


class TooLargeError(RefusalError):
    code = "too_large"


class RateLimitedError(RefusalError):
    code = "rate_limited"


class UnavailableError(RefusalError):
    code = "unavailable"


def message_of(refusal: RefusalError) -> str:
    """Words a refusal in the active language, which is the reader's only in a view or a route."""
    return refusal.phrase.render(gettext)


def sentence_of(refusal: RefusalError) -> str:
    return f"{capfirst(message_of(refusal))}."


def error_body(refusal: RefusalError) -> Json:
    return {"error": {"code": refusal.code, "message": message_of(refusal)}}
