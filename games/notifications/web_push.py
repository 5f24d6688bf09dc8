"""Notices as a push (RFC 8030, 8291, 8292). A locked screen shows it, so it names no card."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from email.utils import parseaddr
from urllib.parse import urlsplit

from django.conf import settings
from django.core.cache import cache
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.crypto import salted_hmac
from django.utils.text import Truncator
from django.utils.translation import gettext
from py_vapid import Vapid
from pywebpush import WebPusher

from accounts import identity
from accounts.models import Device, User
from games.notifications import letters
from games.notifications.calls import Request
from games.notifications.models import Kind, Notice, PushKey
from games.notifications.timing import Item, zone_of

LONGEST_BODY = 400  # characters: a push holds 4 KB
KEPT_FOR = timedelta(days=1)  # by the service, for a device that is off
KEPT_IF_LIVE = timedelta(minutes=10)
KEPT_AT_LEAST = timedelta(minutes=1)  # Microsoft's service refuses a TTL of 0
SIGNED_FOR = timedelta(hours=12)
SIGNED_EVERY = timedelta(hours=6)  # Apple's asks for no more than one token an hour
# Apple's service refuses a sender at a name that the internet does not know.
_PRIVATE_DOMAINS = {"arpa", "home", "internal", "invalid", "lan", "local", "localhost", "test"}
_NO_SENDER = "mailto:tapete@example.org"


@dataclass(frozen=True)
class Message:
    title: str
    body: str
    url: str
    life: timedelta
    notices: Sequence[Notice] = ()


def compose(reader: User, items: Sequence[Item]) -> Message:
    """Gives the news of one table, or of one other thing. With no items, it gives a test."""
    language = reader.language or settings.LANGUAGE_CODE
    with translation.override(language), timezone.override(zone_of(reader)):
        if not items:
            url = letters.link_to(reverse("correspondence_settings"))
            return Message(
                identity.name(), gettext("Notifications reach this device."), url, KEPT_IF_LIVE
            )
        told = letters.section_of(sorted(items, key=lambda it: Kind.values.index(it.notice.kind)))
        life = KEPT_IF_LIVE if told.match and told.match.live else KEPT_FOR
        if told.deadline:
            life = told.deadline - timezone.now()
        body = Truncator(" ".join(told.lines) or told.action).chars(LONGEST_BODY)
        title = " · ".join(
            filter(None, [letters.with_opponents(reader, told), identity.current().name])
        )
        return Message(title, body, told.link, life, [item.notice for item in items])


def request_for(device: Device, origin: str, message: Message) -> Request:
    text = {
        "title": message.title,
        "body": message.body,
        "url": message.url,
        # By these the device later finds out whether to close it. A turn that opened on screen
        # counts as read, and is pushed all the same if its player leaves it unplayed.
        "notices": [notice.pk for notice in message.notices],
        "unread": not any(notice.read for notice in message.notices),
    }
    keys = {"p256dh": device.p256dh, "auth": device.auth}
    pusher = WebPusher({"endpoint": device.endpoint, "keys": keys})
    sealed = pusher.encode(json.dumps(text, ensure_ascii=False).encode(), "aes128gcm")
    headers = {
        "Authorization": _authorization(origin),
        "Content-Encoding": "aes128gcm",
        "TTL": str(int(max(message.life, KEPT_AT_LEAST).total_seconds())),
        "Urgency": "high",
        # It replaces one that still waits at the service, which must not learn a table's address.
        "Topic": _digest("push", f"{device.pk} {message.url}")[:32],
    }
    return Request(device.endpoint, headers, sealed["body"])


def _authorization(origin: str) -> str:
    """All processes share one token for each service."""
    key, sender, now = PushKey.of_site(), _sender(), timezone.now()
    name = "vapid:" + _digest("vapid", f"{key.secret} {origin} {sender}")
    token, renew_at = cache.get(name, ("", now))
    if renew_at <= now:
        claims = {"aud": origin, "sub": sender, "exp": int((now + SIGNED_FOR).timestamp())}
        vapid = Vapid(key.private, conf={"no-strict": True})  # which would refuse a site's port
        token = vapid.sign(claims)["Authorization"]
        cache.set(name, (token, now + SIGNED_EVERY), SIGNED_FOR.total_seconds())
    return str(token)


def _sender() -> str:
    """Gives the address to which a push service may write."""
    contact, mail_from = (parseaddr(each)[1] for each in (identity.contact(), identity.sender()))
    site = settings.SITE_URL if settings.PUBLIC_SITE else ""
    for sender, host in (
        (f"mailto:{contact}", contact.partition("@")[2]),
        (site, urlsplit(site).hostname or ""),
        (f"mailto:{mail_from}", mail_from.partition("@")[2]),
    ):
        name, _, domain = host.lower().rpartition(".")
        if name and not domain.isdigit() and domain not in _PRIVATE_DOMAINS:
            return sender
    return _NO_SENDER


def _digest(purpose: str, text: str) -> str:
    return salted_hmac(purpose, text, algorithm="sha256").hexdigest()
