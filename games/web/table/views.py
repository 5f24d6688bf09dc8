"""The page of a match: its waiting room, its table and its result."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from accounts.models import User
from games import clocks
from games.bots import LEVELS
from games.matches import visibility
from games.models.event import iso
from games.models.match import Match, Status
from games.notifications import inbox
from games.web.missing import or_404


@require_safe
@never_cache
@ensure_csrf_cookie
def match_page(request: HttpRequest, match_id: str) -> HttpResponse:
    with or_404():
        table = visibility.read(match_id, request.user.pk)
    match, number = table.match, table.seat_of(request.user.pk)
    if isinstance(request.user, User):
        inbox.mark_read(request.user.pk, match_id=match.pk)
    context = {
        "match": match,
        "title": gettext(match.rules.title),
        "invitation": request.build_absolute_uri(match.get_absolute_url()),
        "is_rematch": match.status == Status.OPEN and Match.objects.filter(rematch=match).exists(),
        "bot_levels": {level: gettext(label) for level, label in LEVELS.items()},
        "setup": {
            "view": visibility.view_for(table, number),
            "now": iso(table.now),
            "seenSeq": None if number is None else table.seats[number].seen_seq,
            "signedIn": request.user.is_authenticated,
            "correspondence": match.correspondence,
            "fewestSeats": (match.rules.ranked.seats if match.rated else match.rules.seats)[0],
            "pureChance": match.rules.pure_chance,
            "idleSeconds": clocks.IDLE_LIMIT.total_seconds(),
        },
    }
    return render(request, "table/match.html", context)
