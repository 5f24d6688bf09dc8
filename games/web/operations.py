"""The routes that machines ask: health, readiness and metrics."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseNotFound, JsonResponse
from django.urls import path
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from games.hosting import health

Handler = Callable[[HttpRequest], HttpResponse]


@never_cache
def alive(request: HttpRequest) -> HttpResponse:
    return JsonResponse({"status": "ok"})


@never_cache
def ready(request: HttpRequest) -> HttpResponse:
    report = health.report()
    return JsonResponse(report, status=200 if report["moves"] else 503)


@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    given, token = request.headers.get("Authorization", ""), settings.METRICS_TOKEN
    if not (token and constant_time_compare(given, f"Bearer {token}")):
        return HttpResponseNotFound()
    text = generate_latest() + generate_latest(health.SiteCollector())
    return HttpResponse(text, content_type=CONTENT_TYPE_LATEST)


urlpatterns = [
    path("healthz", alive, name="healthz"),
    path("readyz", ready, name="readyz"),
    path("metrics", metrics, name="metrics"),
]


def answer_probes(get_response: Handler) -> Handler:
    """Ahead of the checks on host and HTTPS, since a probe calls one process by its address."""
    views: dict[str, Handler] = {f"/{each.pattern}": each.callback for each in urlpatterns}
    return lambda request: views.get(request.path_info, get_response)(request)
