"""How a tournament goes on by itself: the reminder, the start, each round and the end.

Each step is one transaction under the tournament's lock, so it happens once or not at all.
"""

import logging
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from django.db import OperationalError
from django.db.models import Q
from django.utils import timezone

from accounts.models import User
from games.clubs.models import Role
from games.ladders import eligibility
from games.ladders.models import ALL_TIME, Standing, lock_ladders
from games.ladders.skill import START
from games.lobby.creation import Player, create_match
from games.matches.models import Match, Status
from games.notifications import news
from games.notifications.models import News
from games.rules.errors import RefusalError
from games.rules.shuffle import Shuffle
from games.site import plain_sql
from games.tournaments import access, entering, standings
from games.tournaments.formats import Field
from games.tournaments.models import FEWEST_ENTRANTS, Act, Entry, Pairing, State, Tournament

BREAK = timedelta(seconds=8)  # between live rounds, for the last table to see its result
VISITS_PER_STEP = 10

logger = logging.getLogger(__name__)


def visit_due() -> bool:
    """Visits the tournaments that are due. One that fails holds up no other."""
    due, done = Tournament.objects.filter(due_at__lte=timezone.now()).order_by("due_at"), 0
    for tournament in list(due):
        try:
            with access.changing(tournament):
                advance(tournament, timezone.now())
        except OperationalError:
            raise  # the database is in trouble, not this tournament
        except Exception:
            logger.exception("Tournament %s could not go on", tournament.pk)
        else:
            if (done := done + 1) == VISITS_PER_STEP:
                return True
    return False


def advance(tournament: Tournament, now: datetime) -> None:
    """Does whatever is due, and notes when to come back. Hold the tournament's lock."""
    if tournament.ended_at is None:
        entering.drop_unwelcome(tournament)
    tournament.due_at = None
    if tournament.status == Status.OPEN:
        _await_start(tournament, now)
    elif tournament.started_at:
        _play_on(tournament, now)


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
    advance(tournament, now)


def close(tournament: Tournament, act: Act, now: datetime, by: User | None = None) -> None:
    """Cancels it. What becomes of its tables is for the caller."""
    tournament.status, tournament.ended_at, tournament.next_round_at = Status.CANCELLED, now, None
    entering.refuse_requests(tournament)
    access.record(tournament, act, by)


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


def _play_on(tournament: Tournament, now: datetime) -> None:
    standings.recount_if_outdated(tournament)
    find_an_organiser(tournament)
    if tournament.status == Status.PLAYING:
        standings.award_walkovers(tournament)
    field = standings.field_of(tournament)
    while tournament.status == Status.PLAYING and _round_is_due(tournament, field, now):
        _pair(tournament, field, now)
        field = standings.field_of(tournament)
    idle = tournament.status == Status.PLAYING and all(table.over for table in field.tables)
    if idle and tournament.system.is_complete(field):
        _finish(tournament, now)
    tournament.last_round = tournament.system.is_complete(replace(field, away=field.removed))
    if not tournament.takes_latecomers:
        entering.refuse_requests(tournament)
    standings.rank(tournament, field)


def _round_is_due(tournament: Tournament, field: Field, now: datetime) -> bool:
    """Where rounds overlap, it is the tables in play that count, so no one of them holds it up."""
    overlap = 1 if tournament.live else tournament.system.overlap
    room = (overlap - 1) * len(field.rounds[-1]) if field.rounds else 0
    if sum(not table.over for table in field.tables) > room or tournament.system.is_complete(field):
        return False
    if tournament.live and field.rounds:
        tournament.next_round_at = tournament.next_round_at or now + BREAK
        if now < tournament.next_round_at:
            tournament.due_at = tournament.next_round_at
            return False
    return True


def _pair(tournament: Tournament, field: Field, now: datetime) -> None:
    tournament.rounds, tournament.next_round_at = len(field.rounds) + 1, None
    tables, users = tournament.system.next_round(field), User.objects.in_bulk(field.present)
    if tournament.rated:
        lock_ladders()
    pairings = []
    for number, players in enumerate(tables, 1):
        pairing = Pairing(
            tournament=tournament, round=tournament.rounds, number=number, players=list(players)
        )
        if len(players) > 1:
            pairing.match = _seat(tournament, [users[each] for each in players], now)
        else:
            pairing.over = True
            if len(tables) > 1:  # or else it is the final, and they hear that they have won
                news.tell([users[players[0]]], tournament, News.BYE, round=tournament.rounds)
        pairings.append(pairing)
    Pairing.objects.bulk_create(pairings)


def _seat(tournament: Tournament, users: Sequence[User], now: datetime) -> Match:
    match = tournament.new_match(len(users))
    match.rated = match.rated and _may_be_rated(match, users, now)
    # They join in the order that the match's own draw turns into the seats that they are due.
    drawn = Shuffle.of(bytes.fromhex(match.secret), []).seated(range(len(users)))
    return create_match(match, [Player(users[drawn.index(n)]) for n in range(len(users))]).match


def _may_be_rated(match: Match, users: Sequence[User], now: datetime) -> bool:
    try:
        eligibility.check_table(match, seats=len(users), bots=0)
        for number, user in enumerate(users):
            eligibility.check_player(match, user, users[:number], now)
    except RefusalError:
        return False
    return True


def _finish(tournament: Tournament, now: datetime) -> None:
    tournament.status, tournament.ended_at, tournament.next_round_at = Status.FINISHED, now, None
    played = set(tournament.standings().values_list("user", flat=True))
    readers = [user for user in access.audience(tournament) if user.pk in played]
    news.tell(readers, tournament, News.FINISHED, by_mail=not tournament.live)
