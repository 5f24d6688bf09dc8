"""The lists of matches that pages show, each in a fixed number of queries."""

from datetime import timedelta

from django.contrib.auth.models import AnonymousUser
from django.db.models import (
    Case,
    Count,
    Exists,
    F,
    OuterRef,
    Prefetch,
    Q,
    QuerySet,
    When,
    prefetch_related_objects,
)
from django.utils import timezone

from accounts.models import Block, User
from games.chat import lines
from games.clubs.models import Club
from games.lobby.models import Pace
from games.matches import clocks, visibility
from games.matches.models import Match, Seat, Status
from games.rules import GAMES
from games.rules.game import Game

DESERTED_AFTER = timedelta(minutes=5)  # a live table that nobody has had on screen
_BY_URGENCY = (
    F("deadline").asc(nulls_last=True),
    F("waiting_since").asc(nulls_last=True),
    F("match__due_at").asc(nulls_last=True),
    F("match__created_at").desc(),
    F("pk").desc(),
)


def open_tables(viewer: User | AnonymousUser, club: Club | None = None) -> QuerySet[Match]:
    """Gives the public tables, or a club's, at which `viewer` sits or could sit, newest first."""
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


def public(status: Q) -> QuerySet[Match]:
    seats = Prefetch("seats", Seat.objects.for_lists().order_by("place", "number"))
    matches = Match.objects.filter(status, visibility.listed()).select_related("result")
    return matches.defer("state").prefetch_related(seats)


def to_watch() -> QuerySet[Match]:
    """People against people come first, and among them the tables where a clock runs now."""
    against_bots = Case(When(people__lt=2, then=1), default=0)
    live = Case(When(turn_seconds__lte=clocks.LIVE_SECONDS[-1], then=0), default=1)
    matches = public(Q(status=Status.PLAYING)).alias(people=Count("seats__user"))
    return matches.order_by(against_bots, live, "-rated", "-started_at", "pk")


def first_seats(user: User, turns: int, others: int) -> list[list[Seat]]:
    """Gives the most urgent seats that wait for `user`, that soon may, and that wait for others."""
    ids: list[list[int]] = [[], [], []]
    waiting, moving, resting = ids
    facts = ("pk", "waits", "match__status", "match__turn_seconds")
    for pk, waits, status, turn_seconds in _unfinished(user).values_list(*facts):
        hurried = status == Status.PLAYING and not clocks.is_correspondence(turn_seconds)
        if waits:
            waiting.append(pk)
        elif hurried and len(moving) < turns:
            moving.append(pk)
        else:
            resting.append(pk)
    del waiting[turns:], resting[others:]
    seats = lines.with_unread(Seat.objects.select_related("match"), user).in_bulk(
        waiting + moving + resting
    )
    for pk, seat in seats.items():
        seat.waits = pk in waiting  # type: ignore[attr-defined]
    return [[seats[pk] for pk in each if pk in seats] for each in ids]


def unfinished_seats(user: User) -> QuerySet[Seat]:
    """Gives the seats at open tables and in matches in play, those that wait for `user` first."""
    return lines.with_unread(_with_matches(_unfinished(user)).defer(None), user)


def _unfinished(user: User) -> QuerySet[Seat]:
    held = Seat.objects.held_by(user).filter(match=OuterRef("match"))
    seats = user.seats.filter(match__status__in=(Status.OPEN, Status.PLAYING))
    seats = seats.filter(Q(left=False) | Exists(held.filter(left=False)))
    return seats.annotate(waits=Exists(held.to_act())).order_by("-waits", *_BY_URGENCY)


def latest_result() -> Match | None:
    finished = Match.objects.filter(visibility.listed(), status=Status.FINISHED)
    return finished.select_related("result").defer("state").order_by("-ended_at").first()


def add_players(matches: list[Match]) -> None:
    """Fetches the players for the matches of `first_seats` and `latest_result`, in one query."""
    prefetch_related_objects(matches, _players("seats"))


def queued_games(user: User) -> list[Game]:
    """Lists the games queued for by correspondence. A live ticket shows itself on every page."""
    tickets = user.tickets.filter(match=None, pace=Pace.CORRESPONDENCE).order_by("pk")
    return [GAMES[name] for name in tickets.values_list("game", flat=True)]


def past_seats(user: User) -> QuerySet[Seat]:
    """Gives the seats in matches that were dealt, and that have ended or gone on without `user`."""
    seats = user.seats.filter(match__started_at__isnull=False)
    return _with_matches(seats.exclude(match__status=Status.PLAYING, left=False)).order_by(
        F("match__ended_at").desc(nulls_first=True), "-pk"
    )


def _with_matches(seats: QuerySet[Seat]) -> QuerySet[Seat]:
    seats = seats.select_related("match__result").defer("match__state")
    return seats.prefetch_related(_players("match__seats"))


def _players(path: str) -> "Prefetch[str]":
    return Prefetch(path, Seat.objects.for_lists().order_by("joined"))
