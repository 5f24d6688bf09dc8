"""One player's day: their boards, what they may see, and whom they could learn from."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC
from functools import partial

from django.db.models import QuerySet

from accounts.models import Block, User
from games.daily import days, duplicate, scoring
from games.daily.models import SEATS, Attempt, Board, Day, today
from games.daily.replies import gist
from games.matches import log, visibility
from games.rules.events import Event
from games.rules.phrase import gettext_noop
from games.site.refusals import ForbiddenError

LINES_COMPARED = 5


@dataclass(frozen=True)
class OwnBoard:
    board: Board
    attempt: Attempt | None  # the one entered on the day, or else the latest
    again: Attempt | None = None  # the latest, if it was begun after the one entered

    @classmethod
    def of(cls, board: Board, tries: Sequence[Attempt]) -> "OwnBoard":
        """Takes the player's tries at the board, oldest first."""
        entered = next((each for each in tries if each.entrant_id), None)
        latest = tries[-1] if tries else None
        return cls(board, entered or latest, latest if entered and entered != latest else None)

    @property
    def latest(self) -> "OwnBoard":
        return OwnBoard(self.board, self.again or self.attempt)

    @property
    def place(self) -> int | None:
        return self.attempt.place if self.attempt else None

    @property
    def status(self) -> str:
        return "finished" if self.place else "playing" if self.attempt else "new"

    @property
    def percent(self) -> float | None:
        """An unranked try is compared with the field, and changes nothing for it."""
        if not (self.attempt and self.place):
            return None
        return duplicate.board_percent(self.board.tally, self.place, counted=self.attempt.ranked)


@dataclass(frozen=True)
class Parting:
    """The first move at which a better line differs from the player's."""

    better: Attempt
    own_move: Event
    their_move: Event


def boards_of(day: Day, user_id: int | None) -> list[OwnBoard]:
    """Gives each board of the day with the player's tries at it."""
    tries = list(_tries(day, user_id).order_by("pk")) if user_id else []
    if not all(each.place for each in tries):
        catch_up(day, user_id)
        tries = list(_tries(day, user_id).order_by("pk"))
    boards = day.boards.all()
    return [OwnBoard.of(board, [t for t in tries if t.board_id == board.pk]) for board in boards]


def own_board(day: Day, number: int, user_id: int | None) -> OwnBoard:
    catch_up(day, user_id)
    board = days.board_of(day, number)
    return OwnBoard.of(board, list(board.attempts.filter(user__in=[user_id]).order_by("pk")))


def catch_up(day: Day, user_id: int | None) -> None:
    """Records the player's finished tries now.

    The worker would do it soon, but a player comes here straight from their last card.
    """
    ended = _tries(day, user_id).filter(place=None, match__ended_at__isnull=False)
    for attempt in ended.select_related("match"):
        scoring.record(attempt.match)


def _tries(day: Day, user_id: int | None) -> QuerySet[Attempt]:
    return Attempt.objects.filter(user__pk__in=[user_id], board__day=day)


def require_results(own: OwnBoard) -> None:
    if own.board.day.is_open and not own.place:
        raise ForbiddenError(gettext_noop("finish this board to see how others played it"))


def unranked_percent(boards: Sequence[OwnBoard]) -> float | None:
    """Gives what the day would have scored, once all of it has been played after its close."""
    percents = [
        each.percent
        for each in boards
        if each.attempt and not each.attempt.entrant_id and each.percent is not None
    ]
    return duplicate.day_percent(percents, len(boards)) if len(percents) == len(boards) else None


def parting(attempt: Attempt) -> Parting | None:
    """Finds, of a few who did better, the one who played the same for longest."""
    if not (attempt.user and attempt.place):
        return None
    above = Attempt.objects.filter(board=attempt.board_id, ranked=True, place__lt=attempt.place)
    above = above.exclude(user__in=Block.objects.kept_apart_from(attempt.user))
    some = list(above.order_by("place", "pk").select_related("match")[:LINES_COMPARED])
    if not some or not visibility.may_see(some[0].match, attempt.user_id):
        return None
    own = log.events_of(attempt.match)
    partings = (_parting(attempt.board, own, better) for better in some)
    return max(filter(None, partings), key=lambda each: each.their_move["seq"], default=None)


def _parting(board: Board, own: Sequence[Event], better: Attempt) -> Parting | None:
    gist_of = partial(gist, board, better.match.rules.start(SEATS, better.match.house_rules))
    for own_move, their_move in zip(own, log.events_of(better.match), strict=False):
        if gist_of(own_move) != gist_of(their_move):
            return Parting(better, own_move, their_move)
    return None


def streak(user: User) -> int:
    """Counts the days in a row with a board that counts. Today and days of outage break none."""
    played, length = set(user.daily_entries.filter(boards__gt=0).values_list("day", flat=True)), 0
    if not played:
        return 0
    newest_first = Day.objects.filter(date__gte=min(played)).order_by("-date")
    for on, opened_at in newest_first.values_list("date", "opened_at"):
        if on in played:
            length += 1
        elif on < today() and opened_at.astimezone(UTC).date() <= on:
            break
    return length
