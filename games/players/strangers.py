"""What a site by invitation opens to outsiders: what a member's link opens, and a guest's own."""

from collections.abc import Mapping

from django.conf import settings
from django.db.models import Q
from django.http import HttpRequest
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from accounts.guests import welcome_anywhere
from accounts.models import User
from games.clubs import access
from games.clubs.models import Club
from games.matches import store
from games.matches.models import Match
from games.replays.models import Upload
from games.rules.errors import RefusalError
from games.rules.phrase import gettext_noop
from games.series.models import Series
from games.sharing.models import SharedPosition
from games.site.refusals import ForbiddenError, UnauthenticatedError
from games.tournaments.models import Tournament

Values = Mapping[str, object]  # a query string, or cookies


def are_kept_out() -> bool:
    return bool(settings.SIGN_UP == "invitation")


def is_outsider(user: object) -> bool:
    """Anyone with a forwarded link can become a guest, so a guest is no more a member than they."""
    return are_kept_out() and (not isinstance(user, User) or user.is_guest)


def refusal(guest: User | None) -> RefusalError:
    if guest:
        return ForbiddenError(
            gettext_noop(
                "this site is by invitation, so a guest sees only their own matches, "
                "tournaments and clubs, and what a member's link opens"
            )
        )
    return UnauthenticatedError(
        gettext_noop("this site is by invitation: sign in, or send a token")
    )


def pass_to(match_id: str) -> str:
    """Makes the secret part of a public table's link, since its id is in every list."""
    return salted_hmac("table", match_id, algorithm="sha256").hexdigest()[:16]


def pass_cookie(match_id: str) -> str:
    """Names the cookie that brings the pass along with the requests that a table's page makes."""
    return f"pass_{match_id}"


def have_pass(match_id: str, query: Values, cookies: Values) -> bool:
    shown = (query.get("pass"), cookies.get(pass_cookie(match_id)))
    return any(constant_time_compare(str(each), pass_to(match_id)) for each in shown)


def have_link_to_table(match_id: str, query: Values, cookies: Values) -> bool:
    private = Match.objects.filter(pk__in=store.well_formed([match_id]), private=True)
    return have_pass(match_id, query, cookies) or private.exists()


def have_link_to_tournament(tournament_id: str, query: Values, cookies: Values) -> bool:
    return Tournament.objects.filter(pk=tournament_id, private=True).exists()


def have_link_to_club(club_id: str, query: Values, cookies: Values) -> bool:
    club = Club.objects.filter(pk=club_id).first()
    return club is not None and access.opens(club, str(query.get("code", "")))


def have_link_to_series(series_id: str, query: Values, cookies: Values) -> bool:
    return Series.objects.filter(pk=series_id).exists()


def have_link_to_position(position_id: str, query: Values, cookies: Values) -> bool:
    return SharedPosition.objects.filter(pk=position_id).exists()


def have_link_to_upload(upload_id: str, query: Values, cookies: Values) -> bool:
    return Upload.objects.filter(pk=upload_id).exists()


def is_own_table(match_id: str, guest: User) -> bool:
    """A rematch needs no mention, since it is private and its id opens it."""
    own = (
        Q(seats__user=guest)
        | Q(seats__named_after=guest)
        | Q(invitations__guest=guest)
        | Q(tournament__in=Tournament.objects.of(guest.pk))
        | Q(club__in=Club.objects.of(guest.pk))
    )
    return Match.objects.filter(own, pk__in=store.well_formed([match_id])).exists()


def is_own_tournament(tournament_id: str, guest: User) -> bool:
    own = Q(entrants__user=guest) | Q(club__in=Club.objects.of(guest.pk))
    return Tournament.objects.filter(own, pk=tournament_id).exists()


def is_own_club(club_id: str, guest: User) -> bool:
    return Club.objects.of(guest.pk).filter(pk=club_id).exists()


def takes_guests(request: HttpRequest, match: Match) -> bool:
    """Says whether a guest may play here. On a site by invitation, they need a member's link."""
    if not settings.GUESTS or match.rated:
        return False
    if welcome_anywhere():
        return True
    seats = match.series.seats if match.series else match.seats
    by_link = match.private or have_pass(match.pk, request.GET, request.COOKIES)
    return (
        by_link and seats.filter(Q(user__is_guest=False) | Q(named_after__is_guest=False)).exists()
    )


def path_to(match: Match, page: str = "match", **query: str) -> str:
    """Gives the way to a table for someone who has a right to it.

    A public table's id is no secret, so it may need a pass.
    """
    if not (welcome_anywhere() or match.private) and (settings.GUESTS or page != "match"):
        query["pass"] = pass_to(match.pk)
    return reverse(page, args=[match.pk], query=query)


def invitation_to(request: HttpRequest, match: Match) -> str:
    """Gives the path to send to friends, with a pass if the reader may pass one on."""
    if welcome_anywhere() or match.private:
        return match.get_absolute_url()
    is_member = match.seats.filter(user=request.user.pk or 0, user__is_guest=False).exists()
    may_invite = is_member or have_pass(match.pk, request.GET, request.COOKIES)
    return path_to(match) if may_invite else match.get_absolute_url()
