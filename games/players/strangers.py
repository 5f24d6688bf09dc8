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
from games.matches.models import Match, Status
from games.replays.models import Upload
from games.rules.errors import RefusalError
from games.rules.phrase import gettext_noop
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


def have_link_to_upload(upload_id: str, query: Values, cookies: Values) -> bool:
    return Upload.objects.filter(pk=upload_id).exists()


def is_own_table(match_id: str, guest: User) -> bool:
    """A rematch needs no mention, since it is private and its id opens it."""
    own = (
        Q(seats__user=guest)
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


def welcome_at(request: HttpRequest, match: Match) -> bool:
    """Says whether a guest may sit here. On a site by invitation, they need a member's link."""
    if not settings.GUESTS or match.rated or match.status != Status.OPEN:
        return False
    by_link = match.private or have_pass(match.pk, request.GET, request.COOKIES)
    return welcome_anywhere() or (by_link and match.seats.filter(user__is_guest=False).exists())


def link_to(request: HttpRequest, match: Match) -> str:
    """Gives the link to send to friends.

    A public table's id is no secret, so it may need a pass.
    """
    user, query = request.user, {}
    needs_pass = settings.GUESTS and not (welcome_anywhere() or match.private)
    if needs_pass and match.seats.filter(user=user.pk or 0, user__is_guest=False).exists():
        query = {"pass": pass_to(match.pk)}
    return request.build_absolute_uri(reverse("match", args=[match.pk], query=query))
