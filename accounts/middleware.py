"""Each request runs in its reader's language and time zone, and a guest can reach the entrance."""

from collections.abc import Callable

from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone, translation

from accounts.models import User
from accounts.zones import known_zones

Handler = Callable[[HttpRequest], HttpResponse]


def preferences(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        zone = request.COOKIES.get("time_zone", "")  # set by site.js
        zone = zone if zone and zone in known_zones() else ""
        if request.user.is_authenticated:
            user = request.user
            language = request.LANGUAGE_CODE if "Accept-Language" in request.headers else ""
            _keep_if_unset(user, language=language, time_zone=zone)
            zone = user.time_zone if user.time_zone in known_zones() else ""
            if user.language:
                translation.activate(user.language)
                request.LANGUAGE_CODE = user.language
        with timezone.override(zone or None):
            return get_response(request)

    return middleware


def guests_as_visitors(get_response: Handler) -> Handler:
    """allauth sends away from its forms whoever is signed in, and gives them a member's pages."""

    def middleware(request: HttpRequest) -> HttpResponse:
        at_entrance = request.path.startswith("/accounts/")
        is_guest = at_entrance and getattr(request.user, "is_guest", False)
        if is_guest and request.path != reverse("account_logout"):
            request.guest, request.user = request.user, AnonymousUser()  # type: ignore[attr-defined]
        return get_response(request)

    return middleware


def renew_guests(get_response: Handler) -> Handler:
    """A guest has no password to sign in with, so each day's first visit renews the session."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if getattr(request.user, "is_guest", False):
            today = timezone.now().date().isoformat()
            if request.session.get("renewed") != today:
                request.session["renewed"] = today  # saving a session starts its time anew
        return get_response(request)

    return middleware


def _keep_if_unset(user: User, **detected: str) -> None:
    """Mail is written when no browser is there to ask."""
    new = {field: value for field, value in detected.items() if value and not getattr(user, field)}
    if new:
        User.objects.filter(pk=user.pk).update(**new)
        user.refresh_from_db(fields=list(new))
