"""Which tables, and which players at them, may be rated. Each refusal gives its reason."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any

from allauth.account.models import EmailAddress
from django.conf import settings
from django.db.models import Count, Q, QuerySet

from accounts.models import User
from games.matches.models import Match, Seat, Status
from games.rules.errors import IllegalError
from games.rules.game import Game
from games.rules.phrase import Phrase, gettext_noop
from games.site.refusals import NoSeatError

MEETINGS_A_DAY = 3
FEWEST_PEOPLE = 2


def check_table(match: Match, *, seats: int, bots: Sequence[str] = ()) -> None:
    """Refuses, with the reason, a rated table that may not be rated. `bots` are their levels."""
    _check_bots(match.rules, seats, bots)
    if match.turn_seconds is None:
        raise IllegalError(gettext_noop("a rated match needs a clock"))
    _check_seats(match.rules, seats)
    _check_options(match, seats)


def check_person(user: User) -> None:
    """Refuses, with the reason, an account that may play no rated match at all."""
    if not user.is_active:
        raise NoSeatError(
            gettext_noop("a suspended account cannot play rated matches"),
            gettext_noop("%(player)s cannot join this table"),
        )
    if user.is_barred:
        raise NoSeatError(
            gettext_noop("the staff have barred this account from rated matches"),
            gettext_noop("%(player)s cannot join this table"),
        )
    if user.is_guest:
        raise NoSeatError(
            gettext_noop("sign up to play rated matches"),
            gettext_noop("%(player)s is a guest, and guests are not rated"),
        )
    if user.is_bot:
        raise NoSeatError(
            gettext_noop("rated matches are for people, and this account is marked as a program"),
            gettext_noop("rated matches are for people, and %(player)s is marked as a program"),
        )
    if settings.PUBLIC_SITE and not EmailAddress.objects.filter(user=user, verified=True).exists():
        raise NoSeatError(
            gettext_noop("confirm your email address to play rated matches"),
            gettext_noop("%(player)s must confirm an email address to play rated matches"),
        )


def check_player(match: Match, user: User, others: Sequence[User], now: datetime) -> None:
    """Refuses, with the reason, a player who may not sit with `others` at this rated table.

    To act on the answer, hold the ladders' lock, or joins at two tables would each pass.
    """
    check_person(user)
    if match.live:
        check_not_playing_live(user)
    if others and not match.paired:  # the queue has asked `met_enough`
        _check_meetings(match, user, others, now)


def check_not_playing_live(user: User) -> None:
    if Seat.objects.in_live_rated_play().filter(user=user).exists():
        raise NoSeatError(
            gettext_noop("you are playing a live rated match: finish it first"),
            gettext_noop("%(player)s is playing a live rated match just now"),
        )


def met_enough(users: QuerySet[Any], now: datetime) -> set[frozenset[int]]:
    """Gives the pairs among these accounts' ids who may not meet again today."""
    meetings = (
        _meetings(now)
        .filter(user__in=users, match__seats__user__in=users)
        .values_list("user", "match__seats__user")
    )
    return {frozenset(pair) for *pair, _ in _too_many(meetings) if pair[0] != pair[1]}


def met_enough_by(user: User, now: datetime, but: str = "") -> QuerySet[User]:
    """Gives those whom `user` may not meet again today, if the match `but` is left out."""
    own = _meetings(now).filter(user=user).exclude(match=but).values("match")
    others = Seat.objects.filter(match__in=own).exclude(user=user).values("user")
    return User.objects.filter(pk__in=_too_many(others).values("user")).order_by("username")


def _meetings(now: datetime) -> QuerySet[Seat]:
    # Open tables count, or two players could take seats at many before any of them starts.
    recent = Q(match__status=Status.OPEN) | Q(match__started_at__gt=now - timedelta(days=1))
    return Seat.objects.filter(recent, match__rated=True).exclude(match__status=Status.CANCELLED)


def _too_many(meetings: QuerySet[Any, Any]) -> Any:
    return meetings.annotate(meetings=Count("pk")).filter(meetings__gte=MEETINGS_A_DAY)


def _check_bots(game: Game, seats: int, bots: Sequence[str]) -> None:
    if bots and not game.ranked.bot:
        raise IllegalError(gettext_noop("a rated match is for people only, with no bots"))
    if set(bots) - {game.ranked.bot}:
        raise IllegalError(gettext_noop("only hard bots can fill a rated table"))
    if bots and seats - len(bots) < FEWEST_PEOPLE:
        raise IllegalError(gettext_noop("a rated match needs at least two people"))


def _check_seats(game: Game, seats: int) -> None:
    allowed = game.ranked.seats
    if seats in allowed:
        return
    template = (
        gettext_noop("rated %(game)s is for %(least)s to %(most)s players")
        if len(allowed) > 1
        else gettext_noop("rated %(game)s is for exactly %(least)s players")
    )
    raise IllegalError(template, game=Phrase(game.title), least=allowed[0], most=allowed[-1])


def _check_options(match: Match, seats: int) -> None:
    game = match.rules
    chosen, usual = game.read_options(seats, match.house_rules), game.read_options(seats, None)
    for option in game.options:
        value, least = option.of(chosen), game.ranked.lengths.get(option.name)
        if least is None and value != option.of(usual):
            raise IllegalError(
                gettext_noop("a rated match keeps the default house rules, “%(option)s” included"),
                option=Phrase(option.label),
            )
        if least is not None and value is not None and value < least:
            raise IllegalError(
                gettext_noop("a rated match needs at least %(least)s for “%(option)s”"),
                option=Phrase(option.label),
                least=least,
            )


def _check_meetings(match: Match, user: User, others: Sequence[User], now: datetime) -> None:
    present = [other.pk for other in others]
    if other := met_enough_by(user, now, but=match.pk).filter(pk__in=present).first():
        raise NoSeatError(
            gettext_noop(
                "you and %(name)s have reached the limit of %(most)s rated matches together in a"
                " day: play unrated, or with others"
            ),
            gettext_noop(
                "%(player)s and %(name)s have reached the limit of %(most)s rated matches together"
                " in a day: play unrated, or with others"
            ),
            name=other.username,
            most=MEETINGS_A_DAY,
        )
