"""The site's own name, contact and banner, which every page and letter shows."""

from email.headerregistry import Address
from email.utils import parseaddr
from typing import NamedTuple
from zlib import crc32

from django.conf import settings
from django.core.cache import caches
from django.utils.translation import get_language

from accounts.models import Identity

KEPT_FOR = 10  # seconds, which is how long other processes take to see a change
_KEY, _FRESH = "identity", "identity:fresh"


class Banner(NamedTuple):
    text: str
    language: str
    mark: str  # kept by a browser that has dismissed it, and different for a new text


def current() -> Identity:
    kept = caches["local"]
    if not kept.get(_FRESH):
        kept.set(_KEY, Identity.objects.first() or Identity(), None)
        kept.set(_FRESH, True, KEPT_FOR)
    return last_known()


def last_known() -> Identity:
    """Gives the identity without asking the database, which may be the very thing that failed."""
    identity: Identity = caches["local"].get(_KEY) or Identity()
    return identity


def forget() -> None:
    caches["local"].delete(_FRESH)


def name() -> str:
    return str(current())


def contact() -> str:
    return current().contact or str(settings.CONTACT)


def banner_of(site: Identity) -> Banner | None:
    """Gives the banner in the active language, or else in the first language that has one."""
    if not (texts := site.banners):
        return None
    written = [code for code, _ in settings.LANGUAGES if code in texts] or list(texts)
    language = get_language() if get_language() in texts else written[0]
    mark = crc32(repr(sorted(texts.items())).encode())
    return Banner(texts[language], language, f"{mark:x}")


def sender() -> str:
    """Gives the sender of mail, which bears the site's name unless the host has set a sender."""
    if settings.MAIL_FROM or not (own := current().name):
        return str(settings.DEFAULT_FROM_EMAIL)
    return str(Address(own, addr_spec=parseaddr(settings.DEFAULT_FROM_EMAIL)[1]))
