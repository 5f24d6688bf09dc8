"""What happens around every request: probes, the log line, and guards on its address."""

import logging
import time
from collections.abc import Callable

from django.conf import settings
from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse

from games.hosting.views import NOT_TO_CRAWL, PROBES
from games.site import metrics

Handler = Callable[[HttpRequest], HttpResponse]
_OF_MATCHES = ("/m/", "/p/", "/s/", "/records/")

logger = logging.getLogger(__name__)


def observe(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        began = time.perf_counter()
        response = get_response(request)
        took, status = time.perf_counter() - began, response.status_code
        # The route, never the path: that may be a password-reset link or a private match.
        route = f"/{request.resolver_match.route}" if request.resolver_match else "-"
        metrics.REQUESTS.labels(route, status).inc()
        metrics.REQUEST_SECONDS.labels(route).observe(took)
        client = request.META.get("REMOTE_ADDR")
        logger.info("%s %s %s %s %.0f ms", client, request.method, route, status, 1000 * took)
        return response

    return middleware


def refuse_nul(get_response: Handler) -> Handler:
    """PostgreSQL answers a NUL in a query with an error, so none gets as far as a view."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if "\0" in request.path:
            raise Http404
        if "%00" in request.META.get("QUERY_STRING", ""):
            raise BadRequest("a NUL in the query string")
        return get_response(request)

    return middleware


def unlisted(get_response: Handler) -> Handler:
    """Keeps search engines off by a header, which files can carry too.

    A replay's page decides for itself.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        response, address = get_response(request), request.path
        of_a_match = address.startswith(_OF_MATCHES) and not address.endswith("/replay/")
        if of_a_match or address.startswith(NOT_TO_CRAWL) or settings.SIGN_UP == "invitation":
            response["X-Robots-Tag"] = "noindex"
        return response

    return middleware


def answer_probes(get_response: Handler) -> Handler:
    """Answers before the checks on host and HTTPS, since a probe calls a process by address."""
    views: dict[str, Handler] = {f"/{address}": view for address, view in PROBES.items()}
    return lambda request: views.get(request.path_info, get_response)(request)
