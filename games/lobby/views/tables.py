"""Starting a match against bots, and answering an invitation."""

from contextlib import suppress

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.http import require_http_methods

from accounts.guests import welcome_anywhere
from accounts.sessions import SignedInRequest
from games.lobby import invitations
from games.lobby.forms import BotsForm
from games.lobby.tables import TablePlan, open_table
from games.lobby.views.home import LEVEL_IN_SESSION, bots_form
from games.players.views import guests
from games.rules.errors import RefusalError
from games.site.refusals import RateLimitedError, sentence_of
from games.site.shortcuts import action, game_or_404, with_limit_status

ASKED_IN_SESSION = "asked_to_play"


@require_http_methods(["GET", "HEAD", "POST"])
def play_bots(request: HttpRequest, game: str) -> HttpResponse:
    """A POST starts a match. A visitor becomes a guest, or else plays on return from signing up."""
    rules, user = game_or_404(game), request.user
    if request.method == "POST":
        form = BotsForm(request.POST)
        if not form.is_valid():
            return render(request, "lobby/play_bots.html", {"game": rules, "bots_form": form})
        request.session[ASKED_IN_SESSION] = game
        if level := form.cleaned_data["level"]:
            request.session[LEVEL_IN_SESSION] = level
        if not user.is_authenticated and welcome_anywhere():
            with suppress(RateLimitedError):  # then they can still sign up
                user = guests.admit(request)
        if not user.is_authenticated:
            return redirect(reverse("account_signup", query={"next": request.path}))
    if not user.is_authenticated or request.session.pop(ASKED_IN_SESSION, None) != game:
        context = {"game": rules, "bots_form": bots_form(request)}
        return render(request, "lobby/play_bots.html", context)
    bots = [bots_form(request)["level"].initial] * (rules.usual_seats - 1)
    try:
        table = open_table(user, TablePlan(game=game, seats=rules.usual_seats, bots=bots))
    except RefusalError as refusal:
        messages.error(request, sentence_of(refusal))
        return with_limit_status(render(request, "lobby/play_bots.html", {"game": rules}), refusal)
    return redirect(table.match)


@action(then="home")
def accept(request: SignedInRequest, match_id: str) -> HttpResponse:
    table = invitations.accept(request.user, match_id, request.POST.get("seed") or None)
    return redirect(table.match)


@action(then="home")
def decline(request: SignedInRequest, match_id: str) -> None:
    invitations.decline(request.user, match_id)
    messages.success(request, gettext("You declined the invitation."))
