"""Closes a site by invitation. A guest, or someone not signed in, gets only what is named here."""

import re
from collections.abc import Callable

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django_htmx.http import HttpResponseClientRefresh

from accounts.models import ApiToken, User
from accounts.sessions import signed_in
from games.players import strangers
from games.site import refusals

_OPEN = (
    r"/",
    r"/(about|privacy|terms|lesson|tv|rules/\w+)/",
    r"/(accounts|guest|welcome|unsubscribe|language)/.*",  # the ways in, and links in mail
    r"/pictures/.*",  # their addresses are signed
    r"/(robots\.txt|favicon\.ico|manifest\.webmanifest|service-worker\.js)",
)
_FOR_GUESTS = (
    r"/(matches/(mine|next)|inbox|inbox/calls)/",
    r"/settings/((guest|correspondence|devices|blocks|data)/.*)?",
    r"/(api/v1/)?players/[^/]+/report/?",
    r"/api/v1/(games|me)",
    r"/api/v1/me/(turns|progress|matches|invitations|inbox|push|notifications)(/.*)?",
    r"/api/v1/me/(blocks|mutes|vacation|night)(/.*)?",
)
_TABLE = r"/(?:m|invitations|api/v1/matches)/(\w+)(?:/.*)?"
_TOURNAMENT = r"/(?:api/v1/)?tournaments/(\w+)(?:/.*)?"
_CLUB = r"/(?:api/v1/)?clubs/(\w+)(?:/.*)?"
_GUESTS_OWN = {
    _TABLE: strangers.is_own_table,
    _TOURNAMENT: strangers.is_own_tournament,
    _CLUB: strangers.is_own_club,
}
_BY_LINK = {
    _TABLE: strangers.have_link_to_table,
    _TOURNAMENT: strangers.have_link_to_tournament,
    _CLUB: strangers.have_link_to_club,
    r"/s/(\w+)/.*": strangers.have_link_to_series,
    r"/(?:p|api/v1/positions)/(\w+)(?:/.*)?": strangers.have_link_to_position,
    r"/records/(\w+)/.*": strangers.have_link_to_upload,
}


class Gate(MiddlewareMixin):
    def process_view(
        self, request: HttpRequest, view: Callable[..., object], *arguments: object
    ) -> HttpResponse | None:
        if not strangers.is_outsider(request.user):
            return None
        caller = _owner_of_token(request) or signed_in(request)
        if not strangers.is_outsider(caller) or _is_open(request):
            return None
        if caller and _is_open_to_guest(request.path_info, caller):
            return None
        refusal = strangers.refusal(caller)
        if request.path_info.startswith("/api/"):
            status = refusals.HTTP_STATUS[refusal.code]
            headers = {} if caller else {"WWW-Authenticate": "Bearer"}
            return JsonResponse(refusals.error_body(refusal), status=status, headers=headers)
        if request.htmx:  # type: ignore[attr-defined]
            return HttpResponseClientRefresh()
        if caller:
            context = {"reason": refusals.sentence_of(refusal)}
            return render(request, "players/members_only.html", context, status=403)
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


def _is_open(request: HttpRequest) -> bool:
    path = request.path_info
    if any(re.fullmatch(pattern, path) for pattern in _OPEN):
        return True
    return any(
        (found := re.fullmatch(pattern, path)) and opens(found[1], request.GET, request.COOKIES)
        for pattern, opens in _BY_LINK.items()
    )


def _is_open_to_guest(path: str, guest: User) -> bool:
    return any(re.fullmatch(pattern, path) for pattern in _FOR_GUESTS) or any(
        (found := re.fullmatch(pattern, path)) and is_own(found[1], guest)
        for pattern, is_own in _GUESTS_OWN.items()
    )


def _owner_of_token(request: HttpRequest) -> User | None:
    scheme, _, text = request.headers.get("Authorization", "").partition(" ")
    is_call = request.path_info.startswith("/api/") and scheme.lower() == "bearer"
    token = ApiToken.objects.find(text.strip()) if is_call else None
    return token.user if token else None
