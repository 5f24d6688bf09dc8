"""Lists of public matches: those that are over, and those in play."""

from django.core.paginator import Paginator
from django.db.models import Case, Count, Prefetch, Q, QuerySet, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games import clocks
from games.matches import visibility
from games.models.match import Match, Seat, Status
from games.web.records.forms import ArchiveFilter

MATCHES_PER_PAGE = 30
MOST_MATCHES = 100 * MATCHES_PER_PAGE  # counting them all would slow with every match played


@require_safe
def archive(request: HttpRequest) -> HttpResponse:
    form = ArchiveFilter(request.GET)
    finished = Q(status=Status.FINISHED)
    if request.GET.get("player"):
        # Put so that no index serves it: the search then starts from that player's seats.
        finished = ~Q(status__in=set(Status) - {Status.FINISHED})
    matches = form.narrow(_public(finished)).order_by("-ended_at", "pk")[:MOST_MATCHES]
    page = Paginator(matches, MATCHES_PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "records/archive.html", {"form": form, "page_obj": page})


@require_safe
def watch(request: HttpRequest) -> HttpResponse:
    """People against people come first, and among them the tables where a clock runs now."""
    against_bots = Case(When(people__lt=2, then=1), default=0)
    live = Case(When(turn_seconds__lte=clocks.LIVE_SECONDS[-1], then=0), default=1)
    matches = _public(Q(status=Status.PLAYING)).alias(people=Count("seats__user"))
    matches = matches.order_by(against_bots, live, "-rated", "-started_at", "pk")
    page = Paginator(matches, MATCHES_PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "records/watch.html", {"page_obj": page})


def _public(status: Q) -> QuerySet[Match]:
    seats = Prefetch("seats", Seat.objects.for_lists().order_by("place", "number"))
    matches = Match.objects.filter(status, visibility.listed()).select_related("result")
    return matches.defer("state").prefetch_related(seats)
