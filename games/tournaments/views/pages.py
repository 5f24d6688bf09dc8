"""The pages of tournaments, as anyone sees them."""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.core.paginator import Paginator
from django.db.models import Count, F, Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import guests
from accounts.models import User
from games.clubs.models import Club
from games.matches.models import Status
from games.notifications import news
from games.site.shortcuts import attachment, or_404, qr_code
from games.tournaments import access, files, plans
from games.tournaments.models import FEWEST_ENTRANTS, State, Tournament
from games.tournaments.views import parts

ROWS_A_PAGE = 50
PAST_A_PAGE = 20
ON_THE_PROJECTOR = 30
TABLES_ACROSS, LINES_OF_TABLES = 5, 10  # what a projector has room for beneath them
ANNOUNCEMENTS_SHOWN = 30


def tournament_or_404(request: HttpRequest, tournament_id: str) -> Tournament:
    with or_404():
        return access.find(tournament_id, request.user.pk)


def takes_a_new_guest(request: HttpRequest, tournament: Tournament) -> bool:
    """Says whether a visitor may enter as a guest.

    On a site by invitation, they need a private link.
    """
    if request.user.is_authenticated or tournament.rated or tournament.status != Status.OPEN:
        return False
    return guests.welcome_anywhere() or (settings.GUESTS and tournament.private)


def for_a_list(tournaments: QuerySet[Tournament]) -> QuerySet[Tournament]:
    counted = Q(entrants__state=State.IN) | Q(entrants__seed__isnull=False)
    rows = tournaments.select_related("club").annotate(players=Count("entrants", filter=counted))
    return rows.order_by(
        F("ended_at").desc(nulls_first=True), F("starts_at").asc(nulls_last=True), "-created_at"
    )


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    listed, own = Tournament.objects.listed(request.user.pk), Tournament.objects.of(request.user.pk)
    others = for_a_list(listed.exclude(pk__in=own))
    past = for_a_list(
        listed.exclude(ended_at=None).filter(Q(status=Status.FINISHED) | Q(pk__in=own))
    )
    context = {
        "own": for_a_list(own.unfinished()),
        "coming": others.filter(status=Status.OPEN)[:ROWS_A_PAGE],
        "running": others.filter(status=Status.PLAYING)[:ROWS_A_PAGE],
        "page_obj": Paginator(past, PAST_A_PAGE).get_page(request.GET.get("page")),
    }
    return render(request, "tournaments/index.html", context)


@require_safe
def show(request: HttpRequest, tournament_id: str) -> HttpResponse:
    def context(tournament: Tournament) -> dict[str, Any]:
        rounds = Paginator(range(tournament.rounds), 1)
        number = rounds.get_page(request.GET.get("round", tournament.rounds)).number
        page = Paginator(tournament.standings(), ROWS_A_PAGE).get_page(request.GET.get("page"))
        viewer = request.user.pk
        organising = viewer is not None and tournament.is_managed_by(viewer)
        shown = {
            "page_obj": page,
            "standings": parts.with_exits(tournament, page),
            "round": number,
            "round_links": rounds.get_elided_page_range(number, on_each_side=2, on_ends=1),
            "cards": parts.cards(tournament, [number]),
            "bracket": parts.bracket(tournament) if tournament.system.eliminates else None,
            "announcements": tournament.announcements.for_reader(viewer)[:ANNOUNCEMENTS_SHOWN],
            "organising": organising,
            "requests": tournament.entrants.filter(state=State.ASKING).count() if organising else 0,
            "absent": parts.not_checked_in(tournament) if organising else 0,
            "outsider": tournament.club and not Club.objects.of(viewer).contains(tournament.club),
            "takes_guests": takes_a_new_guest(request, tournament),
            "duration": plans.duration(tournament, page.paginator.count),
        }
        if isinstance(request.user, User):
            if "Shown-Revision" not in request.headers:  # a page refreshes with nobody before it
                news.mark_read(tournament, request.user)
            shown |= parts.own_part(tournament, request.user)
        return shown

    return _following(request, tournament_id, "tournaments/page.html", context)


@require_safe
def projector(request: HttpRequest, tournament_id: str) -> HttpResponse:
    def context(tournament: Tournament) -> dict[str, Any]:
        standings = tournament.standings()
        newest_first = standings if tournament.started_at else standings.order_by("-pk")
        cards = [] if tournament.ended_at else parts.cards(tournament, [tournament.rounds])
        cards.sort(key=lambda card: card.pairing.over)  # those in play matter most
        most = TABLES_ACROSS * (LINES_OF_TABLES // (1 + tournament.rules.usual_seats))
        return {
            "leaders": parts.with_exits(tournament, newest_first[:ON_THE_PROJECTOR]),
            "cards": cards[:most],
            "more_tables": max(0, len(cards) - most),
            "said": tournament.announcements.exclude(author=None).first(),
        }

    return _following(request, tournament_id, "tournaments/projector.html", context)


@require_safe
def code_to_join(request: HttpRequest, tournament_id: str) -> HttpResponse:
    return qr_code(
        request.build_absolute_uri(tournament_or_404(request, tournament_id).get_absolute_url())
    )


@require_safe
def calendar(request: HttpRequest, tournament_id: str) -> HttpResponse:
    if (tournament := tournament_or_404(request, tournament_id)).starts_at is None:
        raise Http404
    address = request.build_absolute_uri(tournament.get_absolute_url())
    return _file(files.calendar_file(tournament, address), "text/calendar", f"{tournament.pk}.ics")


@require_safe
def standings_file(request: HttpRequest, tournament_id: str) -> HttpResponse:
    tournament = tournament_or_404(request, tournament_id)
    return _file(files.standings_csv(tournament), "text/csv", f"{tournament.pk}.csv")


@never_cache
def _following(
    request: HttpRequest,
    tournament_id: str,
    template: str,
    context: Callable[[Tournament], dict[str, Any]],
) -> HttpResponse:
    """Hundreds of pages may ask every few seconds, so "nothing new" must cost one query."""
    tournament = tournament_or_404(request, tournament_id)
    if request.headers.get("Shown-Revision") == str(tournament.revision):
        return HttpResponse(status=204)
    entrants = tournament.standings().count()
    planned = max(tournament.rounds, plans.rounds_of(tournament, entrants))
    common = {
        "tournament": tournament,
        "address": request.build_absolute_uri(tournament.get_absolute_url()),
        "entrants": entrants,
        "fewest": FEWEST_ENTRANTS,
        "planned_rounds": planned,
        "rounds_to_come": () if tournament.ended_at else range(tournament.rounds + 1, planned + 1),
        "tables_playing": tournament.tables.filter(over=False).count(),
        "trophies": tournament.entrants.with_trophies().select_related("user").order_by("rank"),
    }
    return render(request, template, common | context(tournament))


def _file(content: bytes, kind: str, name: str) -> HttpResponse:
    return HttpResponse(content, f"{kind}; charset=utf-8", headers=attachment(name))
