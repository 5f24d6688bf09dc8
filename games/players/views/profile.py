"""A player's public page."""

from functools import partial
from typing import Any

from django import forms
from django.core.paginator import Paginator
from django.db.models import Count, Exists, OuterRef, Prefetch, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_safe

from accounts.models import User
from accounts.names import LONGEST_NAME, name_key
from games.ladders import comebacks, ranking
from games.ladders.charts import rating_chart
from games.ladders.models import Standing
from games.matches.models import Seat
from games.players import career
from games.players.directory import player_named
from games.rules import GAMES
from games.rules.game import Game
from games.site.figures import post_names
from games.site.shortcuts import or_404

MATCHES_PER_PAGE = 20


class HistoryFilter(forms.Form):
    game = forms.ChoiceField(
        label=gettext_lazy("Game"),
        required=False,
        choices=lambda: [
            ("", gettext_lazy("All games")),
            *((name, gettext_lazy(game.title)) for name, game in GAMES.items()),
        ],
    )
    kind = forms.ChoiceField(
        label=gettext_lazy("Kind"),
        required=False,
        choices=[
            ("", gettext_lazy("All kinds")),
            ("rated", gettext_lazy("Rated")),
            ("unrated", gettext_lazy("Unrated")),
        ],
    )
    result = forms.ChoiceField(
        label=gettext_lazy("Result"),
        required=False,
        choices=[
            ("", gettext_lazy("All results")),
            ("won", gettext_lazy("First place")),
            ("lost", gettext_lazy("Other places")),
        ],
    )
    against = forms.CharField(
        label=gettext_lazy("Against"), required=False, max_length=LONGEST_NAME
    )

    def narrow(self, seats: QuerySet[Seat]) -> QuerySet[Seat]:
        if not self.is_valid():
            return seats.none()
        chosen, wanted = self.cleaned_data, Q()
        if chosen["game"]:
            wanted &= Q(match__game=chosen["game"])
        if chosen["kind"]:
            wanted &= Q(match__rated=chosen["kind"] == "rated")
        if chosen["kind"] == "rated" or chosen["result"] or chosen["against"]:
            wanted &= Q(match__result__voided_at=None)
        if chosen["result"]:
            won = Q(Exists(Seat.objects.filter(match=OuterRef("match"), place__gt=1)), place=1)
            wanted &= won if chosen["result"] == "won" else ~won
        if chosen["against"]:
            wanted &= Q(match__seats__user__name_key=name_key(chosen["against"]))
        return seats.filter(wanted)


@require_safe
def profile(request: HttpRequest, name: str) -> HttpResponse:
    with or_404():
        player = player_named(name)
    viewer_id = request.user.pk
    standings = ranking.standings_of(player)
    form = HistoryFilter(request.GET)
    by_place = Seat.objects.for_lists().order_by("place")
    seats = (
        form.narrow(career.history(player, viewer_id))
        .select_related("match__result", "match__attempt__board")
        .defer("match__state")
        .prefetch_related(Prefetch("match__seats", by_place))
    )
    by_game = career.finished_seats(player).order_by().values_list("match__game")
    finished = dict(by_game.annotate(Count("pk")))
    context = {
        "player": player,
        "finished": sum(finished.values()),
        "careers": [
            _career(request, player, game, standings.get(game.name))
            for game in sorted(GAMES.values(), key=lambda game: -finished.get(game.name, 0))
            if game.name in finished or game.name in standings
        ],
        "trophies": player.trophies.select_related("ladder").order_by("-ladder__season", "place"),
        "form": form,
        "page_obj": Paginator(seats, MATCHES_PER_PAGE).get_page(request.GET.get("page")),
    }
    return render(request, "players/profile.html", context)


def _career(
    request: HttpRequest, player: User, game: Game, standing: Standing | None
) -> dict[str, Any]:
    """What is read from many matches is left lazy, since the page caches those parts."""
    polite = getattr(request.user, "polite", False)
    summary = {"game": game, "posts": partial(_posts, player, game, polite=polite)}
    if standing is None:
        return summary
    return summary | {
        "standing": standing,
        "row": ranking.Ranking(standing.ladder).row_of(player),
        "chart": lambda: rating_chart(career.rating_history(player, game)),
        "comebacks": comebacks.counts(standing.ladder, [player.pk]).get(player.pk, 0),
        "rivalries": career.rivalries(player, game, request.user.pk),
    }


def _posts(player: User, game: Game, *, polite: bool) -> dict[str, Any]:
    posts = career.posts_reached(player, game)
    return {
        "hands": posts.total(),
        "rows": [
            (post, name, posts[post], 100 * posts[post] / posts.total())
            for post, name in post_names(polite).items()
            if posts.total() and (posts[post] or post != "middle")
        ],
    }
