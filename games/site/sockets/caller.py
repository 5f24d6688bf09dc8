"""Who is at the other end of a socket, and whether they are still signed in."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.http import HttpRequest, parse_cookie
from django.http.request import split_domain_port, validate_host
from django.utils import timezone, translation

from accounts.models import ApiToken, User
from games.rules.phrase import gettext_noop
from games.site import limits
from games.site.refusals import ForbiddenError, UnauthenticatedError


@dataclass(frozen=True, eq=False)
class Caller:
    address: str
    language: str
    user: User | None = None
    token_id: int | None = None
    session_key: str | None = None

    @property
    def user_id(self) -> int | None:
        return self.user.pk if self.user else None


def caller_of(scope: Mapping[str, Any]) -> Caller:
    """Finds the token's owner, or else the session's. With neither, the caller is a spectator."""
    headers = {name.decode("latin1"): value.decode("latin1") for name, value in scope["headers"]}
    request = HttpRequest()
    request.COOKIES = parse_cookie(headers.get("cookie", ""))
    request.META["HTTP_ACCEPT_LANGUAGE"] = headers.get("accept-language", "")
    language = translation.get_language_from_request(request)
    address = limits.address((scope.get("client") or [""])[0])
    if "authorization" in headers:
        token = _token_in(headers["authorization"])
        return Caller(address, token.user.language or language, token.user, token_id=token.pk)
    request.session = SessionStore(request.COOKIES.get(settings.SESSION_COOKIE_NAME))
    if not isinstance(user := auth.get_user(request), User):
        return Caller(address, language)
    # A browser sends the cookie from any site's page, and always says which.
    if "origin" in headers and not _is_ours(headers["origin"], headers.get("host", "")):
        raise ForbiddenError(gettext_noop("a session works only from this site's own pages"))
    return Caller(address, user.language or language, user, session_key=request.session.session_key)


def lapsed(callers: Collection[Caller]) -> set[Caller]:
    """Picks those who have signed out, changed password, lost their token or been suspended."""
    users = {caller: caller.user for caller in callers if caller.user}
    active = User.objects.filter(pk__in={user.pk for user in users.values()}, is_active=True)
    passwords = dict(active.values_list("pk", "password"))
    tokens = ApiToken.objects.filter(pk__in={caller.token_id for caller in users})
    sessions = Session.objects.filter(
        pk__in={caller.session_key for caller in users}, expire_date__gt=timezone.now()
    )
    proofs = {*tokens.values_list("pk", flat=True), *sessions.values_list("pk", flat=True)}
    return {
        caller
        for caller, user in users.items()
        if user.pk not in passwords
        or (caller.token_id or caller.session_key) not in proofs
        or (caller.session_key and passwords[user.pk] != user.password)
    }


def _token_in(authorization: str) -> ApiToken:
    scheme, _, text = authorization.partition(" ")
    if scheme.lower() == "bearer" and (token := ApiToken.objects.find(text.strip())):
        return token
    raise UnauthenticatedError(gettext_noop("that token is unknown or revoked"))


def _is_ours(origin: str, host: str) -> bool:
    """Scheme, host and port must all agree, which is more than Channels' own validator asks."""
    if origin == settings.SITE_URL:
        return True
    if settings.PUBLIC_SITE:
        return False
    known = validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)
    return known and origin.partition("://")[2] == host
