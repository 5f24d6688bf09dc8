"""The pages of the daily deals: a day, one of its boards, and the monthly ladder."""

from contextlib import suppress
from datetime import date
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from accounts.guests import not_for_guests, welcome_anywhere
from accounts.models import User
from accounts.sessions import SignedInRequest, signed_in
from games.clubs.views.pages import members_context
from games.daily import days, entering, progress, standings, summaries
from games.daily.duplicate import BEST_DAYS
from games.daily.models import Day, today
from games.players.views import guests
from games.rules.errors import RefusalError
from games.site.refusals import RateLimitedError, sentence_of
from games.site.shortcuts import or_404


@not_for_guests(when=lambda on=None: on in (None, today().isoformat()))
@require_safe
def day(request: HttpRequest, on: str | None = None) -> HttpResponse:
    shown = _day(on) if on else days.current()
    user = signed_in(request)
    summary = summaries.of_day(shown, user)
    everyone = standings.of_day(shown)
    mine = everyone.of(request.user.pk)
    context = {
        **summary,
        **_paged(request, everyone),
        "mine": mine,
        "calendar": summaries.calendar(shown.date, user),
    }
    if user and user.follows.exists():
        circle = User.objects.filter(Q(pk=user.pk) | Q(pk__in=user.follows.values("followed")))
        context["followed"] = standings.of_day(shown, among=circle)[: standings.PAGE_SIZE]
    if user and mine and not (shown.is_open and summary["next"]):
        context["share"] = summaries.share_text(request, shown, user, mine, len(everyone))
    return render(request, "daily/day.html", context)


@require_safe
def board(request: HttpRequest, on: str, number: str) -> HttpResponse:
    shown = _day(on)
    summary = summaries.of_day(shown, signed_in(request))
    if int(number) > len(summary["boards"]):
        raise Http404
    own = summary["boards"][int(number) - 1]
    summary |= {"own": own} if own.place else {"own": own, "next": own}
    try:
        progress.require_results(own)
    except RefusalError:
        return render(request, "daily/board.html", summary)
    tally = own.board.tally
    context = {
        **summary,
        **_paged(request, standings.Results(own.board)),
        "field": [(place, count, sum(tally) or 1) for place, count in enumerate(tally, start=1)],
        "outdone": own.place and any(tally[: own.place - 1]),
        "parting": progress.parting(own.attempt) if own.attempt else None,
        "seat": entering.seats_at(own.board)[0],
    }
    return render(request, "daily/board.html", context)


@require_POST
def play(request: HttpRequest, on: str, number: str) -> HttpResponse:
    """Begins or resumes a try. On a closed day, a visitor becomes a guest."""
    shown = _day(on)
    with or_404():
        chosen = days.board_of(shown, int(number))
    user = request.user
    if not user.is_authenticated and not shown.is_open and welcome_anywhere():
        with suppress(RateLimitedError):  # then they can still sign in
            user = guests.admit(request)
    if not isinstance(user, User):
        return redirect_to_login(chosen.get_absolute_url())
    try:
        return redirect(entering.play(user, chosen).match)
    except RefusalError as refusal:
        messages.error(request, sentence_of(refusal))
        return redirect(shown)


@require_safe
def ladder(request: HttpRequest, month: str | None = None) -> HttpResponse:
    current = today().replace(day=1)
    months = sorted({current, *Day.objects.dates("date", "month")}, reverse=True)
    shown = _date(f"{month}-01") if month else current
    if shown not in months:
        raise Http404
    everyone = standings.of_month(shown)
    context = {
        **_paged(request, everyone),
        "month": shown,
        "months": months,
        "mine": everyone.of(request.user.pk),
        "best_days": BEST_DAYS,
    }
    return render(request, "daily/ladder.html", context)


def _paged(
    request: HttpRequest, rows: standings.Standings[Any] | standings.Results
) -> dict[str, Any]:
    page = Paginator(range(len(rows)), standings.PAGE_SIZE).get_page(request.GET.get("page"))
    first = (page.number - 1) * standings.PAGE_SIZE
    return {"page_obj": page, "rows": rows[first : first + standings.PAGE_SIZE]}


def _day(text: str) -> Day:
    with or_404():
        return days.find(_date(text))


def _date(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise Http404 from None


@require_safe
@login_required
def club_standings(request: SignedInRequest, club_id: str) -> HttpResponse:
    """Gives today's standings of the daily deals, or the month's."""
    context, month = members_context(request, club_id), today() if "month" in request.GET else None
    people = context["club"].people
    rows = standings.of_month(month, people) if month else standings.of_day(Day(today()), people)
    context |= {**_paged(request, rows), "month": month, "mine": rows.of(request.user.pk)}
    return render(request, "daily/club.html", context)
