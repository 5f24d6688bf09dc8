"""What entrants and organisers do from a tournament's pages."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.guests import members_only
from accounts.sessions import SignedInRequest
from games.house_rules import rule_sets
from games.moderation.views import report_text
from games.notifications import news
from games.players.directory import player_named
from games.players.views import guests
from games.rules import GAMES
from games.rules.errors import RefusalError
from games.site.refusals import sentence_of
from games.site.shortcuts import game_or_404, with_limit_status
from games.tournaments import entering, organising, rounds
from games.tournaments.forms import TournamentForm
from games.tournaments.models import State, Tournament
from games.tournaments.views import parts
from games.tournaments.views.buttons import draft
from games.tournaments.views.pages import takes_a_new_guest, tournament_or_404


@require_http_methods(["GET", "HEAD", "POST"])
@members_only
def plan(request: SignedInRequest, tournament_id: str | None = None) -> HttpResponse:
    """Makes one, or edits one. htmx posts the form at each change, to learn how long it takes."""
    user = request.user
    edited = _organised(request, tournament_id) if tournament_id else None
    like = edited or Tournament(organiser=user, club_id=request.GET.get("club"))
    game = game_or_404(request.GET.get("game", like.game or next(iter(GAMES))))
    form = TournamentForm(game, like, user, request.POST or None)
    form.start_from(request.GET)
    context = {"form": form, "game": game, "tournament": edited}
    if request.htmx:  # type: ignore[attr-defined]
        return render(request, "tournaments/forecast.html", context)
    if not form.is_valid():
        return render(request, "tournaments/plan.html", context)
    try:
        with transaction.atomic():
            if name := form.cleaned_data["save_as"]:
                rule_sets.add(user, game, name, form.plan.options)
            if edited:
                organising.edit(edited, user, form.plan)
            return redirect(edited or organising.create(user, form.plan, form.club))
    except RefusalError as refusal:
        form.add_error(None, sentence_of(refusal))
        return with_limit_status(render(request, "tournaments/plan.html", context), refusal)


@require_safe
@login_required
def manage(request: SignedInRequest, tournament_id: str) -> HttpResponse:
    tournament = _organised(request, tournament_id)
    entrants = tournament.entrants.filter(user__is_active=True).select_related("user")
    news.mark_read(tournament, request.user, requests=True)
    unfinished = tournament.tables.filter(over=False).values_list("round", flat=True)
    context = {
        "tournament": tournament,
        "draft": draft(request),
        "ready": len(rounds.ready(tournament)) if tournament.checking_in else None,
        "entrants": sorted(
            entrants.order_by("user__name_key"), key=lambda e: e.state != State.ASKING
        ),
        "cards": [c for c in parts.cards(tournament, list(set(unfinished))) if not c.pairing.over],
    }
    return render(request, "tournaments/manage.html", context)


@login_required
def report(request: SignedInRequest, tournament_id: str) -> HttpResponse:
    return report_text(request, tournament_or_404(request, tournament_id))


@require_POST
def join_as_guest(request: HttpRequest, tournament_id: str) -> HttpResponse:
    tournament = tournament_or_404(request, tournament_id)
    if takes_a_new_guest(request, tournament):
        try:
            entering.join(tournament, guests.admit(request))
        except RefusalError as refusal:
            messages.error(request, sentence_of(refusal))
    return redirect(tournament)


def admit(request: SignedInRequest, tournament: Tournament) -> None:
    player = player_named(request.POST.get("name", ""), active=True)
    organising.admit(tournament, request.user, player)


def remove(request: SignedInRequest, tournament: Tournament) -> None:
    organising.remove(tournament, request.user, player_named(request.POST.get("name", "")))


def announce(request: SignedInRequest, tournament: Tournament) -> str:
    organising.announce(tournament, request.user, request.POST.get("text", ""))
    return tournament.get_absolute_url()


def end_table(request: SignedInRequest, tournament: Tournament) -> None:
    organising.end_table(tournament, request.user, request.POST.get("match", ""))


def repeat(request: SignedInRequest, tournament: Tournament) -> str:
    return organising.repeat(tournament, request.user).get_absolute_url()


def _organised(request: SignedInRequest, tournament_id: str) -> Tournament:
    tournament = tournament_or_404(request, tournament_id)
    if not tournament.is_managed_by(request.user.pk):
        raise Http404
    return tournament
