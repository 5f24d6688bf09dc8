"""What an organiser does, or an admin of its club. Each act is shown to the entrants."""

from contextlib import suppress
from dataclasses import replace

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games.clubs.models import LONGEST_TEXT, Club, Member
from games.matches.commands import perform
from games.matches.models import Ending, Status
from games.matches.table import Table
from games.notifications import news
from games.notifications.models import News
from games.rules.errors import MalformedError, RefusalError
from games.rules.phrase import gettext_noop
from games.site import limits
from games.site.refusals import ConflictError, ForbiddenError, NoSeatError, NotFoundError
from games.site.text import one_line
from games.tournaments import entering, rounds
from games.tournaments.access import audience, changing, record, require_manager, require_status
from games.tournaments.models import FEWEST_ENTRANTS, Act, Entry, State, Tournament
from games.tournaments.plans import Plan, plan_of


@transaction.atomic
def create(organiser: User, plan: Plan, club: Club | None = None) -> Tournament:
    if organiser.is_guest:
        raise ForbiddenError(gettext_noop("sign up to organise a tournament"))
    if club and not Member.objects.includes(club.pk, organiser.pk):
        raise ForbiddenError(gettext_noop("only the club's members can do that"))
    tournament = plan.apply_to(Tournament(organiser=organiser, named_by=organiser, club=club))
    limits.spend("tournament", organiser)
    tournament.save(force_insert=True)
    with changing(tournament):
        _schedule(tournament)
    if club:
        news.tell(club.people.exclude(pk=organiser.pk), tournament, News.NEW_TOURNAMENT)
    return tournament


def edit(tournament: Tournament, organiser: User, plan: Plan) -> None:
    with changing(tournament):
        require_manager(tournament, organiser)
        require_status(tournament, Status.OPEN)
        before, was_live = plan_of(tournament), tournament.live
        if plan_of(plan.apply_to(tournament)) == before:
            return
        if tournament.rated and tournament.standings().filter(user__is_guest=True).exists():
            raise ConflictError(gettext_noop("guests have entered, so it cannot be rated"))
        limits.spend("tournament", organiser)
        if tournament.name != before.name:
            tournament.named_by = organiser
        record(tournament, Act.EDITED, organiser)
        if (tournament.starts_at, tournament.live) != (before.starts_at, was_live):
            tournament.called = False
            tournament.entrants.update(checked_in=False)
            _schedule(tournament)


def open_check_in(tournament: Tournament, organiser: User) -> None:
    """Opens the check-in, since a start by hand has no time from which to reckon it."""
    with changing(tournament):
        require_manager(tournament, organiser)
        require_status(tournament, Status.OPEN)
        if not tournament.live:
            raise ConflictError(gettext_noop("only a live tournament has a check-in"))
        if not tournament.called:
            tournament.announcements.create(act=Act.CALLED)
            rounds.call(tournament)


def start(tournament: Tournament, organiser: User) -> None:
    with changing(tournament):
        require_manager(tournament, organiser)
        require_status(tournament, Status.OPEN)
        if len(entrants := rounds.ready(tournament)) < FEWEST_ENTRANTS:
            template = gettext_noop("it takes at least %(least)s players who are ready")
            raise ConflictError(template, least=FEWEST_ENTRANTS)
        tournament.announcements.create(act=Act.STARTED)
        rounds.start(tournament, entrants, timezone.now())
    rounds.visit(tournament)


def admit(tournament: Tournament, organiser: User, player: User) -> None:
    """Admits someone who asked to come in late, or whom the organiser removed."""
    with changing(tournament):
        entrant = _entrant_to_manage(tournament, organiser, player)
        if entrant.state not in (State.ASKING, State.REMOVED):
            return
        try:
            entering.require_welcome(tournament, player)
        except NoSeatError as refusal:
            raise refusal.about(player.username) from None
        if entrant.seed is None and (no_room := entering.lack_of_room(tournament, player)):
            raise no_room
        late = tournament.started_at and entrant.seed is None
        if late:
            entering.require_round_for_latecomer(tournament)
        record(tournament, Act.ADMITTED if late else Act.READMITTED, organiser, player)
        if entrant.left_in is not None:
            _let_choose(tournament, entrant)
            return
        entering.take_in(tournament, entrant)
        news.tell([player], tournament, News.LET_IN, by_mail=True)
        if tournament.checking_in and not entrant.checked_in:
            news.tell([player], tournament, News.CHECK_IN)


def remove(tournament: Tournament, organiser: User, player: User) -> None:
    """Removes an entrant, or turns a request down.

    It resigns no table, so it moves nobody's rating.
    """
    with changing(tournament):
        entrant = _entrant_to_manage(tournament, organiser, player)
        rated = tournament.matches.filter(status=Status.PLAYING, rated=True, seats__user=organiser)
        if player != organiser and rated.filter(seats__user=player).exists():
            raise ForbiddenError(gettext_noop("you cannot remove your opponent in a rated match"))
        was, entrant.state = entrant.state, State.REMOVED
        entrant.save()
        if was == State.ASKING:
            news.tell([player], tournament, News.REFUSED)
        elif was != State.REMOVED:
            record(tournament, Act.REMOVED, organiser, player)
            news.tell([player], tournament, News.PUT_OUT, by_mail=True)
        if tournament.started_at:
            tournament.ask_for_visit()


def announce(tournament: Tournament, organiser: User, text: str) -> None:
    with changing(tournament):
        require_manager(tournament, organiser)
        if not (text := one_line(text, LONGEST_TEXT)):
            raise MalformedError(gettext_noop("write something to announce"))
        limits.spend("announcement", organiser)
        said = tournament.announcements.create(author=organiser, text=text)
        # Whoever has left it, or has finished it, has no other way to stop its letters.
        staying = tournament.entrants.filter(state=State.IN, tournament__ended_at=None)
        by_mail, readers = set(staying.values_list("user", flat=True)), audience(tournament)
        news.announce([each for each in readers if each.pk in by_mail], said)
        news.announce([each for each in readers if each.pk not in by_mail], said, by_mail=False)


def end_table(tournament: Tournament, organiser: User, match_id: str) -> None:
    """Ends a table, which counts as a draw among those who stayed."""

    def end(table: Table) -> None:
        table.require_in_play()
        if table.match.rated and table.seat_of(organiser.pk) is not None:
            raise ForbiddenError(gettext_noop("you cannot end a rated match of your own"))
        table.cancel(Ending.Reason.ORGANISER)

    with changing(tournament):
        require_manager(tournament, organiser)
        require_status(tournament, Status.PLAYING)
        pairing = tournament.pairings.filter(match=match_id).first() if match_id.isalnum() else None
        if pairing is None:
            raise NotFoundError(gettext_noop("there is no such match"))
        perform(match_id, end)
        record(tournament, Act.ENDED_TABLE, organiser, round=pairing.round, table=pairing.number)


def cancel(tournament: Tournament, organiser: User) -> None:
    require_manager(tournament, organiser)
    call_off(tournament, by=organiser)


def call_off(tournament: Tournament, by: User | None = None) -> None:
    """Cancels the tournament and its unrated tables. Call it outside any transaction."""
    with changing(tournament):
        require_status(tournament, Status.OPEN, Status.PLAYING)
        rounds.close(tournament, Act.CANCELLED if by else Act.CALLED_OFF, timezone.now(), by)
    rounds.visit(tournament)


def repeat(tournament: Tournament, organiser: User) -> Tournament:
    """Makes the same tournament again, to be started by hand.

    Its entrants are told, and not entered.
    """
    with changing(tournament):
        require_manager(tournament, organiser)
        if tournament.ended_at is None:
            raise ConflictError(gettext_noop("the tournament is not over yet"))
        again = create(organiser, replace(plan_of(tournament), starts_at=None), tournament.club)
        first_time = not tournament.announcements.filter(act=Act.REPEATED).exists()
        tournament.announcements.create(act=Act.REPEATED, details={"url": again.get_absolute_url()})
        told = set(audience(tournament)) - {organiser}
        news.tell(told, again, Act.REPEATED, by_mail=first_time)
    return again


def step_down(organiser: User, club: Club | None = None) -> None:
    """Hands on the tournaments of someone who can no longer run them, or those of one club."""
    own = organiser.tournaments.filter(club=club) if club else organiser.tournaments.all()
    for tournament in own.filter(status=Status.OPEN):
        with suppress(RefusalError):  # it has just ended
            call_off(tournament)
    for tournament in own.filter(status=Status.PLAYING):
        with changing(tournament):
            rounds.find_an_organiser(tournament)


def _let_choose(tournament: Tournament, entrant: Entry) -> None:
    """Lifts the removal of someone who had also left. To come back is up to them."""
    if entrant.seed is None:
        entrant.delete()
    else:
        entrant.state = State.AWAY
        tournament.ask_for_visit()
        entrant.save()


def _schedule(tournament: Tournament) -> None:
    """With so little notice that the check-in would be open, to join is to check in."""
    tournament.due_at = tournament.call_at
    if tournament.call_at and tournament.call_at <= timezone.now():
        rounds.call(tournament)


def _entrant_to_manage(tournament: Tournament, organiser: User, player: User) -> Entry:
    require_manager(tournament, organiser)
    require_status(tournament, Status.OPEN, Status.PLAYING)
    if entrant := tournament.entrants.filter(user=player).first():
        return entrant
    raise NotFoundError(gettext_noop("nobody of that name has entered, or asked to"))
