"""Pages with a part that htmx keeps up to date."""

import hashlib
import re
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers

from games.web.context import site

# Django masks the token afresh for each request, which is no change to the reader.
_CSRF_FIELD = re.compile(r'name="csrfmiddlewaretoken" value="\w+"')


def render_refreshing(
    request: HttpRequest, page: str, part: str, context: dict[str, Any]
) -> HttpResponse:
    """The whole `page`, or for htmx only its `part`, and that only if it has changed.

    Swapping in the same text would still disturb a screen reader, a selection or a tap.
    """
    shown = request.headers.get("Shown-Digest")
    context = site(request) | context  # so that both renderings share its counts
    html = render_to_string(part, context, request)
    digest = hashlib.sha256(_CSRF_FIELD.sub("", html).encode()).hexdigest()[:16]
    context = {**context, "part": html, "digest": digest}
    if not request.htmx:  # type: ignore[attr-defined]
        response = render(request, page, context)
    elif shown == digest:
        response = HttpResponse(status=204)
    else:
        response = render(request, "lobby/refreshing.html", context)
    add_never_cache_headers(response)
    return response
