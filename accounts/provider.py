"""The club's own sign-in. An identity opens only the account that made it or connected it.

No address, verified or not, ever leads into an account that exists.
"""

import hashlib
import logging
import time
from collections.abc import Callable
from typing import Any

from allauth.account import app_settings
from allauth.account.adapter import get_adapter
from allauth.core.exceptions import ImmediateHttpResponse
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.helpers import render_authentication_error
from allauth.socialaccount.models import SocialAccount, SocialLogin
from allauth.socialaccount.providers.base import AuthProcess
from allauth.socialaccount.providers.openid_connect.provider import OpenIDConnectProvider
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from requests import RequestException

from accounts import guests, names
from accounts.models import User

View = Callable[..., HttpResponse]

PROOF_IN_SESSION = "provider_proof"  # who last proved themselves to the provider, and when

logger = logging.getLogger(__name__)


class ClubProvider(OpenIDConnectProvider):  # type: ignore[misc]
    package = OpenIDConnectProvider.get_package()  # where allauth finds its addresses

    def get_auth_params_from_request(self, request: HttpRequest, action: str) -> dict[str, str]:
        """Whoever is signed in must prove themselves anew. allauth would let a link choose."""
        return {"max_age": "0", "prompt": "login"} if request.user.is_authenticated else {}


class ProviderAdapter(DefaultSocialAccountAdapter):  # type: ignore[misc]
    def new_user(self, request: HttpRequest, sociallogin: SocialLogin) -> User:
        return User()  # only a draft, so not yet a guest's own row

    def populate_user(
        self, request: HttpRequest, sociallogin: SocialLogin, data: dict[str, Any]
    ) -> User:
        # Another provider, set up later, may use the same identifiers for other people.
        issuer = hashlib.sha256(settings.OIDC_URL.encode()).hexdigest()[:8]
        sociallogin.account.uid = f"{issuer}:{sociallogin.account.uid}"
        token = sociallogin.account.extra_data.get("id_token", {})
        sociallogin.state["auth_time"] = token.get("auth_time")
        sociallogin.account.extra_data = {}  # the site has no use for a real name or a picture
        guest = guests.behind(request)
        name = guest.username if guest else str(data.get("username") or "").partition("@")[0]
        wanted = {"username": names.fitted(name), "email": data.get("email")}
        user: User = super().populate_user(request, sociallogin, wanted)
        return user

    def pre_social_login(self, request: HttpRequest, sociallogin: SocialLogin) -> None:
        """Signing in again keeps the session, and its pushes, where allauth would sign out."""
        proof = {"uid": sociallogin.account.uid, "at": sociallogin.state["auth_time"]}
        request.session[PROOF_IN_SESSION] = proof
        if sociallogin.user != request.user or sociallogin.state["process"] != AuthProcess.LOGIN:
            return
        onward = sociallogin.get_redirect_url(request) or reverse(settings.LOGIN_REDIRECT_URL)
        if signed_in_lately(request):
            raise ImmediateHttpResponse(redirect(onward))
        logger.warning("The provider gave no recent auth_time, though it was sent max_age=0")
        context = {"stale": True, "again": sociallogin.provider.get_login_url(request, next=onward)}
        page = render(request, "socialaccount/authentication_error.html", context)
        raise ImmediateHttpResponse(page)

    def save_user(self, request: HttpRequest, sociallogin: SocialLogin, form: Any = None) -> User:
        user: User = get_adapter().new_user(request)
        sociallogin.user = user
        given = form.cleaned_data["email"]
        sociallogin.email_addresses = [
            each for each in sociallogin.email_addresses if each.email.lower() == given
        ]
        if any(each.verified for each in sociallogin.email_addresses):
            user.is_guest, user.origin = False, ""  # there is no letter to wait for
        super().save_user(request, sociallogin, form)
        return user

    def on_authentication_error(
        self,
        request: HttpRequest,
        provider: Any,
        error: str | None = None,
        exception: Exception | None = None,
        extra_context: Any = None,
    ) -> None:
        if exception:  # allauth says only "Invalid id_token", and leaves the reason in the cause
            reason = exception.__cause__ or exception
            logger.warning("Signing in with %s failed: %r", settings.OIDC_URL, reason)


def signed_in_lately(request: HttpRequest) -> bool:
    """Goes by the provider's answer, since the browser can alter what the provider was asked."""
    proof = request.session.get(PROOF_IN_SESSION, {})
    return (
        isinstance(proof.get("at"), int | float)
        and abs(time.time() - proof["at"]) < app_settings.REAUTHENTICATION_TIMEOUT
        and SocialAccount.objects.filter(user=request.user.pk, uid=proof["uid"]).exists()
    )


def patiently(view: View) -> View:
    """allauth asks the provider for its addresses, and does not expect it to be down."""

    @never_cache
    def guarded(request: HttpRequest, provider_id: str) -> HttpResponse:
        try:
            return view(request, provider_id)
        except RequestException as error:
            page: HttpResponse = render_authentication_error(request, provider_id, exception=error)
            return page

    return guarded
