"""Every failure of the API, in one form."""

import logging

from django.core.exceptions import RequestDataTooBig
from django.db import OperationalError
from django.http import Http404, HttpRequest, JsonResponse
from ninja import Schema
from ninja.errors import AuthenticationError, HttpError, ValidationError

from games import metrics, refusals
from games.rules.errors import MalformedError, RefusalError
from games.rules.phrase import gettext_noop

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
