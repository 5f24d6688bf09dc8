"""The way to a table in one room, and its big screen."""

from functools import partial

from django.contrib.auth.views import redirect_to_login
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.guests import welcome_anywhere
from accounts.models import User
from games.lobby.tables import open_table
from games.matches import visibility
from games.matches.commands import perform
from games.matches.models import iso
from games.one_room import codes, companions
from games.one_room.forms import RoomForm
from games.players import strangers
from games.players.views import guests
from games.rules.errors import RefusalError
from games.series import rematches, standings
from games.site import limits
from games.site.refusals import sentence_of
from games.site.shortcuts import is_loopback, or_404, outside_address, with_limit_status


@require_http_methods(["GET", "HEAD", "POST"])
def new_table(request: HttpRequest) -> HttpResponse:
    user = request.user
    if not (user.is_authenticated or welcome_anywhere()):
        return redirect_to_login(request.get_full_path())
    initial = {"game": request.GET["game"]} if "game" in request.GET else {}
    form = RoomForm(request.POST or None, initial=initial, asks_name=not user.is_authenticated)
    if not form.is_valid():
        return render(request, "one_room/new_table.html", {"form": form})
    try:
        form.plan.checked()
        host = user if isinstance(user, User) else guests.admit(request)
        with transaction.atomic():
            match = open_table(host, form.plan).match
            for name in form.cleaned_data["companions"]:
                perform(match.pk, partial(companions.add, keeper=host, typed=name))
    except RefusalError as refusal:
        form.add_error(None, sentence_of(refusal))
        return with_limit_status(
            render(request, "one_room/new_table.html", {"form": form}), refusal
        )
    return redirect(f"{match.get_absolute_url()}#room")


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def enter_code(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "one_room/enter_code.html")
    try:
        # By address, since a new guest would bring new guesses.
        who = limits.address(request.META.get("REMOTE_ADDR", ""))
        return redirect(codes.redeem(request.POST.get("code", ""), who))
    except RefusalError as refusal:
        page = render(request, "one_room/enter_code.html", {"problem": sentence_of(refusal)})
        return with_limit_status(page, refusal)


@require_safe
@never_cache
def screen(request: HttpRequest, match_id: str) -> HttpResponse:
    """Shows what a spectator sees, whoever is signed in."""
    with or_404():
        table = visibility.read(match_id, request.user.pk)
    match = table.match
    follows = rematches.may_know_series(match, request.user.pk, request.GET.get("key", ""))
    series = rematches.series_of(match) if follows else None
    invitation = outside_address(request, strangers.invitation_to(request, match))
    context = {
        "match": match,
        "title": (series and series.name) or gettext(match.rules.title),
        "score": standings.score_line(match) if series else None,
        "invitation": None if is_loopback(invitation) else invitation,
        "setup": {
            "view": visibility.view_for(table, None),
            "now": iso(table.now),
            "key": series and series.pk,
        },
    }
    return render(request, "one_room/screen.html", context)
