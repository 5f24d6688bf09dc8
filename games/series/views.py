"""The lasting link of a series, its page, and the form for its next table."""

from functools import partial
from urllib.parse import urlencode

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.models import User
from accounts.sessions import SignedInRequest
from games.lobby import listings
from games.lobby.forms import TableForm
from games.matches import visibility
from games.matches.table import Table
from games.moderation import reports
from games.moderation.views import report_page
from games.players import strangers
from games.players.directory import player_named
from games.rules.errors import RefusalError
from games.series import hooks, regulars, rematches, standings
from games.series.models import LONGEST_ADDRESS, LONGEST_NAME, Hook, Series
from games.sharing import previews
from games.site.figures import post_names
from games.site.refusals import sentence_of
from games.site.shortcuts import action, or_404, outside_address, with_limit_status

MATCHES_A_PAGE = 20


def _series(request: HttpRequest, series_id: str) -> Series:
    """A series is open to whoever has its link, unless it is a club's."""
    series = get_object_or_404(Series, pk=series_id)
    if not series.has_player(request.user.pk):
        with or_404():
            visibility.read(series.current.pk, request.user.pk)
    return series


@require_safe
@never_cache
def series_of_match(request: HttpRequest, match_id: str) -> HttpResponse:
    with or_404():
        match = visibility.read(match_id, request.user.pk).match
    if not rematches.may_know_series(match, request.user.pk):
        raise Http404
    return redirect(rematches.series_of(match))


@require_safe
@never_cache
def current_match(request: HttpRequest, series_id: str) -> HttpResponse:
    return redirect(strangers.path_to(_series(request, series_id).current))


@require_safe
@never_cache
def series_page(request: HttpRequest, series_id: str) -> HttpResponse:
    series, user = _series(request, series_id), request.user
    last, current = regulars.last_table(series), series.current
    table = standings.table_of(current)
    played = standings.counted(series.matches.defer("state")).order_by("-series_order")
    page = Paginator(played.select_related("result"), MATCHES_A_PAGE).get_page(
        request.GET.get("page")
    )
    listings.add_players(matches := list(page))
    first = page.paginator.count - page.start_index() + 1
    polite = getattr(user, "polite", False) or current.house_rules.get("titles") == "polite"
    posts = {
        key: name
        for key, name in post_names(polite).items()
        if any(row.posts[key] for row in table)
    }
    context = {
        "series": series,
        "match": current,
        "number": standings.number_of(current),
        "link": outside_address(request, reverse("current_match", args=[series.pk])),
        "standings": [(row, [row.posts[key] for key in posts]) for row in table],
        "posts": posts.values(),
        "page_obj": page,
        "played": [(first - index, match) for index, match in enumerate(matches)],
        "is_player": series.has_player(user.pk),
        "takes_guests": strangers.takes_guests(request, current),
        "hook": Hook.objects.filter(series=series).first(),
        "longest": {"name": LONGEST_NAME, "address": LONGEST_ADDRESS},
        "preview": previews.of_series(current, table),
        **_next_match(series, last, user),
    }
    return render(request, "series/series.html", context)


def _next_match(series: Series, last: Table, user: object) -> dict[str, object]:
    automatic = {each.user_id for each in series.regulars.filter(automatic=True)}
    names = {seat.user: seat.local_name for seat in last.seats}
    return {
        "expected": [
            {
                "user": each,
                "name": names.get(each, each.local_name),
                "automatic": each.pk in automatic,
                "may_go": user in last.users and each not in last.users,
            }
            for each in rematches.able_after(last)
        ],
        "answers": regulars.Next.choices,
        "answer": regulars.answer_of(last, user) if isinstance(user, User) else None,
        "automatic": isinstance(user, User) and user.pk in automatic,
        "may_change_rules": bool(last.match.started_at and last.match.ended_at),
    }


@action(then="home")
def change(request: SignedInRequest, series_id: str) -> None:
    """Takes each of the page's forms, which name what they do by their button."""
    series, user, given = _series(request, series_id), request.user, request.POST
    match given.get("do"):
        case "rename":
            regulars.rename(series, user, given.get("name", ""))
        case "choose" if given.get("answer") in regulars.Next.values:
            answer = regulars.Next(given["answer"])
            regulars.choose(series, user, answer, automatic="automatic" in given)
        case "leave out":
            regulars.leave_out(series, user, player_named(given.get("name", "")))
        case "connect":
            hooks.connect(series, user, given.get("url", "").strip(), often="often" in given)
        case "disconnect":
            hooks.disconnect(series, user)
        case _:
            raise Http404
    messages.success(request, gettext("Saved."))


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def next_table(request: SignedInRequest, series_id: str) -> HttpResponse:
    series = _series(request, series_id)
    last = regulars.last_table(series)
    form = TableForm(last.match.rules, request.user, request.POST or None)
    form.fields.pop("club", None)
    form.start_from(QueryDict(urlencode(form.query_for(rematches.next_plan(last, request.user)))))
    form.start_from(request.GET)
    context = {"form": form, "game": last.match.rules, "series": series}
    if request.htmx:  # type: ignore[attr-defined]
        return render(request, "lobby/verdict.html", context)
    if form.is_valid():
        try:
            with transaction.atomic():  # a refusal of either leaves neither
                table = rematches.rematch_with(request.user, series, form.plan)
                form.save_rules()
            return redirect(table.match)
        except RefusalError as refusal:
            form.add_error(None, sentence_of(refusal))
            return with_limit_status(render(request, "series/next_table.html", context), refusal)
    return render(request, "series/next_table.html", context)


@login_required
def report(request: SignedInRequest, series_id: str) -> HttpResponse:
    series = _series(request, series_id)
    send = partial(reports.report_series, request.user, series)
    return report_page(
        request,
        "moderation/report_text.html",
        {"place": series},
        send,
        then=series.get_absolute_url(),
    )
