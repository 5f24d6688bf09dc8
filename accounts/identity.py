"""The site's own name, contact and banner, which every page and letter shows."""

from email.utils import parseaddr, quote

from django.conf import settings
from django.core.cache import caches

from accounts.models import Identity

KEPT_FOR = 10  # seconds, which is how long other processes take to see a change
_KEY, _FRESH = "identity", "identity:fresh"


def current() -> Identity:
    kept = caches["local"]
    if not kept.get(_FRESH):
        kept.set(_KEY, Identity.objects.first() or Identity(), None)
        kept.set(_FRESH, True, KEPT_FOR)
    return last_known()


def last_known() -> Identity:
    """It asks no database, which may be the very thing that has failed."""
    identity: Identity = caches["local"].get(_KEY) or Identity()
    return identity


def forget() -> None:
    caches["local"].delete(_FRESH)


def name() -> str:
    return str(current())


def contact() -> str:
    return current().contact or str(settings.CONTACT)


def sender() -> str:
    """Of mail. It bears the site's name, unless the host has set a sender."""
    if settings.MAIL_FROM or not (own := current().name):
        return str(settings.DEFAULT_FROM_EMAIL)
    return f'"{quote(own)}" <{parseaddr(settings.DEFAULT_FROM_EMAIL)[1]}>'
