"""What the site says of itself: to people, to search engines and to monitors."""

import re

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseNotFound, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from games.fair_play.models import BROWSER_KEPT_FOR
from games.hosting import health
from games.hosting.models import SitePage
from games.notifications import inbox
from games.players import guests, strangers
from games.replays.models import UPLOAD_LIFE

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


def page_for(kind: str, language: str) -> SitePage:
    """What the host wrote holds for everyone, so any language of theirs goes before ours."""
    written = {page.language: page for page in SitePage.objects.filter(kind=kind).order_by("pk")}
    if written:
        return written.get(language) or next(iter(written.values()))
    return SitePage(kind=kind, language=language, text=starting_text(kind, language))


def starting_text(kind: str, language: str) -> str:
    facts = {
        "session_days": settings.SESSION_COOKIE_AGE // 86400,
        "inbox_days": inbox.KEPT_FOR.days,
        "upload_days": UPLOAD_LIFE.days,
        "browser_days": BROWSER_KEPT_FOR.days,
        "guest_days": guests.KEPT_FOR.days,
        "provider": settings.OIDC_NAME,
        "by_invitation": strangers.are_kept_out(),
    }
    with translation.override(language):
        return render_to_string(f"hosting/{kind}.txt", facts).strip()
