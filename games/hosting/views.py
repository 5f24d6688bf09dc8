"""What the site says of itself: to people, to search engines and to monitors."""

import re

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseNotFound, JsonResponse
from django.shortcuts import render
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from games.hosting import health
from games.hosting.site_pages import page_for

# Tables are not here: a crawler must fetch one to learn that it is not to be listed.
NOT_TO_CRAWL = ("/accounts/", "/admin/", "/api/", "/settings/", "/unsubscribe/", "/welcome/")


@require_safe
def site_page(request: HttpRequest, kind: str) -> HttpResponse:
    shown = page_for(kind, request.LANGUAGE_CODE)
    blocks = [each.strip() for each in re.split(r"\n\s*\n|^(#.*)", shown.text, flags=re.M) if each]
    parts = [(each.startswith("#"), each.lstrip("# ")) for each in blocks if each]
    return render(request, "hosting/page.html", {"page": shown, "parts": parts})


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    lines = ["User-agent: *", *(f"Disallow: {each}" for each in NOT_TO_CRAWL), ""]
    return HttpResponse("\n".join(lines), "text/plain")


@never_cache
def alive(request: HttpRequest) -> HttpResponse:
    return JsonResponse({"status": "ok"})


@never_cache
def ready(request: HttpRequest) -> HttpResponse:
    state = getattr(request, "scope", {}).get("state")  # only a running server has a pulse
    report = health.report(state["pulse"].seconds_silent if state else 0)
    return JsonResponse(report, status=200 if report["moves"] else 503)


@never_cache
def prometheus(request: HttpRequest) -> HttpResponse:
    given, token = request.headers.get("Authorization", ""), settings.METRICS_TOKEN
    if not (token and constant_time_compare(given, f"Bearer {token}")):
        return HttpResponseNotFound()
    text = generate_latest() + generate_latest(health.SiteCollector())
    return HttpResponse(text, content_type=CONTENT_TYPE_LATEST)


PROBES = {"healthz": alive, "readyz": ready, "metrics": prometheus}
