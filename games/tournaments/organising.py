"""What an organiser does. Each act is shown to the entrants."""

from dataclasses import replace

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games import limits
from games.chat.text import one_line
from games.matches.commands import perform, perform_all
from games.matches.table import Table
from games.models.announcement import Act
from games.models.club import LONGEST_TEXT, Club, Member
from games.models.ending import Ending
from games.models.match import Status
from games.models.tournament import FEWEST_ENTRANTS, Entry, State, Tournament
from games.notifications import news
from games.refusals import ConflictError, ForbiddenError, NotFoundError
from games.rules.errors import MalformedError
from games.rules.phrase import gettext_noop
from games.tournaments import entering, rounds
from games.tournaments.access import audience, changing, record, require_organiser, require_status
from games.tournaments.plans import Plan, plan_of


@transaction.atomic
def create(organiser: User, plan: Plan, club: Club | None = None) -> Tournament:
    if organiser.is_guest:
        raise ForbiddenError(gettext_noop("sign up to organise a tournament"))
    if club and not Member.objects.includes(club.pk, organiser.pk):
        raise ForbiddenError(gettext_noop("only the club's members can do that"))
    tournament = plan.apply_to(Tournament(organiser=organiser, club=club))
    limits.spend("tournament", organiser)
    tournament.save(force_insert=True)
    with changing(tournament):
        _schedule(tournament)
    if club:
        members = club.people.exclude(pk=organiser.pk)
        news.tell(members, club, "new_tournament", url=tournament.get_absolute_url())
    return tournament


def edit(tournament: Tournament, organiser: User, plan: Plan) -> None:
    with changing(tournament):
        require_organiser(tournament, organiser)
        require_status(tournament, Status.OPEN)
        before, was_live = plan_of(tournament), tournament.live
        if plan_of(plan.apply_to(tournament)) == before:
            return
        if tournament.rated and tournament.standings().filter(user__is_guest=True).exists():
            raise ConflictError(gettext_noop("guests have entered, so it cannot be rated"))
        limits.spend("tournament", organiser)
        record(tournament, Act.EDITED)
        if (tournament.starts_at, tournament.live) != (before.starts_at, was_live):
            tournament.called = False
            tournament.entrants.update(checked_in=False)
            news.take_back(tournament, news="check_in")
            _schedule(tournament)


def open_check_in(tournament: Tournament, organiser: User) -> None:
    """A start by hand has no time from which to reckon it."""
    with changing(tournament):
        require_organiser(tournament, organiser)
        require_status(tournament, Status.OPEN)
        if not tournament.live:
            raise ConflictError(gettext_noop("only a live tournament has a check-in"))
        if not tournament.called:
            tournament.announcements.create(act=Act.CALLED)
            rounds.call(tournament)


def start(tournament: Tournament, organiser: User) -> None:
    with changing(tournament):
        require_organiser(tournament, organiser)
        require_status(tournament, Status.OPEN)
        if len(entrants := rounds.ready(tournament)) < FEWEST_ENTRANTS:
            template = gettext_noop("it takes at least %(least)s players who are ready")
            raise ConflictError(template, least=FEWEST_ENTRANTS)
        tournament.announcements.create(act=Act.STARTED)
        rounds.start(tournament, entrants, timezone.now())


def admit(tournament: Tournament, organiser: User, player: User) -> None:
    """Someone who asked to come in late, or whom the organiser removed."""
    with changing(tournament):
        entrant = _entrant_to_manage(tournament, organiser, player)
        if entrant.state not in (State.ASKING, State.REMOVED):
            return
        if tournament.status == Status.OPEN:
            entrant.delete()  # and so is free to join
            return
        if not entering.may_return(tournament, entrant):
            raise ConflictError(gettext_noop("this format takes no late entrants"))
        entering.take_in(tournament, entrant)
        record(tournament, Act.ADMITTED, player)
        news.tell([player], tournament, "let_in")


def remove(tournament: Tournament, organiser: User, player: User) -> None:
    """A table in play goes on, or an organiser who sat at it could hand themselves the win."""
    with changing(tournament):
        entrant = _entrant_to_manage(tournament, organiser, player)
        was, entrant.state = entrant.state, State.REMOVED
        entrant.save()
        if was in (State.IN, State.AWAY):
            record(tournament, Act.REMOVED, player)
            news.take_back(tournament, player, news="check_in")
            news.tell([player], tournament, "put_out", by_mail=True)


def announce(tournament: Tournament, organiser: User, text: str) -> None:
    with changing(tournament):
        require_organiser(tournament, organiser)
        if not (text := one_line(text, LONGEST_TEXT)):
            raise MalformedError(gettext_noop("write something to announce"))
        limits.spend("announcement", organiser)
        said = tournament.announcements.create(author=organiser, text=text)
        news.announce(audience(tournament), said)


def end_table(tournament: Tournament, organiser: User, match_id: str) -> None:
    """It counts as a draw."""

    def end(table: Table) -> None:
        table.require_in_play()
        if table.match.rated and table.seat_of(organiser.pk) is not None:
            raise ForbiddenError(gettext_noop("you cannot end a rated match of your own"))
        table.cancel(Ending.Reason.ORGANISER)

    with changing(tournament):
        require_organiser(tournament, organiser)
        require_status(tournament, Status.PLAYING)
        pairing = tournament.pairings.filter(match=match_id).first() if match_id.isalnum() else None
        if pairing is None:
            raise NotFoundError(gettext_noop("there is no such match"))
        perform(match_id, end)
        record(tournament, Act.ENDED_TABLE, round=pairing.round, table=pairing.number)


def cancel(tournament: Tournament, organiser: User) -> None:
    require_organiser(tournament, organiser)
    call_off(tournament, Act.CANCELLED)


def call_off(tournament: Tournament, act: Act = Act.CALLED_OFF) -> None:
    """Rated tables play on, so that this is no way out of losing one."""
    reason = Ending.Reason.ORGANISER if act == Act.CANCELLED else Ending.Reason.STAFF
    with changing(tournament):
        require_status(tournament, Status.OPEN, Status.PLAYING)
        unrated = tournament.matches.filter(status=Status.PLAYING, rated=False)
        ids = unrated.values_list("pk", flat=True)
        perform_all([(match_id, lambda table: table.cancel(reason)) for match_id in ids])
        rounds.close(tournament, act, timezone.now())


def repeat(tournament: Tournament, organiser: User) -> Tournament:
    """The same again, to be started by hand. Its entrants are told, and not entered."""
    with changing(tournament):
        require_organiser(tournament, organiser)
        if tournament.ended_at is None:
            raise ConflictError(gettext_noop("the tournament is not over yet"))
        again = create(organiser, replace(plan_of(tournament), starts_at=None), tournament.club)
        record(tournament, Act.REPEATED, url=again.get_absolute_url())
    return again


def _schedule(tournament: Tournament) -> None:
    """With so little notice that the check-in would be open, to join is to check in."""
    now = timezone.now()
    tournament.due_at = tournament.call_at
    if tournament.call_at and tournament.call_at <= now:
        rounds.call(tournament)


def _entrant_to_manage(tournament: Tournament, organiser: User, player: User) -> Entry:
    require_organiser(tournament, organiser)
    require_status(tournament, Status.OPEN, Status.PLAYING)
    if entrant := tournament.entrants.filter(user=player).first():
        return entrant
    raise NotFoundError(gettext_noop("nobody of that name has entered, or asked to"))
