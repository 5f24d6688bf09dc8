"""Gives the API's form of error to what never reaches one of its routes."""

from collections.abc import Callable

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext

from games import limits
from games.api.errors import respond_to

Handler = Callable[[HttpRequest], HttpResponse]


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
