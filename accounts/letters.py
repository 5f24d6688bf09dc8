"""allauth's letters, in the language of the account that they concern.

They are stored for the worker to send, so that no request waits for the mail server.
"""

from datetime import timedelta
from email.utils import make_msgid
from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import get_adapter
from django.conf import settings
from django.core.cache import cache
from django.core.mail import EmailMessage
from django.utils import timezone, translation

from accounts import identity
from accounts.models import Letter, User
from accounts.zones import zone_named

_TROUBLE = "mail:trouble"
_REFUSED = "mail:refused"  # the readers refused for no clear reason since a letter last went


def send(template: str, address: str, context: dict[str, Any]) -> None:
    reader = context.get("user") or User.objects.filter(email=address.lower()).first() or User()
    url = urlsplit(settings.SITE_URL or settings.LOCAL_URL)
    site = {"name": identity.name(), "domain": url.netloc}
    context = {"email": address, **context, "current_site": site}
    with (
        translation.override(reader.language or translation.get_language()),
        timezone.override(zone_named(reader.time_zone)),
    ):
        letter = get_adapter().render_mail(template, address, context)
    Letter.objects.create(
        user_id=reader.pk,
        address=address,
        subject=letter.subject,
        body=letter.body,
        message_id=make_msgid(domain=url.hostname),
    )


def tell_of_change(
    template: str, user: User, context: dict[str, Any] | None = None, address: str | None = None
) -> None:
    """Sends a security letter.

    No setting or limit holds it back, but a mistyped address gets none.
    """
    verified = user.emailaddress_set.filter(verified=True)  # type: ignore[attr-defined]
    if address := address or verified.values_list("email", flat=True).first():
        send(template, address, {"user": user, "timestamp": timezone.now(), **(context or {})})


def compose(letter: Letter) -> EmailMessage:
    headers = {"Message-ID": letter.message_id, "Auto-Submitted": "auto-generated"}
    return EmailMessage(
        letter.subject, letter.body, identity.sender(), [letter.address], headers=headers
    )


def trouble() -> str:
    """Says why mail cannot leave the site just now. It is empty while mail can."""
    return str(cache.get(_TROUBLE, ""))


def note_trouble(reason: str, lasting: timedelta) -> None:
    cache.set(_TROUBLE, reason, lasting.total_seconds())


def note_refusal(reason: str, user_id: int | None, lasting: timedelta, *, is_new: bool) -> None:
    """One refused reader may have a bad address. Two, with no letter gone between, are trouble.

    A retry adds nobody, or two bad addresses would raise the alarm after every letter that went.
    """
    refused = cache.get(_REFUSED, set()) | ({user_id} if is_new else set())
    cache.set(_REFUSED, refused, lasting.total_seconds())
    if len(refused) > 1:
        note_trouble(reason, lasting)


def note_success() -> None:
    cache.delete_many([_TROUBLE, _REFUSED])
