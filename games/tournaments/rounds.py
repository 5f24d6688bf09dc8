"""How a tournament goes on by itself: the reminder, the start, each round and the end.

A visit is a row of steps, each a short transaction under the tournament's lock. Each starts from
what is stored, so a visit can be cut short anywhere, and two can go on at once.
"""

import logging
from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db import OperationalError
from django.db.models import Q
from django.utils import timezone

from accounts.models import User
from games.clubs.models import Role
from games.ladders.models import ALL_TIME, Standing
from games.ladders.skill import START
from games.matches.models import Status
from games.notifications import news
from games.notifications.models import News
from games.site import plain_sql
from games.tournaments import access, entering, standings, tables
from games.tournaments.formats import Outlook
from games.tournaments.models import FEWEST_ENTRANTS, Act, Entry, State, Tournament

BREAK = timedelta(seconds=8)  # between live rounds, for the last table to see its result
STEPS_AT_ONCE = 50  # of each tournament, before the worker reports

logger = logging.getLogger(__name__)


def visit_due() -> bool:
    """Takes a step of each tournament that is due in turn, so that none waits for a large one."""
    failed: list[str] = []
    for _ in range(STEPS_AT_ONCE):
        due = Tournament.objects.filter(due_at__lte=timezone.now()).exclude(pk__in=failed)
        if not (tournaments := list(due.order_by("due_at"))):
            return False
        for tournament in tournaments:
            try:
                _step(tournament)
            except OperationalError:
                raise  # the database is in trouble, not this tournament
            except Exception:
                logger.exception("Tournament %s could not go on", tournament.pk)
                failed.append(tournament.pk)
    return True


def visit(tournament: Tournament) -> None:
    """Does now what the worker would. Call it outside any transaction."""
    while _step(tournament):
        pass


def _step(tournament: Tournament) -> bool:
    """Returns True if it has left tables to seat or to cancel, or must look again."""
    with access.changing(tournament):
        if tables.seat_next(tournament) or tables.cancel_next(tournament):
            return True
        _put_in_order(tournament)
        if not tournament.started_at:
            return False
        asked, basis = tournament.visits_asked, _basis(tournament)
    # This grows with the field and with its past, so it holds no lock.
    field = standings.field_of(tournament)
    outlook = standings.outlook_of(tournament, field)
    may_pair = tournament.status == Status.PLAYING and outlook.has_room
    rested = not (tournament.live and field.rounds) or _break_is_over(tournament)
    next_round = tournament.system.next_round(field) if may_pair and rested else None
    is_last = bool(next_round and tournament.system.is_last_round(field.with_round(next_round)))
    with access.changing(tournament):
        if _basis(tournament) != basis:
            return True
        if next_round:
            tables.pair(tournament, next_round)
            _note_last_round(tournament, is_last=is_last)
            return True
        if may_pair:
            tournament.next_round_at = tournament.next_round_at or timezone.now() + BREAK
        _settle(tournament, outlook)
        if tournament.visits_asked == asked:
            tournament.due_at = tournament.next_round_at if may_pair else None
        else:
            tournament.due_at = timezone.now()
    return False


def _put_in_order(tournament: Tournament) -> None:
    if tournament.ended_at is None:
        entering.drop_unwelcome(tournament)
    if tournament.status == Status.OPEN:
        _await_start(tournament, timezone.now())
    if not tournament.started_at:
        tournament.due_at = None if tournament.ended_at else tournament.due_at
        return
    standings.recount_if_outdated(tournament)
    find_an_organiser(tournament)
    if tournament.status == Status.PLAYING:
        standings.award_walkovers(tournament)


def _basis(tournament: Tournament) -> object:
    """Gives what must not change between reading a field and acting on it.

    Its results may: to act on the earlier ones is to have acted a moment sooner.
    """
    entrants = tournament.entrants.exclude(seed=None).order_by("seed")
    rows = list(entrants.values_list("user", "state", "left_in"))
    return tournament.status, tournament.rounds, tournament.rounds_paired, rows


def _break_is_over(tournament: Tournament) -> bool:
    return tournament.next_round_at is not None and tournament.next_round_at <= timezone.now()


def _settle(tournament: Tournament, outlook: Outlook) -> None:
    if tournament.status == Status.PLAYING and outlook.is_over:
        _finish(tournament, timezone.now())
    _note_last_round(tournament, is_last=outlook.is_last_round)
    standings.rank(tournament, outlook)


def _note_last_round(tournament: Tournament, *, is_last: bool) -> None:
    tournament.last_round = is_last
    if not tournament.takes_latecomers:
        entering.refuse_requests(tournament)


def call(tournament: Tournament) -> None:
    tournament.called = True
    due = tournament.entrants.filter(state=State.IN, checked_in=False).select_related("user")
    reminder = News.CHECK_IN if tournament.live else News.SOON
    news.tell([each.user for each in due], tournament, reminder, by_mail=True)


def ready(tournament: Tournament) -> list[Entry]:
    """Gives those who would be seated if it started now, in the order of joining."""
    present = Q(checked_in=True) if tournament.checking_in else Q()
    entrants = tournament.entrants.filter(present, state=State.IN, user__is_active=True)
    return list(entrants.order_by("pk"))


def start(tournament: Tournament, entrants: Sequence[Entry], now: datetime) -> None:
    """Seeds the field. A visit then pairs the first round."""
    ladder = Standing.objects.filter(ladder__game=tournament.game, ladder__season=ALL_TIME)
    ladder = ladder.filter(user__in=tournament.entrants.values("user"))
    ratings = dict(ladder.values_list("user", "score"))
    for seed, each in enumerate(sorted(entrants, key=lambda e: -ratings.get(e.user_id, START)), 1):
        each.seed = seed
    plain_sql.update(Entry, ("seed",), entrants)
    absent = tournament.entrants.filter(state=State.IN, seed=None)
    news.tell([each.user for each in absent.select_related("user")], tournament, News.ABSENT)
    absent.update(state=State.AWAY)
    seats = tournament.rules.usual_seats
    tournament.usual_length = tournament.system.usual_length(len(entrants), seats)
    tournament.status, tournament.started_at = Status.PLAYING, now
    tournament.ask_for_visit()


def close(tournament: Tournament, act: Act, now: datetime, by: User | None = None) -> None:
    """Cancels it. A visit then cancels its tables."""
    tournament.status, tournament.ended_at, tournament.next_round_at = Status.CANCELLED, now, None
    tables.drop_unseated(tournament)
    entering.refuse_requests(tournament)
    access.record(tournament, act, by)
    tournament.ask_for_visit()


def find_an_organiser(tournament: Tournament) -> None:
    """If its own is gone, it passes to its club's owner, or else to the first to have entered."""
    if tournament.status != Status.PLAYING or tournament.is_managed_by(tournament.organiser_id):
        return
    able = User.objects.filter(is_active=True, is_guest=False)
    if tournament.club_id:
        heirs = able.filter(memberships__club=tournament.club_id, memberships__role=Role.OWNER)
    else:
        entered = tournament.entrants.filter(state=State.IN, user__in=able).order_by("pk")
        heirs = able.filter(pk__in=entered.values("user")[:1])
    if heir := heirs.first():
        tournament.organiser = heir
        handed_over = tournament.announcements.create(act=Act.HANDED_OVER, about=heir)
        news.announce({heir, *access.audience(tournament)}, handed_over)


def _await_start(tournament: Tournament, now: datetime) -> None:
    tournament.due_at = None
    if not (tournament.starts_at and tournament.call_at):
        return
    if now < tournament.starts_at:
        if now >= tournament.call_at and not tournament.called:
            call(tournament)
        tournament.due_at = tournament.starts_at if tournament.called else tournament.call_at
    elif len(entrants := ready(tournament)) >= FEWEST_ENTRANTS:
        start(tournament, entrants, now)
    else:
        close(tournament, Act.TOO_FEW, now)


def _finish(tournament: Tournament, now: datetime) -> None:
    tournament.status, tournament.ended_at, tournament.next_round_at = Status.FINISHED, now, None
    played = set(tournament.standings().values_list("user", flat=True))
    readers = [user for user in access.audience(tournament) if user.pk in played]
    news.tell(readers, tournament, News.FINISHED, by_mail=not tournament.live)
