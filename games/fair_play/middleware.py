"""A random cookie, set and read only at a sign-in, that shows which accounts share a browser."""

import secrets
from collections.abc import Callable
from hashlib import sha256

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from accounts.models import User
from games.fair_play.models import BROWSER_KEPT_FOR, Browser, Conduct

COOKIE = "browser"
MOST_BROWSERS = 20  # remembered for one account
MATCHES_WEIGHED_AGAIN = 20

Handler = Callable[[HttpRequest], HttpResponse]


def note_sign_ins(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        before = request.user.pk
        response = get_response(request)
        if isinstance(user := request.user, User) and user.pk != before and not user.is_guest:
            if not (cookie := request.COOKIES.get(COOKIE)):
                response.set_cookie(
                    COOKIE,
                    cookie := secrets.token_urlsafe(),
                    max_age=BROWSER_KEPT_FOR,
                    secure=settings.SESSION_COOKIE_SECURE,
                    httponly=True,
                    samesite="Lax",
                )
            _note(user, sha256(cookie.encode(errors="replace")).hexdigest())
        return response

    return middleware


def _note(user: User, digest: str) -> None:
    _, is_new = user.browsers.update_or_create(
        digest=digest, defaults={"signed_in_at": timezone.now()}
    )
    if not is_new:
        return
    user.browsers.filter(pk__in=user.browsers.order_by("-signed_in_at")[MOST_BROWSERS:]).delete()
    others = Browser.objects.filter(digest=digest).exclude(user=user).values("user")
    together = Conduct.objects.filter(match__seats__user=user).filter(match__seats__user__in=others)
    if latest := list(
        together.order_by("-number").values_list("pk", flat=True)[:MATCHES_WEIGHED_AGAIN]
    ):
        Conduct.objects.filter(pk__in=latest).update(weighed=False)
