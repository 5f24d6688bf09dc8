"""A log line and a count for each request."""

import logging
import time
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from games import metrics

Handler = Callable[[HttpRequest], HttpResponse]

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
