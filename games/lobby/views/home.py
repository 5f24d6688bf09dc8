"""The front page, the home page and the lists of matches."""

from collections.abc import Iterable
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from accounts.guests import private_link
from accounts.models import User
from accounts.sessions import SignedInRequest
from games.clubs.models import Club
from games.lobby import listings, pool
from games.lobby.forms import BotsForm
from games.lobby.models import Pace
from games.matches.models import Seat
from games.players import friends, guests, strangers
from games.players.models import Presence
from games.puzzles.models import Puzzle
from games.rules import GAMES
from games.site.shortcuts import render_refreshing
from games.tournaments.models import Tournament
from games.tournaments.views.pages import for_a_list

TURNS_AT_HOME = 2  # on a phone, more would push the rest out of sight
ROWS_AT_HOME = 6
TOURNAMENTS_AT_HOME = 3
ROWS_A_PAGE = 30
NEWCOMER_MATCHES = 3  # until so many are finished, the home page shows the first steps
LEVEL_IN_SESSION = "bot_level"


def bots_form(request: HttpRequest) -> BotsForm:
    """Gives the form, set to the level that was played last."""
    level = request.session.get(LEVEL_IN_SESSION)
    return BotsForm(initial={"level": level} if level else None)


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    user = request.user
    if not user.is_authenticated:
        if request.htmx:  # type: ignore[attr-defined]
            return HttpResponseClientRefresh()  # signed out in another tab
        return render(request, "lobby/front.html", _company())
    turns, moving, others = listings.first_seats(user, TURNS_AT_HOME, ROWS_AT_HOME)
    around = _own_places(user) if strangers.is_outsider(user) else _site_life(request, user)
    matches, latest = [seat.match for seat in turns + moving + others], around.get("latest")
    listings.add_players([*matches, latest] if latest else matches)
    context = {"turns": turns, "moving": moving, "others": others, **around}
    return render_refreshing(request, "lobby/home.html", "lobby/home_matches.html", context)


@require_safe
@never_cache
@login_required
def my_matches(request: SignedInRequest) -> HttpResponse:
    past = request.GET.get("show") == "past"
    seats = listings.past_seats(request.user) if past else listings.unfinished_seats(request.user)
    page = Paginator(seats, ROWS_A_PAGE).get_page(request.GET.get("page"))
    playing = guests.still_playing_for(request.user)
    links = [(guest, private_link(request, guest)) for guest in playing]
    context = {"page_obj": page, "past": past, "guest_links": links}
    return render(request, "lobby/my_matches.html", context)


@require_safe
@login_required
def next_match(request: SignedInRequest) -> HttpResponse:
    """Opens the most urgent match that waits for the player, but for the one in `after`."""
    waiting = Seat.objects.waiting_on(request.user).values_list("match", flat=True)[:2]
    match_id = next((each for each in waiting if each != request.GET.get("after")), None)
    if match_id:
        return redirect("match", match_id)
    if not waiting:
        messages.success(request, gettext("All done: no match is waiting for you."))
    return redirect("home")


def _site_life(request: HttpRequest, user: User) -> dict[str, Any]:
    about = friends.about(user)
    finished = len(user.seats.exclude(place=None).values_list("pk")[:NEWCOMER_MATCHES])
    return {
        "matches_finished": finished,
        "is_newcomer": finished < NEWCOMER_MATCHES and not user.is_bot,
        "missed_win": finished and Puzzle.objects.due_for(user).filter(tries=None).exists(),
        "queued": listings.queued_games(user),
        **_company(),
        "about": about,
        "latest": None if about else listings.latest_result(),  # so that a quiet site shows life
        "tournaments": _tournaments(user.pk),
        "bots_form": bots_form(request),
    }


def _own_places(guest: User) -> dict[str, Any]:
    """The site's lists are closed to this guest, so their home is the way to what is theirs."""
    return {
        "tournaments": for_a_list(Tournament.objects.of(guest.pk)),
        "clubs": Club.objects.of(guest.pk),
    }


def _tournaments(viewer_id: int) -> Iterable[Tournament]:
    if not Tournament.objects.unfinished().exists():  # as on most days, and far cheaper to ask
        return []
    return for_a_list(Tournament.objects.unfinished().listed(viewer_id))[:TOURNAMENTS_AT_HOME]


def _company() -> dict[str, Any]:
    """Says how many are about, so that nobody queues in the dark."""
    now = timezone.now()
    waiting = pool.waiting(now)
    return {
        "online": Presence.objects.online(now).count(),
        "anyone_waits": any(waiting.values()),
        "pools": [
            (game, [(pace, len(waiting[game.name, pace])) for pace in Pace])
            for game in GAMES.values()
        ],
    }
