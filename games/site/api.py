"""What the routes of every feature share: who is calling, errors in one form, and paging."""

import logging
from collections.abc import Callable, Iterable
from typing import Annotated, Any, Protocol, TypeVar

from django.core.exceptions import RequestDataTooBig
from django.db import OperationalError
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext
from ninja import Query, Schema
from ninja.errors import AuthenticationError, HttpError, ValidationError
from ninja.security import HttpBearer, SessionAuth
from pydantic import BaseModel, ConfigDict, Field

from accounts.models import ApiToken, User
from games.rules.errors import MalformedError, RefusalError
from games.rules.phrase import gettext_noop
from games.site import limits, metrics, refusals
from games.site.refusals import UnauthenticatedError

HANDLED = (
    RefusalError,
    ValidationError,
    AuthenticationError,
    HttpError,
    Http404,
    OperationalError,
    RequestDataTooBig,
)

logger = logging.getLogger(__name__)

PAGE_SIZE = 50

T = TypeVar("T", covariant=True)
Page = Annotated[int, Query(), Field(ge=1, le=1_000_000)]
# For a list that gives all of itself unless a page is asked for.
AnyPage = Annotated[int | None, Query(), Field(ge=1, le=1_000_000)]

Handler = Callable[[HttpRequest], HttpResponse]


class Error(Schema):
    code: str
    message: str


class ErrorBody(Schema):
    error: Error


# For a route's `response`, beside its own answer.
REFUSALS = {frozenset(refusals.HTTP_STATUS.values()): ErrorBody}


def respond_to(request: HttpRequest, error: Exception | type[Exception]) -> JsonResponse:
    refusal = _refusal_for(error)
    metrics.REFUSALS.labels(refusal.code).inc()
    response = JsonResponse(refusals.error_body(refusal), status=refusals.HTTP_STATUS[refusal.code])
    if isinstance(refusal, refusals.RateLimitedError) and "seconds" in refusal.phrase.values:
        response["Retry-After"] = str(refusal.phrase.values["seconds"])
    elif isinstance(refusal, refusals.UnauthenticatedError):
        response["WWW-Authenticate"] = "Bearer"
    return response


def _refusal_for(error: Exception | type[Exception]) -> RefusalError:
    match error:
        case RefusalError():
            return error
        case ValidationError(errors=[first, *_]):
            field = first["loc"][2:] if first["loc"][0] == "body" else first["loc"][1:]
            where = ".".join(map(str, field)) or "body"
            return MalformedError("%(field)s: %(problem)s", field=where, problem=first["msg"])
        case AuthenticationError():
            return refusals.UnauthenticatedError(gettext_noop("sign in, or send a token, to play"))
        case HttpError(status_code=403):
            return refusals.ForbiddenError(gettext_noop("a session needs its CSRF token"))
        case RequestDataTooBig() | HttpError(__cause__=RequestDataTooBig()):
            return refusals.TooLargeError(gettext_noop("the request is too large"))
        case Http404():
            return refusals.NotFoundError(gettext_noop("there is nothing at this address"))
        case OperationalError():
            logger.error("The database failed a request: %s", error)
            return refusals.UnavailableError(
                gettext_noop("that could not be stored: send it again")
            )
    return MalformedError(gettext_noop("the body must be a JSON object"))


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


def viewer_of(request: HttpRequest) -> User | None:
    """Gives the caller of a route that is open to `ANYONE`, if there is one."""
    caller = getattr(request, "auth", None)
    return caller if isinstance(caller, User) else None


def viewer_id(request: HttpRequest) -> int | None:
    return viewer.pk if (viewer := viewer_of(request)) else None


class Rows(Protocol[T]):
    def __getitem__(self, span: slice, /) -> Iterable[T]: ...


def page_of(rows: Rows[T], page: int | None) -> tuple[list[T], int | None]:
    """Reads one row more than it gives, which is cheaper than counting them all."""
    if page is None:
        return list(rows[:]), None
    found = list(rows[(page - 1) * PAGE_SIZE : page * PAGE_SIZE + 1])
    return found[:PAGE_SIZE], page + 1 if len(found) > PAGE_SIZE else None


def json_errors(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        if not request.path.startswith("/api/"):
            return get_response(request)
        if int(request.META.get("CONTENT_LENGTH") or 0) > limits.API_REQUEST_SIZE:
            return respond_to(request, limits.too_large(limits.API_REQUEST_SIZE))
        response = get_response(request)
        if response.get("Content-Type", "").startswith("application/json"):
            return response
        if response.status_code == 404:
            return respond_to(request, Http404())
        if response.status_code == 405:
            message = gettext("this address takes only %(methods)s") % {
                "methods": response["Allow"]
            }
            return _error(405, "method_not_allowed", message, Allow=response["Allow"])
        if response.status_code == 400:
            return _error(400, "malformed", gettext("the request could not be read"))
        if response.status_code == 500:
            return _error(500, "internal", gettext("something went wrong on the server"))
        return response

    return middleware


def _error(status: int, code: str, message: str, **headers: str) -> JsonResponse:
    return JsonResponse(
        {"error": {"code": code, "message": message}}, status=status, headers=headers
    )


DONE: dict[Any, Any] = {204: None, **REFUSALS}


class Body(BaseModel):
    """Strict, so that a misspelt field or a number sent as text is an error, not a surprise."""

    model_config = ConfigDict(strict=True, extra="forbid")
