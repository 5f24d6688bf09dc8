"""allauth's letters, in the language of the account that they concern."""

import logging
from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import get_adapter
from django.conf import settings
from django.utils import timezone, translation

from accounts import identity
from accounts.models import User
from accounts.zones import known_zones

logger = logging.getLogger(__name__)


def send(template: str, address: str, context: dict[str, Any]) -> bool:
    """False if the mail server is down, which must not turn a finished change into an error."""
    reader = context.get("user") or User.objects.filter(email=address.lower()).first() or User()
    zone = reader.time_zone if reader.time_zone in known_zones() else None
    site = {
        "name": identity.name(),
        "domain": urlsplit(settings.SITE_URL or settings.LOCAL_URL).netloc,
    }
    context = {"email": address, **context, "current_site": site}
    with (
        translation.override(reader.language or translation.get_language()),
        timezone.override(zone or timezone.get_default_timezone()),
    ):
        letter = get_adapter().render_mail(template, address, context)
    try:
        letter.send()
    except OSError as error:
        logger.error("Could not send %s: %s", template, type(error).__name__)
        return False
    return True


def tell_of_change(
    template: str, user: User, context: dict[str, Any] | None = None, address: str | None = None
) -> None:
    """A security letter. No setting or limit holds it back, but a mistyped address gets none."""
    verified = user.emailaddress_set.filter(verified=True)  # type: ignore[attr-defined]
    if address := address or verified.values_list("email", flat=True).first():
        send(template, address, {"user": user, "timestamp": timezone.now(), **(context or {})})
