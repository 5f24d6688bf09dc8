"""Guests: accounts with no password or address, which a browser or a private link holds."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from itertools import count
from typing import Any

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from accounts import keys, names
from accounts.models import User

# Words from the two packs, which read as names in any of the site's languages.
_STEMS = ("Sota", "Caballo", "Rey", "Oros", "Copas", "Espadas", "Bastos", "Dama", "Valet", "Tuz")

View = Callable[..., HttpResponse]


def suggested_name() -> str:
    return f"{secrets.choice(_STEMS)}{10 + secrets.randbelow(90)}"


def create(typed: str, origin: str) -> User:
    """Creates a guest. No name is refused: it is made to fit, and numbered if it is taken."""
    name = stem = names.fitted(typed) or suggested_name()
    for number in map(str, count(2)):
        guest = User(username=name, is_guest=True, origin=origin)
        guest.set_unusable_password()
        if not User.objects.named(name).exists():
            with suppress(IntegrityError):  # taken just now
                guest.save()
                break
        name = stem[: names.LONGEST_NAME - len(number)] + number
    return guest


def key_of(guest: User, secret: str | None = None) -> str:
    """Derives a key from the unusable password.

    That is random, so a new one ends the key and its sessions.
    """
    proof = salted_hmac("guest", f"{guest.pk}:{guest.password}", secret, algorithm="sha256")
    return f"{guest.pk}-{proof.hexdigest()[:32]}"


def private_link(request: HttpRequest, guest: User) -> str:
    """The key is in the fragment, which reaches no log and no other site."""
    return request.build_absolute_uri(f"{reverse('guest_return')}#{key_of(guest)}")


def holder_of(key: str) -> User | None:
    number = key.partition("-")[0]
    if not (number.isascii() and number.isdigit() and len(number) < 19):
        return None
    guest = User.objects.filter(pk=number, is_guest=True, is_active=True).first()
    if guest and any(constant_time_compare(key, key_of(guest, each)) for each in keys.known()):
        return guest
    return None


def behind(request: HttpRequest) -> User | None:
    """Gives the guest behind a request on allauth's pages, where a guest passes for a visitor."""
    return getattr(request, "guest", None)


def members_only(view: View) -> View:
    """Works as `login_required` does, and also asks a guest to sign up."""

    @login_required
    @wraps(view)
    def guarded(request: HttpRequest, **arguments: Any) -> HttpResponse:
        if getattr(request.user, "is_guest", False):
            return redirect(reverse("account_signup", query={"next": request.get_full_path()}))
        return view(request, **arguments)

    return not_for_guests()(guarded)


def not_for_guests(when: Callable[..., bool] = lambda **arguments: True) -> Callable[[View], View]:
    """Marks a page that only tells a guest to sign up, so that no link offers to go as one.

    `when` is given the arguments in the page's address.
    """

    def mark(view: View) -> View:
        view.not_for_guests = when  # type: ignore[attr-defined]
        return view

    return mark


def welcome_anywhere() -> bool:
    """Says whether a visitor may become a guest with no member's link."""
    return bool(settings.GUESTS and settings.SIGN_UP == "open")
