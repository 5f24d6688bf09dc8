"""Joining a tournament, checking in, withdrawing and coming back."""

from contextlib import suppress
from functools import partial

from django.db.models import Max, Q, QuerySet

from accounts.models import Block, User
from games.clubs.models import Member, Role
from games.matches import leaving
from games.matches.commands import perform
from games.matches.models import Status
from games.notifications import news
from games.notifications.models import News
from games.rules.errors import RefusalError
from games.rules.phrase import gettext_noop
from games.site import limits
from games.site.refusals import ConflictError, ForbiddenError, NoSeatError
from games.tournaments import standings
from games.tournaments.access import changing, require_status
from games.tournaments.models import MOST_ENTRANTS, Entry, Pairing, State, Tournament


def join(tournament: Tournament, user: User) -> None:
    """Enters a player.

    For one who has joined already, it is the check-in or the return after leaving.
    """
    with changing(tournament):
        require_welcome(tournament, user)
        entrant = tournament.entrants.filter(user=user).first()
        if entrant is None or entrant.state in (State.ASKING, State.REMOVED):
            require_status(tournament, Status.OPEN)
            entrant = _new_entrant(tournament, user)
        elif entrant.state == State.AWAY:
            require_status(tournament, Status.PLAYING)
            if not may_return(tournament, entrant):
                raise ConflictError(gettext_noop("the tournament has gone on without you"))
            take_in(tournament, entrant)
        for pairing in tables_left(tournament, user):
            pairing.returned.append(user.pk)
            pairing.save()
        if tournament.checking_in:
            entrant.checked_in = True
            entrant.save()


def ask(tournament: Tournament, user: User) -> None:
    """Asks to be admitted after the start."""
    with changing(tournament):
        require_welcome(tournament, user)
        require_status(tournament, Status.PLAYING)
        require_round_for_latecomer(tournament)
        if not tournament.entrants.filter(user=user).exclude(state=State.REMOVED).exists():
            _new_entrant(tournament, user, State.ASKING)
            news.tell(tournament.managers, tournament, News.ASKING, sender=user, by_mail=True)


def withdraw(tournament: Tournament, user: User) -> None:
    """Results so far stay. It resigns the tables in play, so call it outside any transaction."""
    stand_down(tournament, user)
    seats = user.seats.filter(match__tournament=tournament, match__status=Status.PLAYING)
    for match_id in list(seats.filter(left=False).values_list("match", flat=True)):
        with suppress(RefusalError):  # it has just ended, or the player is out already
            perform(match_id, partial(leaving.resign, user=user))


def stand_down(tournament: Tournament, user: User, state: State = State.AWAY) -> None:
    """Takes a player out of the rounds still to be paired."""
    with changing(tournament):
        if tournament.ended_at is None:
            _take_out(tournament, tournament.entrants.filter(user=user), state)
            drop_unwelcome(tournament)


def drop_unwelcome(tournament: Tournament) -> None:
    """Takes out those who are suspended, deleted, or no longer in its club. Hold its lock."""
    barred, gone = Q(user__is_active=False, user__deleted_at=None), Q(user__is_active=False)
    if tournament.club_id:
        members = Member.objects.filter(club=tournament.club_id)
        barred |= Q(user__in=members.filter(role=Role.BANNED).values("user"))
        gone |= ~Q(user__in=members.admitted().values("user"))
    entrants = tournament.entrants.exclude(state=State.REMOVED)
    _take_out(tournament, entrants.filter(barred), State.REMOVED)
    _take_out(tournament, entrants.filter(gone, left_in=None), State.AWAY)


def may_return(tournament: Tournament, entrant: Entry) -> bool:
    """Says whether there is a round left for them to play."""
    if entrant.seed is None:
        return tournament.takes_latecomers
    if not tournament.system.eliminates:
        return not tournament.last_round
    return entrant.user_id in tournament.system.contenders(standings.field_of(tournament))


def require_round_for_latecomer(tournament: Tournament) -> None:
    if not tournament.system.takes_latecomers:
        raise ConflictError(gettext_noop("this format takes no late entrants"))
    if not tournament.takes_latecomers:
        raise ConflictError(gettext_noop("the last round has begun, so it is too late to join"))


def refuse_requests(tournament: Tournament) -> None:
    """Turns down every request, once no round is left that a latecomer could play."""
    asking = tournament.entrants.filter(state=State.ASKING)
    news.tell([each.user for each in asking.select_related("user")], tournament, News.REFUSED)
    asking.delete()


def tables_left(tournament: Tournament, user: User) -> list[Pairing]:
    """Lists the tables in play whose end would stop `user` being paired."""
    left = user.seats.filter(left=True, match__tournament=tournament).values("match")
    pairings = tournament.pairings.filter(over=False, match__in=left)
    return [pairing for pairing in pairings if user.pk not in pairing.returned]


def take_in(tournament: Tournament, entrant: Entry) -> None:
    """After the start, a latecomer has no points, and the last seed."""
    if tournament.started_at:
        tournament.ask_for_visit()
        if entrant.seed is None:
            last = tournament.entrants.aggregate(last=Max("seed"))["last"]
            entrant.seed = entrant.rank = last + 1
    entrant.state, entrant.left_in = State.IN, None
    entrant.save()


def require_welcome(tournament: Tournament, user: User) -> None:
    """Checks at every way in, under the lock, since a ban or a suspension may have just come."""
    people = tournament.club.people if tournament.club else User.objects.filter(is_active=True)
    if not people.contains(user):
        raise NoSeatError(
            gettext_noop("you cannot join this tournament"),
            gettext_noop("%(player)s cannot join this tournament"),
        )


def refusal_for(tournament: Tournament, user: User) -> RefusalError | None:
    """Says why someone who has not entered could not."""
    removed = tournament.entrants.filter(user=user, state=State.REMOVED).exists()
    if removed or tournament.organiser_id in Block.objects.kept_apart_from(user):
        # One message for both, so that a block is not announced.
        return ForbiddenError(gettext_noop("you cannot join this tournament"))
    return lack_of_room(tournament, user)


def lack_of_room(tournament: Tournament, user: User) -> RefusalError | None:
    """Says why not even the organiser could let `user` in."""
    if tournament.rated and user.is_guest:
        return ForbiddenError(gettext_noop("sign up to enter a rated tournament"))
    others = tournament.entrants.exclude(user=user).exclude(state=State.REMOVED, seed=None)
    if others.count() >= MOST_ENTRANTS:
        return ConflictError(gettext_noop("the tournament is full"))
    return None


def _new_entrant(tournament: Tournament, user: User, state: State = State.IN) -> Entry:
    if refusal := refusal_for(tournament, user):
        raise refusal
    limits.spend("entry", user)
    return tournament.entrants.create(user=user, state=state)


def _take_out(tournament: Tournament, entrants: QuerySet[Entry], state: State) -> None:
    entrants.filter(seed=None).exclude(state=State.REMOVED).delete()
    knocked_out = standings.eliminated(tournament) if entrants and state == State.AWAY else {}
    paired = tournament.rounds_paired
    for entrant in entrants:
        before = (entrant.state, entrant.left_in)
        if state == State.REMOVED:
            entrant.state = state
        elif entrant.user_id not in knocked_out:  # who has nothing left to leave
            in_play = tournament.pairings.filter(over=False, match__seats__user=entrant.user_id)
            given_up = [paired, *in_play.values_list("round", flat=True)]
            entrant.left_in = min(each for each in (*given_up, entrant.left_in) if each is not None)
            entrant.state = State.AWAY if entrant.state == State.IN else entrant.state
        if (entrant.state, entrant.left_in) != before:
            entrant.save()
            tournament.ask_for_visit()
