"""The Play page: a new table, the open tables, the ranked queues, and matches to watch."""

from typing import Any

from allauth.account.utils import has_verified_email
from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.core.paginator import Paginator
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_http_methods

from accounts.models import User
from accounts.sessions import signed_in
from games.ladders import eligibility, ranking, trust
from games.lobby import listings, pool
from games.lobby.forms import TableForm
from games.lobby.tables import challenge
from games.matches.table import Table
from games.players.views import friends
from games.rules import GAMES
from games.rules.errors import RefusalError
from games.site.refusals import sentence_of
from games.site.shortcuts import game_or_404, render_refreshing, with_limit_status

TABLES_A_PAGE = 10
MATCHES_A_PAGE = 5
FIRST_GAME = next(iter(GAMES))


@require_http_methods(["GET", "HEAD", "POST"])
def play(request: HttpRequest) -> HttpResponse:
    """A query that names a field unfolds the form.

    htmx posts the form at each change, only to learn what would come of it.
    """
    user, is_sent = request.user, request.method == "POST"
    if request.htmx and not is_sent:  # type: ignore[attr-defined]
        return _page(request, {})
    asked = is_sent or any(name in request.GET for name in ("game", "private", "club", "invite"))
    if not isinstance(user, User):
        return (
            redirect_to_login(request.get_full_path()) if asked else _page(request, _rest(request))
        )

    game, names = game_or_404(request.GET.get("game", FIRST_GAME)), request.GET.getlist("invite")
    initial = {"seats": 1 + len(names)} if names else {}
    form = TableForm(game, user, request.POST or None, initial=initial)
    form.start_from(request.GET)
    if request.htmx:  # type: ignore[attr-defined]
        return render(request, "lobby/verdict.html", {"form": form})
    context = {"form": form, "game": game, "invited": names, "unfolded": asked or form.initial}
    if not form.is_valid():
        return _page(request, context | _rest(request))
    try:
        return redirect(_open(request, form, names).match)
    except RefusalError as refusal:
        form.add_error(None, sentence_of(refusal))
        return with_limit_status(_page(request, context | _rest(request)), refusal)


def lead_to_play(request: HttpRequest, part: str) -> HttpResponse:
    """Answers the address that a part of the page had to itself."""
    query = request.GET.copy()
    if part == "new":
        query.setdefault("game", FIRST_GAME)
    fragment = None if part == "new" else part
    return redirect(reverse("play", query=query, fragment=fragment), preserve_request=True)


def _open(request: HttpRequest, form: TableForm, names: list[str]) -> Table:
    invited = friends.players_named(names)
    key = friends.key_of(request, invited) if invited else ""
    with transaction.atomic():  # a refusal of either leaves neither
        table = challenge(form.host, form.plan, invited, key)
        form.save_rules()
    return table


def _page(request: HttpRequest, context: dict[str, Any]) -> HttpResponse:
    """Only the open tables refresh by themselves."""
    tables = Paginator(listings.open_tables(request.user), TABLES_A_PAGE)
    context = context | {"page_obj": tables.get_page(request.GET.get("page"))}
    return render_refreshing(request, "lobby/play.html", "lobby/open_tables.html", context)


def _rest(request: HttpRequest) -> dict[str, Any]:
    user = signed_in(request)
    standings = ranking.standings_of(user) if user else {}
    rows = {
        name: ranking.Ranking(each.ladder).row_of(user) for name, each in standings.items() if user
    }
    return {
        "to_watch": Paginator(listings.to_watch(), MATCHES_A_PAGE).get_page(
            request.GET.get("watch")
        ),
        "queues": [
            {
                "game": game,
                "seats": pool.table_size(game),
                "standing": standings.get(name),
                "row": rows.get(name),
            }
            for name, game in GAMES.items()
        ],
        "paces": pool.TERMS,
        "limit": trust.limit_in_words(),
        "refusal": user and _refusal(user),
        "met_enough": user and eligibility.met_enough_by(user, timezone.now()),
        "gets_mail": user and _gets_mail(user),
    }


def _gets_mail(user: User) -> bool:
    return bool(settings.EMAIL_URL and user.mail != User.Mail.NONE and has_verified_email(user))


def _refusal(user: User) -> str:
    try:
        eligibility.check_person(user)
    except RefusalError as refusal:
        return sentence_of(refusal)
    return ""
