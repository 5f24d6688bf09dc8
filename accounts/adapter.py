"""Where this site departs from allauth's defaults."""

import threading
import unicodedata
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.models import EmailAddress
from allauth.account.stages import LoginStage
from allauth.account.utils import get_next_redirect_url, passthrough_next_redirect_url
from allauth.core import ratelimit
from allauth.mfa.adapter import DefaultMFAAdapter
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import HASH_SESSION_KEY
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext

from accounts import guests, identity, letters, provider
from accounts.models import NAME_TAKEN, SignUpLink, User
from accounts.names import name_key

LINK_IN_SESSION = "sign_up_link"

# The header shows as much, and a notice would push a phone's card table down.
_UNSAID = {"account/messages/logged_in.txt", "account/messages/logged_out.txt"}
_MAIL_SENT = "account/messages/email_confirmation_sent.txt"

# allauth refuses whoever has waited a second for a count's lock, so a crowd queues here instead.
_counting = threading.Lock()


class KeepDestination(LoginStage):  # type: ignore[misc]
    """A sign-in by a reset link has `next` only in its request, which a second factor outlasts."""

    key = "destination"

    def handle(self) -> tuple[None, bool]:
        self.login.redirect_url = self.login.redirect_url or get_next_redirect_url(self.request)
        return None, True


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        code = request.session.get(LINK_IN_SESSION, "")
        return settings.SIGN_UP == "open" or SignUpLink.objects.usable().filter(code=code).exists()

    def clean_username(self, username: str, shallow: bool = False) -> str:
        # Some keyboards send an accent apart from its letter.
        name: str = super().clean_username(unicodedata.normalize("NFKC", username), shallow=True)
        if not shallow and User.objects.named(name).first() not in (
            None,
            guests.behind(self.request),
        ):
            raise ValidationError(NAME_TAKEN, code="name_taken")
        return name

    def new_user(self, request: HttpRequest) -> User:
        """A guest who signs up keeps their row, and so their seats and history."""
        guest = guests.behind(request)
        if guest is None:
            return User()
        EmailAddress.objects.filter(user=guest).delete()  # of an earlier try
        return guest

    def save_user(self, request: HttpRequest, user: User, form: Any, commit: bool = True) -> User:
        """Saves the account.

        Where an address must be verified first, a guest plays on as one until then.
        """
        was_guest = user.is_guest
        if settings.ACCOUNT_EMAIL_VERIFICATION != "mandatory":
            user.is_guest, user.origin = False, ""
        super().save_user(request, user, form, commit)
        if was_guest:
            request.session[HASH_SESSION_KEY] = user.get_session_auth_hash()
        return user

    def confirm_email(self, request: HttpRequest, email_address: EmailAddress) -> bool:
        if confirmed := super().confirm_email(request, email_address):
            User.objects.filter(pk=email_address.user_id).update(is_guest=False, origin="")
        return bool(confirmed)

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: str) -> str:
        """Leaves out the Host header, or each made-up port would earn new guesses."""
        return name_key(credentials.get("email") or credentials.get("username") or "")

    def pre_authenticate(self, request: HttpRequest, **credentials: str) -> None:
        """allauth counts a password as wrong while it is hashed, which shuts out a crowd."""
        self._limit_guesses(request, credentials, wrong=False)

    def authenticate(self, request: HttpRequest, **credentials: str) -> User | None:
        user: User | None = super().authenticate(request, **credentials)
        # Asked again, so that guesses sent all at once learn no more than those sent in turn.
        self._limit_guesses(request, credentials, wrong=user is None)
        return user

    def _limit_guesses(
        self, request: HttpRequest, credentials: dict[str, str], wrong: bool
    ) -> None:
        key = self._get_login_attempts_cache_key(request, **credentials)
        with _counting:
            allowed = ratelimit.consume(request, action="login_failed", key=key, dry_run=not wrong)
        if not allowed:
            raise self.validation_error("too_many_login_attempts")

    def get_login_stages(self) -> list[str]:
        return ["accounts.adapter.KeepDestination", *super().get_login_stages()]

    def get_reauthentication_methods(self, user: User) -> list[dict[str, Any]]:
        """With no password and no second factor, one signs in with the provider again."""
        methods: list[dict[str, Any]] = super().get_reauthentication_methods(user)
        if methods or not (settings.OIDC_URL and user.is_authenticated):
            return methods
        url = reverse("openid_connect_login", args=[settings.OIDC_ID])
        return [{"id": "provider", "description": settings.OIDC_NAME, "url": url}]

    def is_reauthentication_required(self, *, app: str, **kwargs: Any) -> bool:
        user = self.request.user
        if getattr(user, "is_guest", False):  # who has nothing to be asked for
            return False
        if super().get_reauthentication_methods(user):
            return bool(super().is_reauthentication_required(app=app, **kwargs))
        return not provider.signed_in_lately(self.request)

    def get_email_confirmation_url(self, request: HttpRequest, emailconfirmation: Any) -> str:
        """Carries `next`, since the mail may be opened in a browser that knows nothing of it."""
        url: str = super().get_email_confirmation_url(request, emailconfirmation)
        if destination := get_next_redirect_url(request):
            sign_in = reverse("account_login", query={"next": destination})
            return f"{url}?{urlencode({'next': sign_in})}"
        return url

    def get_reset_password_from_key_url(self, key: str) -> str:
        url = super().get_reset_password_from_key_url(key)
        return str(passthrough_next_redirect_url(self.request, url, "next"))

    def format_email_subject(self, subject: str) -> str:
        return f"[{identity.name()}] {subject}"

    def get_from_email(self) -> str:
        return identity.sender()

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        """Stores a letter that someone asked for.

        If it will not go at once, the next page says so.
        """
        if not ratelimit.consume(self.request, action="letter", key=email.lower()):
            self.request.mail_failed = True
            refusal = gettext(
                "Nothing was sent: that address has just had several letters. "
                "Use the last of them, or try again in a few minutes."
            )
            messages.error(self.request, refusal)
            return
        letters.send(template_prefix, email, context)
        if letters.trouble():
            delay = gettext("This site's mail is held up. Your letter will go as soon as it can.")
            messages.warning(self.request, delay)

    def send_notification_mail(
        self,
        template_prefix: str,
        user: User,
        context: dict[str, Any] | None = None,
        email: str | None = None,
    ) -> None:
        origin = {
            "ip": self.get_client_ip(self.request),
            "user_agent": self.get_http_user_agent(self.request),
        }
        letters.tell_of_change(template_prefix, user, origin | (context or {}), email)

    def add_message(
        self,
        request: HttpRequest,
        level: int,
        message_template: str | None = None,
        message_context: dict[str, Any] | None = None,
        *args: Any,
        **kwargs: Any,
    ) -> None:
        if message_template == _MAIL_SENT:
            signing_up = bool(message_context and message_context.get("signup"))
            on_the_way = signing_up and get_next_redirect_url(request)  # to a table, most often
            can_wait = on_the_way and settings.ACCOUNT_EMAIL_VERIFICATION != "mandatory"
            if can_wait or hasattr(request, "mail_failed"):
                return
        if message_template not in _UNSAID:
            super().add_message(request, level, message_template, message_context, *args, **kwargs)


class SecondFactorAdapter(DefaultMFAAdapter):  # type: ignore[misc]
    def get_totp_issuer(self) -> str:
        return identity.name().replace(":", "")  # to an authenticator, a colon ends the name
