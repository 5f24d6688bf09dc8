"""The secret keys that the site has run with.

A guest has only a link and a session, and both rest on the key. So each key is stored in the
database, and thus in every kind of backup, and a guest outlasts a new machine or a new key. An old
key opens no session of a member's, and no link that resets a password.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.models import Session
from django.db import transaction
from django.utils import timezone

from accounts.models import SiteKey, User


def known() -> set[str]:
    return {settings.SECRET_KEY, *SiteKey.objects.values_list("secret", flat=True)}


def adopt() -> None:
    """Stores the key in the settings as the latest. Call it while no other thread runs."""
    last = SiteKey.objects.order_by("adopted_at").last()
    if last and last.secret == settings.SECRET_KEY:
        return
    with transaction.atomic():
        SiteKey.objects.update_or_create(secret=settings.SECRET_KEY)
        if last:
            _sign_guests_sessions_again(last.secret)


def _sign_guests_sessions_again(old_key: str) -> None:
    guests = {str(guest.pk): guest for guest in User.objects.filter(is_guest=True, is_active=True)}
    with _secret_key(old_key):
        current = Session.objects.filter(expire_date__gt=timezone.now())
        valid = [
            (session, data, guest)
            for session in current
            if (guest := guests.get((data := session.get_decoded()).get(SESSION_KEY, "")))
            and data.get(HASH_SESSION_KEY) == guest.get_session_auth_hash()
        ]
    for session, data, guest in valid:
        signed = data | {HASH_SESSION_KEY: guest.get_session_auth_hash()}
        Session.objects.save(session.pk, signed, session.expire_date)


@contextmanager
def _secret_key(key: str) -> Iterator[None]:
    """Django reads a session only with the key in the settings."""
    own, settings.SECRET_KEY = settings.SECRET_KEY, key
    try:
        yield
    finally:
        settings.SECRET_KEY = own
