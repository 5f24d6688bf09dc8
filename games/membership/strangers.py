"""What a member's link opens to someone who is not signed in, on a site that is by invitation."""

from collections.abc import Mapping

from django.conf import settings
from django.utils.crypto import constant_time_compare, salted_hmac

from games.clubs import access
from games.matches import store
from games.models.club import Club
from games.models.match import Match
from games.models.tournament import Tournament
from games.models.upload import Upload
from games.refusals import UnauthenticatedError
from games.rules.phrase import gettext_noop

Values = Mapping[str, object]  # a query string, or cookies


def are_kept_out() -> bool:
    return bool(settings.SIGN_UP == "invitation")


def refusal() -> UnauthenticatedError:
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
