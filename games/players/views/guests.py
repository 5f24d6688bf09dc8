"""Becoming a guest, coming back as one, and leaving that behind for an account."""

import logging
import re
from typing import Any

from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.signals import user_logged_in
from django.db import DatabaseError
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import is_valid_path, reverse
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts import guests
from accounts.guests import welcome_anywhere
from accounts.models import User
from accounts.names import LONGEST_NAME
from accounts.sessions import SignedInRequest
from games.matches import visibility
from games.matches.models import Match, Status
from games.notifications import devices
from games.players.guests import KEPT_FOR, hand_over, is_playing
from games.players.strangers import takes_guests
from games.rules.errors import RefusalError
from games.rules.phrase import gettext_noop
from games.site import limits
from games.site.refusals import ForbiddenError, sentence_of
from games.site.shortcuts import or_404, way_back, with_limit_status

logger = logging.getLogger(__name__)


def suits_a_guest(address: str | None) -> bool:
    """Says whether a guest could do more at this address than be told to sign up."""
    if not (route := is_valid_path(re.split("[?#]", address or "")[0])):
        return True
    if route.url_name == "match":
        table = Match.objects.filter(pk=route.kwargs["match_id"])
        return not table.filter(rated=True, status=Status.OPEN).exists()
    return not (hasattr(route.func, "not_for_guests") and route.func.not_for_guests(**route.kwargs))


def admit(request: HttpRequest) -> User:
    """Signs a visitor in as a new guest, under the name that they typed or else a suggested one."""
    address = limits.caller(request)
    typed = request.POST.get("name", "").strip() or request.POST.get("suggestion", "")
    limits.spend("guest", address)
    origin = salted_hmac("origin", str(address), algorithm="sha256").hexdigest()[:16]
    guest = guests.create(typed[: 4 * LONGEST_NAME], origin)
    auth.login(request, guest)
    if typed and typed != guest.username:
        messages.info(request, gettext("You play as %(name)s.") % {"name": guest.username})
    return guest


@require_safe
def play_friends(request: HttpRequest) -> HttpResponse:
    """Asks a visitor for no more than a name, on the way to a private table."""
    new_table = f"{reverse('play')}?private"
    if request.user.is_authenticated or not welcome_anywhere():
        return redirect(new_table)
    return render(request, "players/play_friends.html", {"new_table": new_table})


@require_POST
def enter(request: HttpRequest, match_id: str | None = None) -> HttpResponse:
    with or_404():
        match = visibility.read(match_id, request.user.pk).match if match_id else None
    asked = way_back(request)  # at a table, to claim a seat or to join its series
    onward = asked or (f"{match.get_absolute_url()}#join" if match else "home")
    if request.user.is_authenticated or (match and match.status != Status.OPEN and not asked):
        return redirect(onward)
    try:
        if not (takes_guests(request, match) if match else welcome_anywhere()):
            raise ForbiddenError(gettext_noop("you need an account to play here"))
        admit(request)
    except RefusalError as refusal:
        page = render(
            request, "players/no_guests.html", {"reason": sentence_of(refusal)}, status=403
        )
        return with_limit_status(page, refusal)
    return redirect(onward)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def come_back(request: HttpRequest) -> HttpResponse:
    """Opening the link signs nobody in: a preview may open it, or a stranger send theirs."""
    link = request.POST.get("key", "")
    if request.method == "POST":
        if guest := guests.holder_of(link.strip().rpartition("#")[2]):
            if getattr(request.user, "is_guest", False):
                request.guest = request.user  # type: ignore[attr-defined]
            auth.login(request, guest)
            return redirect("home")
        messages.error(
            request,
            gettext(
                "This link does not work. Check that it is whole, and that it is your latest. "
                "If you have signed up, sign in."
            ),
        )
    return render(request, "players/guest_return.html", {"link": link})


@never_cache
@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def own_link(request: SignedInRequest) -> HttpResponse:
    """A POST replaces the link."""
    guest = request.user
    if not guest.is_guest:
        return redirect("settings")
    if request.method == "POST":
        guest.set_unusable_password()
        guest.merged_into = None  # or whoever was shown the old link would be shown the new
        guest.save(update_fields=["password", "merged_into"])
        auth.update_session_auth_hash(request, guest)
        guest.devices.exclude(pk__in=devices.of_browser(request)).delete()
        messages.success(request, gettext("The old link no longer works, on any other device."))
        return redirect("guest_link")
    context = {"link": guests.private_link(request, guest), "days": KEPT_FOR.days}
    return render(request, "players/guest.html", context)


@receiver(user_logged_in)
def _bring_everything_along(request: HttpRequest, user: User, **details: Any) -> None:
    """Django's signal is the one place that every way of signing in passes, two-factor too."""
    guest = guests.behind(request)
    if guest is None or guest == user:
        return
    about = {"name": guest.username, "link": guests.private_link(request, guest)}
    try:
        if not hand_over(guest, user):
            return
    except DatabaseError:  # the guest's session has gone, so the link is their only way back
        logger.exception("A guest could not be merged")
        text = gettext(
            "What you played as %(name)s could not be moved just now. "
            "Keep this link, open it, and sign in again: %(link)s"
        )
        messages.error(request, text % about)
        return
    if is_playing(guest):
        text = gettext(
            "Where you and %(name)s are both playing, %(name)s keeps a place: its link is in "
            "My matches. Everything else is now in this account."
        )
        messages.warning(request, text % about)
    else:
        text = gettext("What you played as %(name)s is now in this account.")
        messages.success(request, text % about)
