"""Closes a site by invitation. Someone who is not signed in gets only what is named here."""

import re
from collections.abc import Callable

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.deprecation import MiddlewareMixin
from django_htmx.http import HttpResponseClientRefresh

from accounts.models import ApiToken
from games import refusals
from games.membership import strangers

_OPEN = (
    r"/",
    r"/(about|privacy|terms|rules/\w+)/",
    r"/(accounts|guest|welcome|unsubscribe|language)/.*",  # the ways in, and links in mail
    r"/(robots\.txt|favicon\.ico|manifest\.webmanifest|service-worker\.js|i18n/catalog\.js)",
)
_TABLE = r"/(?:m|api/v1/matches)/(\w+)(?:/.*)?"
_BY_LINK = {
    _TABLE: strangers.have_link_to_table,
    r"/(?:api/v1/)?tournaments/(\w+)(?:/.*)?": strangers.have_link_to_tournament,
    r"/(?:api/v1/)?clubs/(\w+)(?:/.*)?": strangers.have_link_to_club,
    r"/records/(\w+)/.*": strangers.have_link_to_upload,
}


class Gate(MiddlewareMixin):
    def process_view(
        self, request: HttpRequest, view: Callable[..., object], *arguments: object
    ) -> HttpResponse | None:
        if not strangers.are_kept_out() or request.user.is_authenticated or _lets_in(request):
            return None
        if request.path_info.startswith("/api/"):
            body = refusals.error_body(strangers.refusal())
            return JsonResponse(body, status=401, headers={"WWW-Authenticate": "Bearer"})
        if request.htmx:  # type: ignore[attr-defined]
            return HttpResponseClientRefresh()
        # The address that a form was sent to may have no page.
        return redirect_to_login(request.get_full_path() if request.method == "GET" else "/")

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        """Keeps a table's pass, which its page needs for the socket and the API."""
        table = "pass" in request.GET and re.fullmatch(_TABLE, request.path_info)
        if table and strangers.have_pass(table[1], request.GET, {}):
            response.set_cookie(
                strangers.pass_cookie(table[1]),
                strangers.pass_to(table[1]),
                secure=settings.SESSION_COOKIE_SECURE,
                httponly=True,
                samesite="Lax",
            )
        return response


def _lets_in(request: HttpRequest) -> bool:
    path = request.path_info
    if any(re.fullmatch(pattern, path) for pattern in _OPEN) or _has_token(request):
        return True
    return any(
        (found := re.fullmatch(pattern, path)) and opens(found[1], request.GET, request.COOKIES)
        for pattern, opens in _BY_LINK.items()
    )


def _has_token(request: HttpRequest) -> bool:
    scheme, _, text = request.headers.get("Authorization", "").partition(" ")
    is_call = request.path_info.startswith("/api/") and scheme.lower() == "bearer"
    return is_call and ApiToken.objects.find(text.strip()) is not None
