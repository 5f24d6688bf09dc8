"""Joining a tournament, checking in, withdrawing and coming back."""

from contextlib import suppress
from functools import partial

from django.db.models import Max
from django.utils import timezone

from accounts.models import Block, User
from games import limits
from games.matches import leaving
from games.matches.commands import perform
from games.models.match import Status
from games.models.tournament import MOST_ENTRANTS, Entry, Pairing, State, Tournament
from games.notifications import news
from games.refusals import ConflictError, ForbiddenError
from games.rules.errors import RefusalError
from games.rules.phrase import gettext_noop
from games.tournaments import standings
from games.tournaments.access import changing, require_status


def join(tournament: Tournament, user: User) -> None:
    """For someone who has joined already, it is the check-in, or the return after leaving."""
    with changing(tournament):
        entrant = tournament.entrants.filter(user=user).first()
        if entrant is None or entrant.state in (State.ASKING, State.REMOVED):
            require_status(tournament, Status.OPEN)
            entrant = _new_entrant(tournament, user)
        elif entrant.state == State.AWAY:
            require_status(tournament, Status.PLAYING)
            if not may_return(tournament, entrant):
                raise ConflictError(gettext_noop("the tournament has gone on without you"))
            take_in(tournament, entrant)
            news.take_back(tournament, user, news="left")
        for pairing in tables_left(tournament, user):
            pairing.returned.append(user.pk)
            pairing.save()
        if tournament.checking_in:
            entrant.checked_in = True
            entrant.save()
            news.take_back(tournament, user, news="check_in")


def ask(tournament: Tournament, user: User) -> None:
    """To be admitted after the start."""
    with changing(tournament):
        require_status(tournament, Status.PLAYING)
        if not tournament.system.takes_latecomers:
            raise ConflictError(gettext_noop("this format takes no late entrants"))
        if not tournament.entrants.filter(user=user).exclude(state=State.REMOVED).exists():
            _new_entrant(tournament, user, State.ASKING)
            news.tell([tournament.organiser], tournament, "asking", sender=user)


def withdraw(tournament: Tournament, user: User) -> None:
    """Results so far stay. It resigns the tables in play, so call it outside any transaction."""
    stand_down(tournament, user)
    seats = user.seats.filter(match__tournament=tournament, match__status=Status.PLAYING)
    for match_id in list(seats.filter(left=False).values_list("match", flat=True)):
        with suppress(RefusalError):  # it has just ended, or the player is out already
            perform(match_id, partial(leaving.resign, user=user))


def stand_down(tournament: Tournament, user: User) -> None:
    """From the rounds still to be paired."""
    with changing(tournament):
        if tournament.ended_at is None:
            own = tournament.entrants.filter(user=user).exclude(state=State.REMOVED)
            own.filter(seed=None).delete()
            own.update(state=State.AWAY)
            news.take_back(tournament, user, news="check_in")


def may_return(tournament: Tournament, entrant: Entry) -> bool:
    if entrant.seed is None:
        return tournament.system.takes_latecomers
    if not tournament.system.eliminates:
        return True
    return entrant.user_id in tournament.system.contenders(standings.field_of(tournament))


def tables_left(tournament: Tournament, user: User) -> list[Pairing]:
    """Those in play whose end would stop `user` being paired."""
    left = user.seats.filter(left=True, match__tournament=tournament).values("match")
    pairings = tournament.pairings.filter(over=False, match__in=left)
    return [pairing for pairing in pairings if user.pk not in pairing.returned]


def take_in(tournament: Tournament, entrant: Entry) -> None:
    """After the start. A latecomer has no points, and the last seed."""
    if entrant.seed is None:
        last = tournament.entrants.aggregate(last=Max("seed"))["last"]
        entrant.seed = entrant.rank = last + 1
    entrant.state, tournament.due_at = State.IN, timezone.now()
    entrant.save()


def refusal_for(tournament: Tournament, user: User) -> RefusalError | None:
    """Why someone who has not entered could not."""
    removed = tournament.entrants.filter(user=user, state=State.REMOVED).exists()
    if removed or tournament.organiser_id in Block.objects.kept_apart_from(user):
        # One message for both, so that a block is not announced.
        return ForbiddenError(gettext_noop("you cannot join this tournament"))
    if tournament.rated and user.is_guest:
        return ForbiddenError(gettext_noop("sign up to enter a rated tournament"))
    if tournament.entrants.exclude(state=State.REMOVED, seed=None).count() >= MOST_ENTRANTS:
        return ConflictError(gettext_noop("the tournament is full"))
    return None


def _new_entrant(tournament: Tournament, user: User, state: State = State.IN) -> Entry:
    if refusal := refusal_for(tournament, user):
        raise refusal
    limits.spend("entry", user)
    return tournament.entrants.create(user=user, state=state)
