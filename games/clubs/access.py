"""Finding a club for a viewer, and who may do what in it."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils.crypto import constant_time_compare

from accounts.models import User
from games.clubs.models import ADMINS, MEMBERS, Club, Role
from games.rules.phrase import gettext_noop
from games.site.refusals import ForbiddenError, NotFoundError


def find(club_id: str, viewer_id: int | None, code: str = "") -> Club:
    """To an outsider without its link, a private club does not exist."""
    club = Club.objects.filter(pk=club_id, closed_at=None).first() if club_id.isalnum() else None
    if club is None or not (
        club.entry != Club.Entry.LINK
        or club.role_of(viewer_id) in (*MEMBERS, Role.ASKING)  # who asked before it went private
        or opens(club, code)
    ):
        raise NotFoundError(gettext_noop("there is no such club"))
    return club


def as_member(club_id: str, viewer_id: int | None) -> Club:
    club = find(club_id, viewer_id)
    if club.role_of(viewer_id) not in MEMBERS:
        raise ForbiddenError(gettext_noop("only the club's members can do that"))
    return club


def opens(club: Club, code: str) -> bool:
    return code.isascii() and constant_time_compare(code, club.code)


@contextmanager
def changing(club: Club) -> Iterator[None]:
    """Locks it, reads it afresh and saves it, in one transaction. A refusal undoes everything."""
    with transaction.atomic():
        club.refresh_from_db(from_queryset=Club.objects.select_for_update(no_key=True))
        yield
        club.save()


def require_admin(club: Club, user: User) -> None:
    if club.role_of(user.pk) not in ADMINS:
        raise ForbiddenError(gettext_noop("only the club's admins can do that"))


def require_owner(club: Club, user: User) -> None:
    if club.role_of(user.pk) != Role.OWNER:
        raise ForbiddenError(gettext_noop("only the club's owner can do that"))
