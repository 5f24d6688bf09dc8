"""The page of a match: its waiting room, its table and its result."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from accounts.guests import private_link
from accounts.models import User
from accounts.sessions import signed_in
from games.bots import LEVELS, has_levels
from games.chat import lines, notes
from games.chat.models import LONGEST_NOTES
from games.matches import admission, log, visibility
from games.matches.models import Status, iso
from games.matches.table import Table
from games.notifications import inbox
from games.players import strangers
from games.records.pieces import PIECE
from games.rules.events import Event
from games.series import claims, rematches, standings
from games.sharing import previews
from games.site.refusals import sentence_of
from games.site.shortcuts import or_404, outside_address, qr_code


@require_safe
@never_cache
@ensure_csrf_cookie
def match_page(request: HttpRequest, match_id: str) -> HttpResponse:
    with or_404():
        table = visibility.read(match_id, request.user.pk)
    match, number = table.match, table.seat_of(request.user.pk)
    user = request.user
    if player := signed_in(request):
        inbox.mark_read(player.pk, match_id=match.pk)
    covered = visibility.shares_a_device(table, user.pk)
    knows_series = (
        number is not None and match.started_at is not None
    ) or rematches.may_know_series(match, user.pk)
    score = standings.score_line(match) if knows_series else None
    takes_claims = claims.takes_claims(table)
    # On a new device, a guest is a stranger.
    awaits_rematch = knows_series and match.status == Status.OPEN and bool(match.series_order)
    may_be_returning = awaits_rematch and match.series and not match.series.has_player(user.pk)
    context = {
        "match": match,
        "unread": None,  # this page is drawn by its script, whose socket brings the count
        "title": gettext(match.rules.title),
        "hides_setting": not visibility.shows_setting(table, request.user.pk),
        "invitation": outside_address(request, strangers.invitation_to(request, match)),
        "takes_guests": not user.is_authenticated and strangers.takes_guests(request, match),
        "guest_link": private_link(request, player) if player and player.is_guest else "",
        "offers_seats": takes_claims and any(user.is_guest for user in table.users),
        "has_series": knows_series
        and not (match.tournament_id or match.shared_deal or match.practice),
        "series": match.series if knows_series else None,
        "earlier_guests": claims.guests_of_rematch(table) if may_be_returning else [],
        "score": score,
        "preview": previews.of_table(table, score),
        **_way_to_a_seat(table, player),
        "notes": notes.read(table, player) if player and number is not None else "",
        "longest_notes": LONGEST_NOTES,
        "bot_levels": {
            level: gettext(label)
            for level, label in LEVELS.items()
            if not match.rated or level == match.rules.ranked.bot
        },
        "setup": {
            "view": visibility.view_for(table, number, covered=covered),
            "events": _events_so_far(table, None if covered else number),
            "takesClaims": takes_claims,
            "awaitsRematch": awaits_rematch,
            "now": iso(table.now),
            "seenSeq": None if number is None else table.seats[number].seen_seq,
            "chatRead": lines.read_up_to(table, number),
            "signedIn": request.user.is_authenticated,
            "isMember": bool(player and not player.is_guest),
            "correspondence": match.correspondence,
            "fewestSeats": match.fewest_seats,
            "levelMatters": has_levels(match.game),
            "pureChance": match.rules.pure_chance,
        },
    }
    return render(request, "matches/match.html", context)


@require_safe
def match_code(request: HttpRequest, match_id: str) -> HttpResponse:
    with or_404():
        match = visibility.read(match_id, request.user.pk).match
    return qr_code(outside_address(request, strangers.invitation_to(request, match)))


def _events_so_far(table: Table, number: int | None) -> list[Event]:
    """Gives the events with which the page draws the table at once.

    A long log is left to the socket.
    """
    if table.match.seq > PIECE:
        return []
    return visibility.events_for(table, log.events_of(table.match), number)


def _way_to_a_seat(table: Table, user: User | None) -> dict[str, object]:
    """Tells a visitor to an open table why they would be refused, or whether they are invited."""
    match = table.match
    if not user or match.status != Status.OPEN or user in table.users:
        return {}
    if match.turned_away.contains(user):
        return {"refusal": gettext("The host removed you before the start. No match was counted.")}
    if match.series and claims.awaits_answer(match.series, user):  # or they would be two people
        return {"refusal": gettext("You have asked for your seat. Come back once someone agrees.")}
    if len(table.seats) < match.size and (refusal := admission.refusal_at(table, user)):
        return {"refusal": sentence_of(refusal)}
    return {"invited": match.invitations.filter(guest=user, declined=False).exists()}
