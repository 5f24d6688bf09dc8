"""The ladder pages."""

from collections.abc import Sequence
from typing import Any

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from accounts.models import User
from accounts.names import LONGEST_NAME
from games.ladders import comebacks, ranking, trust
from games.ladders.models import ALL_TIME, Ladder, Section
from games.ladders.ranking import Ranking, Row
from games.ladders.season import Season
from games.rules import GAMES

NEWCOMERS_SHOWN = 10  # under the last page; the rest have pages of their own


@require_safe
def ladder(request: HttpRequest, game: str, season: str = ALL_TIME) -> HttpResponse:
    now = timezone.now()
    current = Season.at(now)
    if game not in GAMES:
        raise Http404
    shown = ranking.find_ladder(game, season)
    if shown.pk is None and season not in (ALL_TIME, current.key):
        raise Http404
    ranked, newcomers = Ranking(shown), Ranking(shown, Section.PROVISIONAL)
    listing: dict[str, Any]
    if text := request.GET.get("q", "").strip()[:LONGEST_NAME]:
        listing = {"ranked": ranked.search(text), "newcomers": newcomers.search(text)}
    else:
        listing = _paged(request, ranked, newcomers)
    rows: Sequence[Row] = [*listing["ranked"], *listing["newcomers"]]
    mine = next((row for row in rows if row.standing.user_id == request.user.pk), None)
    if mine is None and isinstance(request.user, User):
        mine = ranked.row_of(request.user) or newcomers.row_of(request.user)
    ids, by_luck = [row.standing.user_id for row in rows], shown.rules.pure_chance
    last_column = comebacks.counts(shown, ids) if by_luck else ranking.movements(game, ids, now)
    for name in ("ranked", "newcomers"):
        listing[name] = [(row, last_column.get(row.standing.user_id)) for row in listing[name]]
    past = Ladder.objects.filter(game=game, season__gt=ALL_TIME, season__lt=current.key)
    same_season = Ladder.objects.filter(season=season)
    context = {
        **listing,
        "ladder": shown,
        "game": shown.rules,
        "current": current,
        "games_of_season": list(same_season.values_list("game", flat=True)) if season else [],
        "past_seasons": past.order_by("-season"),
        "trophies": shown.trophies.select_related("user").order_by("place")
        if shown.closed_at
        else [],
        "mine": mine,
        "needed": _needed(request.user, shown, mine) if isinstance(request.user, User) else "",
        "limit": trust.limit_in_words(),
        "newcomer_count": len(newcomers),
        "search": text,
        "page_size": ranking.PAGE_SIZE,
    }
    return render(request, "ladders/ladder.html", context)


def _needed(user: User, shown: Ladder, mine: Row | None) -> str:
    if mine is None or shown.closed_at or not mine.standing.provisional:
        return ""
    if not shown.season:
        return trust.still_needed(mine.standing)
    return trust.still_needed(ranking.standings_of(user).get(shown.game), mine.standing)


def _paged(request: HttpRequest, ranked: Ranking, newcomers: Ranking) -> dict[str, Any]:
    only_newcomers = "provisional" in request.GET
    section = newcomers if only_newcomers else ranked
    page = Paginator(range(len(section)), ranking.PAGE_SIZE).get_page(request.GET.get("page"))
    rows = section[page.start_index() - 1 : page.end_index()]
    if only_newcomers:
        return {"page_obj": page, "ranked": [], "newcomers": rows, "only_newcomers": True}
    few = [] if page.has_next() else newcomers[:NEWCOMERS_SHOWN]
    return {"page_obj": page, "ranked": rows, "newcomers": few}
