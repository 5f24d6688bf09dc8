"""The pages of clubs."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import Count, Prefetch, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.models import User
from accounts.sessions import SignedInRequest
from games.clubs import access, members
from games.clubs.models import ADMINS, MEMBERS, Club, Role
from games.ladders.models import ALL_TIME
from games.ladders.season import Season
from games.lobby.listings import open_tables
from games.matches.models import Seat, Status
from games.notifications import news
from games.players.models import Presence
from games.rules import GAMES
from games.site.shortcuts import game_or_404, or_404
from games.tournaments.views.buttons import draft
from games.tournaments.views.pages import for_a_list

ROWS_A_PAGE = 50
ROWS_AT_HOME = 10


def club_or_404(request: HttpRequest, club_id: str) -> Club:
    with or_404():
        return access.find(club_id, request.user.pk, request.GET.get("code", ""))


def members_context(request: HttpRequest, club_id: str) -> dict[str, Any]:
    """Gives what every page for members starts from."""
    with or_404():
        club = access.as_member(club_id, request.user.pk)
    role = club.role_of(request.user.pk)
    return {"club": club, "role": role, "is_admin": role in ADMINS}


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    size = Count("members", filter=Q(members__role__in=MEMBERS))
    own = Club.objects.of(request.user.pk)
    others = Club.objects.listed().exclude(pk__in=own).annotate(size=size).filter(size__gt=0)
    largest_first = Paginator(others.order_by("-size", "name"), ROWS_A_PAGE)
    context = {
        "own": own.annotate(size=size).order_by("name"),
        "page_obj": largest_first.get_page(request.GET.get("page")),
    }
    return render(request, "clubs/index.html", context)


@require_safe
@never_cache
def show(request: HttpRequest, club_id: str) -> HttpResponse:
    club, user = club_or_404(request, club_id), request.user
    if not isinstance(user, User) or (role := club.role_of(user.pk)) not in MEMBERS:
        welcome = club.entry == Club.Entry.OPEN or access.opens(club, request.GET.get("code", ""))
        door = {"club": club, "role": club.role_of(user.pk), "welcome": welcome}
        return render(request, "clubs/door.html", door)
    news.mark_read(club, user)
    playing = club.matches.filter(status=Status.PLAYING, tournament=None).order_by("-started_at")
    seats = Prefetch("seats", Seat.objects.select_related("user").order_by("joined"))
    context = members_context(request, club_id) | {
        "announcements": club.announcements.for_reader(user.pk)[:ROWS_AT_HOME],
        "page_obj": Paginator(open_tables(user, club), ROWS_AT_HOME).get_page(
            request.GET.get("page")
        ),
        "playing": playing.defer("state").prefetch_related(seats)[:ROWS_AT_HOME],
        "tournaments": for_a_list(club.tournaments.exclude(status=Status.CANCELLED))[:ROWS_AT_HOME],
        "online": club.people.filter(presence__in=Presence.objects.shown()).order_by("name_key"),
        "draft": draft(request),
        "requests": club.members.filter(role=Role.ASKING).count() if role in ADMINS else 0,
    }
    return render(request, "clubs/home.html", context)


@require_safe
@login_required
def member_list(request: SignedInRequest, club_id: str) -> HttpResponse:
    context = members_context(request, club_id)
    news.mark_read(context["club"], request.user, requests=True)
    rows = Paginator(members.seen_by(context["club"], request.user), ROWS_A_PAGE)
    context["page_obj"] = rows.get_page(request.GET.get("page"))
    return render(request, "clubs/members.html", context)


@require_safe
@login_required
def ladder(request: SignedInRequest, club_id: str) -> HttpResponse:
    context = members_context(request, club_id)
    game = game_or_404(request.GET.get("game", next(iter(GAMES))))
    season = Season.at(timezone.now()).key if "season" in request.GET else ALL_TIME
    rows = Paginator(members.on_ladder(context["club"], game.name, season), ROWS_A_PAGE)
    context |= {"game": game, "season": season, "page_obj": rows.get_page(request.GET.get("page"))}
    return render(request, "clubs/ladder.html", context)
