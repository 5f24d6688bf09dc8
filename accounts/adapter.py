"""Where this site departs from allauth's defaults."""

import logging
import unicodedata
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.utils import get_next_redirect_url
from django.conf import settings
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext

from accounts.models import NAME_TAKEN, SignUpLink, User
from accounts.names import name_key

LINK_IN_SESSION = "sign_up_link"

# The header shows as much, and a notice would push a phone's card table down.
_UNSAID = {"account/messages/logged_in.txt", "account/messages/logged_out.txt"}
_MAIL_SENT = "account/messages/email_confirmation_sent.txt"

logger = logging.getLogger(__name__)


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        code = request.session.get(LINK_IN_SESSION, "")
        return settings.SIGN_UP == "open" or SignUpLink.objects.usable().filter(code=code).exists()

    def clean_username(self, username: str, shallow: bool = False) -> str:
        # Some keyboards send an accent apart from its letter.
        name: str = super().clean_username(unicodedata.normalize("NFKC", username), shallow=True)
        if not shallow and User.objects.named(name).exists():
            raise ValidationError(NAME_TAKEN, code="name_taken")
        return name

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: str) -> str:
        """allauth's has the Host header in it, so each made-up port would earn new guesses."""
        return name_key(credentials.get("email") or credentials.get("username") or "")

    def get_email_confirmation_url(self, request: HttpRequest, emailconfirmation: Any) -> str:
        """Carries `next`, since the mail may be opened in a browser that knows nothing of it."""
        url: str = super().get_email_confirmation_url(request, emailconfirmation)
        if destination := get_next_redirect_url(request):
            sign_in = reverse("account_login", query={"next": destination})
            return f"{url}?{urlencode({'next': sign_in})}"
        return url

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        """A mail server that is down must not turn a finished sign-up into an error page."""
        site = {"name": "Tapete", "domain": self.request.get_host()}  # allauth's name is the host
        try:
            super().send_mail(template_prefix, email, {**context, "current_site": site})
        except OSError as error:
            logger.error("Could not send %s: %s", template_prefix, type(error).__name__)
            self.request.mail_failed = True
            messages.error(self.request, gettext("The mail could not be sent. Try again later."))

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
            can_wait = signing_up and settings.ACCOUNT_EMAIL_VERIFICATION != "mandatory"
            if can_wait or hasattr(request, "mail_failed"):
                return
        if message_template not in _UNSAID:
            super().add_message(request, level, message_template, message_context, *args, **kwargs)
