"""Notices as a push (RFC 8030, 8291, 8292). A locked screen shows it, so it names no card."""

import asyncio
import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from email.utils import parseaddr

import aiohttp
from django.conf import settings
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.crypto import salted_hmac
from django.utils.text import Truncator
from django.utils.translation import gettext
from py_vapid import Vapid
from pywebpush import WebPusher

from accounts import identity
from accounts.models import Device, User
from games.models.notice import Kind
from games.models.push import PushKey
from games.notifications import letters
from games.notifications.timing import Item, zone_of

PATIENCE = 10  # seconds for the whole exchange, however slowly the answer drips
LONGEST_BODY = 400  # characters: a push holds 4 KB
KEPT_FOR = timedelta(days=1)  # by the service, for a device that is off
KEPT_IF_LIVE = timedelta(minutes=10)
SIGNED_FOR = timedelta(hours=12)


@dataclass(frozen=True)
class Message:
    title: str
    body: str
    url: str
    life: timedelta


@dataclass(frozen=True)
class Request:
    endpoint: str
    headers: dict[str, str]
    body: bytes


def compose(reader: User, items: Sequence[Item]) -> Message:
    """The news of one table, or of one other thing. With no items, a test."""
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
        return Message(title, body, told.link, life)


def request_for(device: Device, origin: str, message: Message) -> Request:
    text = {"title": message.title, "body": message.body, "url": message.url}
    keys = {"p256dh": device.p256dh, "auth": device.auth}
    pusher = WebPusher({"endpoint": device.endpoint, "keys": keys})
    sealed = pusher.encode(json.dumps(text, ensure_ascii=False).encode(), "aes128gcm")
    claims = {
        "aud": origin,
        "sub": _sender(),
        "exp": int((timezone.now() + SIGNED_FOR).timestamp()),
    }
    # Its strict check refuses an address at a host with no dot, as on a private network.
    headers = Vapid(PushKey.of_site().private, conf={"no-strict": True}).sign(claims) | {
        "Content-Encoding": "aes128gcm",
        "TTL": str(max(0, int(message.life.total_seconds()))),
        "Urgency": "high",
        # It replaces one that still waits at the service, which must not learn a table's address.
        "Topic": salted_hmac("push", f"{device.pk} {message.url}").hexdigest()[:32],
    }
    return Request(device.endpoint, headers, sealed["body"])


def post(request: Request) -> int:
    """The status of the answer, whose body is not read. It uses no database, so any thread may."""

    async def exchange() -> int:
        async with aiohttp.request(
            "POST",
            request.endpoint,
            data=request.body,
            headers=request.headers,
            allow_redirects=False,
            timeout=aiohttp.ClientTimeout(total=PATIENCE),
        ) as answer:
            return answer.status

    return asyncio.run(exchange())


def _sender() -> str:
    """Whom a push service may write to. Apple's refuses an address that is not real."""
    if settings.PUBLIC_SITE and not identity.contact():
        return str(settings.SITE_URL)
    return f"mailto:{parseaddr(identity.contact() or settings.DEFAULT_FROM_EMAIL)[1]}"
