"""The club's own sign-in. An identity opens only the account that made it or connected it.

No address, verified or not, ever leads into an account that exists.
"""

import hashlib
import logging
from collections.abc import Callable
from typing import Any

from allauth.account.adapter import get_adapter
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.helpers import render_authentication_error
from allauth.socialaccount.models import SocialLogin
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from requests import RequestException

from accounts import guests, names
from accounts.models import User

View = Callable[..., HttpResponse]

logger = logging.getLogger(__name__)


class ProviderAdapter(DefaultSocialAccountAdapter):  # type: ignore[misc]
    def new_user(self, request: HttpRequest, sociallogin: SocialLogin) -> User:
        return User()  # only a draft, so not yet a guest's own row

    def populate_user(
        self, request: HttpRequest, sociallogin: SocialLogin, data: dict[str, Any]
    ) -> User:
        # Another provider, set up later, may use the same identifiers for other people.
        issuer = hashlib.sha256(settings.OIDC_URL.encode()).hexdigest()[:8]
        sociallogin.account.uid = f"{issuer}:{sociallogin.account.uid}"
        sociallogin.account.extra_data = {}  # the site has no use for a real name or a picture
        guest = guests.behind(request)
        name = guest.username if guest else str(data.get("username") or "").partition("@")[0]
        wanted = {"username": names.fitted(name), "email": data.get("email")}
        user: User = super().populate_user(request, sociallogin, wanted)
        return user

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
        if exception:
            logger.warning("Signing in with the provider failed: %r", exception)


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
