"""What the site says of itself: to people, and to search engines."""

import re
from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.http import require_safe

from games.hosting.site_pages import page_for
from games.models.site_page import SitePage

Handler = Callable[[HttpRequest], HttpResponse]

# Tables are not here: a crawler must fetch one to learn that it is not to be listed.
NOT_TO_CRAWL = ("/accounts/", "/admin/", "/api/", "/settings/", "/unsubscribe/", "/welcome/")


@require_safe
def page(request: HttpRequest, kind: str) -> HttpResponse:
    shown = page_for(kind, request.LANGUAGE_CODE)
    blocks = [each.strip() for each in re.split(r"\n\s*\n|^(#.*)", shown.text, flags=re.M) if each]
    parts = [(each.startswith("#"), each.lstrip("# ")) for each in blocks if each]
    return render(request, "about/page.html", {"page": shown, "parts": parts})


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    lines = ["User-agent: *", *(f"Disallow: {each}" for each in NOT_TO_CRAWL), ""]
    return HttpResponse("\n".join(lines), "text/plain")


def unlisted(get_response: Handler) -> Handler:
    """By a header, which files can carry too. A replay's page says itself if it is private."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response, address = get_response(request), request.path
        of_a_match = address.startswith(("/m/", "/records/")) and not address.endswith("/replay/")
        if of_a_match or address.startswith(NOT_TO_CRAWL) or settings.SIGN_UP == "invitation":
            response["X-Robots-Tag"] = "noindex"
        return response

    return middleware


urlpatterns = [
    *(path(f"{kind}/", page, {"kind": kind}, name=kind) for kind in SitePage.Kind.values),
    path("robots.txt", robots),
]
