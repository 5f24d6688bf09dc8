"""The page from which one plays ranked. Its script does the rest through the API."""

from allauth.account.utils import has_verified_email
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from accounts.guests import not_for_guests
from accounts.models import User
from games.ladders import eligibility, ranking, trust
from games.lobby import pool
from games.rules import GAMES
from games.rules.errors import RefusalError
from games.site.refusals import sentence_of

LEADERS = 5


@not_for_guests()
@require_safe
def ranked(request: HttpRequest) -> HttpResponse:
    user = request.user
    standings = ranking.standings_of(user) if isinstance(user, User) else {}
    games = []
    for game in GAMES.values():
        everyone = ranking.Ranking(ranking.find_ladder(game.name))
        games.append(
            {
                "game": game,
                "seats": pool.table_size(game),
                "standing": standings.get(game.name),
                "row": everyone.row_of(user) if isinstance(user, User) else None,
                "leaders": everyone[:LEADERS],
            }
        )
    context = {
        "games": games,
        "paces": pool.TERMS,
        "refusal": _refusal(user) if isinstance(user, User) else "",
        "met_enough": eligibility.met_enough_by(user, timezone.now())
        if isinstance(user, User)
        else [],
        "limit": trust.limit_in_words(),
        "gets_mail": isinstance(user, User) and _gets_mail(user),
    }
    return render(request, "lobby/queue.html", context)


def _gets_mail(user: User) -> bool:
    return bool(settings.EMAIL_URL and user.mail != User.Mail.NONE and has_verified_email(user))


def _refusal(user: User) -> str:
    try:
        eligibility.check_person(user)
    except RefusalError as refusal:
        return sentence_of(refusal)
    return ""
