"""Helpers for the views of every feature."""

import hashlib
import re
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

import qrcode
from asgiref.sync import sync_to_async
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render, resolve_url
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers
from django.utils.http import content_disposition_header, url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST
from qrcode.image.svg import SvgPathFillImage

from games.rules import GAMES
from games.rules.errors import RefusalError
from games.rules.game import Game
from games.site.context_processors import site
from games.site.refusals import (
    HTTP_STATUS,
    ForbiddenError,
    NotFoundError,
    RateLimitedError,
    sentence_of,
)

View = Callable[..., HttpResponse]

# Django masks the token afresh for each request, which is no change to the reader.
_CSRF_FIELD = re.compile(r'name="csrfmiddlewaretoken" value="\w+"')


@contextmanager
def or_404() -> Iterator[None]:
    """Answers with the site's own page when what the address names is not there to see."""
    try:
        yield
    except (NotFoundError, ForbiddenError):
        raise Http404 from None


def with_limit_status(page: HttpResponse, refusal: RefusalError) -> HttpResponse:
    """Makes a page that shows a refusal answer 429 if that is for a limit, as the API does."""
    if isinstance(refusal, RateLimitedError):
        page.status_code = HTTP_STATUS[refusal.code]
        if "seconds" in refusal.phrase.values:
            page["Retry-After"] = str(refusal.phrase.values["seconds"])
    return page


def action(*, then: str) -> Callable[[Callable[..., HttpResponse | None]], View]:
    """Goes to the page in `next`, or else the one named `then`, and shows any refusal there."""

    def decorate(view: Callable[..., HttpResponse | None]) -> View:
        @require_POST
        @wraps(view)
        def act(request: HttpRequest, **arguments: Any) -> HttpResponse:
            if not request.user.is_authenticated:
                return redirect_to_login(resolve_url(then))  # not back here, which takes no GET
            onward = way_back(request) or then
            try:
                return view(request, **arguments) or redirect(onward)
            except RefusalError as refusal:
                messages.error(request, sentence_of(refusal))
                return redirect(onward)

        return act

    return decorate


def way_back(request: HttpRequest) -> str | None:
    return own_path(request.POST.get("next", ""))


def own_path(address: str) -> str | None:
    is_ours = address.startswith("/") and url_has_allowed_host_and_scheme(address, None)
    return address if is_ours else None


def outside_address(request: HttpRequest, path: str) -> str:
    """Gives the address for another device, even to a browser on the server's own machine."""
    site = settings.SITE_URL or settings.LOCAL_URL
    own = request.build_absolute_uri(path)
    return site + path if is_loopback(own) and not is_loopback(site) else own


def is_loopback(address: str) -> bool:
    host = urlsplit(address).hostname or ""
    try:
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return host.rstrip(".").rpartition(".")[2] == "localhost"


def qr_code(address: str) -> HttpResponse:
    image = qrcode.make(address, image_factory=SvgPathFillImage)
    return HttpResponse(image.to_string(), content_type="image/svg+xml")


def render_refreshing(
    request: HttpRequest, page: str, part: str, context: dict[str, Any]
) -> HttpResponse:
    """Renders the whole `page`, or for htmx only its `part`, and that only if it has changed.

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
        response = render(request, "site/refreshing.html", context)
    add_never_cache_headers(response)
    return response


def streamed_file(chunks: Iterator[bytes], name: str, content_type: str) -> StreamingHttpResponse:
    # Django would gzip each chunk by itself, and browsers stop reading after the first.
    headers = attachment(name) | {"Content-Encoding": "identity"}
    return StreamingHttpResponse(_one_by_one(chunks), content_type, headers=headers)


async def _one_by_one(chunks: Iterator[bytes]) -> AsyncIterator[bytes]:
    """Under ASGI, Django would gather all of a plain iterator in memory before it sent any."""
    while (chunk := await sync_to_async(lambda: next(chunks, None))()) is not None:
        yield chunk


def attachment(name: str) -> dict[str, str]:
    return {"Content-Disposition": str(content_disposition_header(True, name))}


def game_or_404(name: str) -> Game:
    if name not in GAMES:
        raise Http404
    return GAMES[name]
