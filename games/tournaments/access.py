"""Finding a tournament for a viewer, and the one way to change one."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from accounts.models import User
from games.matches.models import Status
from games.notifications import news
from games.rules.phrase import gettext_noop
from games.site.refusals import ConflictError, ForbiddenError, NotFoundError
from games.tournaments.models import Act, State, Tournament

_WORTH_A_LETTER = (Act.EDITED, Act.CANCELLED, Act.CALLED_OFF, Act.TOO_FEW)
_WRONG_STATUS = {
    Status.OPEN: gettext_noop("the tournament has not started yet"),
    Status.PLAYING: gettext_noop("the tournament has already started"),
    Status.FINISHED: gettext_noop("the tournament is already over"),
    Status.CANCELLED: gettext_noop("the tournament was cancelled"),
}


def find(tournament_id: str, viewer_id: int | None) -> Tournament:
    visible = Tournament.objects.open_to(viewer_id).select_related("organiser", "club")
    if tournament_id.isalnum() and (found := visible.filter(pk=tournament_id).first()):
        return found
    raise NotFoundError(gettext_noop("there is no such tournament"))


def lock(tournament: Tournament) -> None:
    tournament.refresh_from_db(from_queryset=Tournament.objects.select_for_update(no_key=True))


@contextmanager
def changing(tournament: Tournament) -> Iterator[None]:
    """Locks it, reads it afresh and saves it, in one transaction. A refusal undoes everything."""
    with transaction.atomic():
        lock(tournament)
        yield
        tournament.revision += 1
        tournament.save()


def require_status(tournament: Tournament, *allowed: Status) -> None:
    if tournament.status not in allowed:
        raise ConflictError(_WRONG_STATUS[Status(tournament.status)])


def require_manager(tournament: Tournament, user: User) -> None:
    if not tournament.is_managed_by(user.pk):
        raise ForbiddenError(gettext_noop("only the organiser can do that"))


def audience(tournament: Tournament) -> list[User]:
    """Gives the entrants who may still read about it."""
    entrants = tournament.entrants.filter(state__in=[State.IN, State.AWAY])
    people = User.objects.filter(pk__in=entrants.values("user"))
    if tournament.club and not tournament.ended_at:
        people &= tournament.club.people
    return list(people)


def record(
    tournament: Tournament,
    act: Act,
    by: User | None = None,
    about: User | None = None,
    **details: object,
) -> None:
    """Puts an act on the tournament's page, and in the inboxes of those who do not know of it."""
    done = tournament.announcements.create(act=act, about=about, details=details)
    news.announce(set(audience(tournament)) - {by, about}, done, by_mail=act in _WORTH_A_LETTER)
