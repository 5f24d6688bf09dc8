"""The lists of matches that pages show, each in a fixed number of queries."""

from datetime import timedelta

from django.contrib.auth.models import AnonymousUser
from django.db.models import Count, Exists, F, OuterRef, Prefetch, Q, QuerySet
from django.utils import timezone

from accounts.models import Block, User
from games import clocks
from games.chat import unread
from games.matches import visibility
from games.models.club import Club
from games.models.match import Match, Seat, Status
from games.models.queue import Pace
from games.rules import GAMES
from games.rules.game import Game

DESERTED_AFTER = timedelta(minutes=5)  # a live table that nobody has had on screen


def open_tables(viewer: User | AnonymousUser, club: Club | None = None) -> QuerySet[Match]:
    """The public tables, or a club's, at which `viewer` sits or could sit, newest first."""
    now = timezone.now()
    shown = Q(club=club) if club else visibility.listed()
    tables = Match.objects.filter(shown, status=Status.OPEN, due_at__gt=now)
    seats = Seat.objects.filter(match=OuterRef("pk"))
    gone = Q(watching_until__lt=now - DESERTED_AFTER)
    attended = Exists(seats.filter(user__isnull=False).exclude(gone))
    tables = tables.exclude(
        ~attended, turn_seconds__lte=clocks.LIVE_SECONDS[-1], turn_seconds__isnull=False
    )
    tables = tables.alias(taken=Count("seats")).filter(taken__lt=F("size"))
    if isinstance(viewer, User):
        tables = (
            tables.exclude(Exists(seats.filter(user__in=Block.objects.kept_apart_from(viewer))))
            .exclude(turned_away=viewer)
            .annotate(mine=Exists(seats.filter(user=viewer)))
        )
    return tables.defer("state").prefetch_related(_players("seats")).order_by("-created_at")


def first_seats(user: User, turns: int, others: int) -> list[list[Seat]]:
    """The most urgent of those that wait for `user`, that soon may, and that wait for others."""
    everywhere = unfinished_seats(user)
    rows = list(everywhere.values_list("pk", "turn", "match__status", "match__turn_seconds"))
    waiting = [pk for pk, turn, *_ in rows if turn is not None][:turns]
    moving = [
        pk
        for pk, turn, status, clock in rows
        if turn is None and status == Status.PLAYING and not clocks.is_correspondence(clock)
    ][:turns]
    resting = [pk for pk, turn, *_ in rows if turn is None and pk not in moving][:others]
    seats = {seat.pk: seat for seat in everywhere.filter(pk__in=waiting + moving + resting)}
    return [[seats[pk] for pk in part if pk in seats] for part in (waiting, moving, resting)]


def unfinished_seats(user: User) -> QuerySet[Seat]:
    """At open tables and in matches in play, those that wait for `user` first."""
    seats = user.seats.filter(match__status__in=(Status.OPEN, Status.PLAYING), left=False)
    return _in_detail(seats, user).order_by(
        F("deadline").asc(nulls_last=True),
        F("waiting_since").asc(nulls_last=True),
        F("match__due_at").asc(nulls_last=True),
        "-match__created_at",
        "-pk",
    )


def latest_result() -> Match | None:
    finished = Match.objects.filter(visibility.listed(), status=Status.FINISHED)
    latest = finished.select_related("result").defer("state").order_by("-ended_at")
    return latest.prefetch_related(_players("seats")).first()


def queued_games(user: User) -> list[Game]:
    """By correspondence. A live ticket shows itself on every page."""
    tickets = user.tickets.filter(match=None, pace=Pace.CORRESPONDENCE).order_by("pk")
    return [GAMES[ticket.game] for ticket in tickets]


def past_seats(user: User) -> QuerySet[Seat]:
    """In matches that were dealt, and that have ended or gone on without `user`."""
    seats = user.seats.filter(match__started_at__isnull=False)
    return _with_matches(seats.exclude(match__status=Status.PLAYING, left=False)).order_by(
        F("match__ended_at").desc(nulls_first=True), "-pk"
    )


def _in_detail(seats: QuerySet[Seat], user: User) -> QuerySet[Seat]:
    """With each match's state, from which a row tells how it stands."""
    return unread.marked(_with_matches(seats).defer(None), user)


def _with_matches(seats: QuerySet[Seat]) -> QuerySet[Seat]:
    seats = seats.select_related("match__result").defer("match__state")
    return seats.prefetch_related(_players("match__seats"))


def _players(path: str) -> "Prefetch[str]":
    return Prefetch(path, Seat.objects.for_lists().order_by("joined"))
