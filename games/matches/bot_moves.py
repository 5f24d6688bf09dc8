"""How a seat's bot comes by its move, and a player by a hint."""

import logging
import os
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache, partial
from random import Random

from django.utils import timezone

from games.bots import IN_A_HURRY
from games.bots.memory import Memory, advise_from_memory, choose_from_memory
from games.daily import replies
from games.daily.models import Board
from games.matches import log, visibility
from games.matches.table import Table
from games.rules.events import Event, Json, Move
from games.rules.phrase import gettext_noop
from games.site import metrics
from games.site.child_process import ChildPool, ChildProcess, NoAnswerError
from games.site.refusals import UnavailableError

EVENTS_RECALLED = 1200  # more than the longest possible hand
SEATS_REMEMBERED = 1000  # about 20 MB
PROCESSES = min(os.cpu_count() or 1, 4)

logger = logging.getLogger(__name__)

# It has a process of its own, so that hints and puzzles can never make a bot late.
for_hints = ChildProcess(niceness=5, seconds=5)


@dataclass(frozen=True)
class Thought:
    """The move of the bot in seat `number` at `seq`, which may be yet to come."""

    number: int
    seq: int
    answer: Future[Move]
    reply_key: str | None = None  # of a shared deal's reply that is not yet stored

    def move(self) -> Move:
        move = self.answer.result()
        return replies.settle(self.reply_key, move) if self.reply_key else move


class Thinker:
    """The processes in which bots think, and what each bot remembers. It serves one thread."""

    def __init__(self) -> None:
        self.processes = ChildPool(PROCESSES, niceness=5, seconds=2)
        self._askers = ThreadPoolExecutor(PROCESSES, "bot")  # they never use the database
        self._reader = lru_cache(SEATS_REMEMBERED)(lambda match_id, number: _Reader(number))

    def close(self) -> None:
        self._askers.shutdown(cancel_futures=True)
        self.processes.stop()

    def think(self, table: Table, number: int, hurry_at: datetime | None = None) -> Thought:
        """Sets this seat's bot or stand-in thinking, and does not wait.

        If no process is free by `hurry_at`, the bot thinks less, so a crowded site keeps its pace.
        """
        match, level = table.match, table.seats[number].bot or "plain"
        thought, legal = partial(Thought, number, match.seq), table.position.legal(number)
        if len(legal) == 1:
            return thought(_at_once(legal[0]))
        key = None
        if match.shared_deal:
            board = Board.objects.get(attempts__match=match)
            key = replies.key_of(board, table.position, log.events_of(match), number, level)
            if known := replies.known(key):
                return thought(_at_once(known))
        view = table.position.view(number)
        plain_move = partial(match.rules.plain_move, view)
        if level == "plain":
            return thought(_at_once(plain_move()), key)
        memory = self._reader(match.pk, number).caught_up(table)
        question = _question(table, view, level, memory, Random(key))
        hurried = _question(table, view, IN_A_HURRY.get(level, level), memory, Random(key))

        def decide() -> Move:
            # A shared deal's reply is everyone's, so it is worth the wait.
            late = hurry_at and not key and timezone.now() > hurry_at
            metrics.BOT_THOUGHTS.labels("hurried" if late else "full").inc()
            return self._answer(match.pk, hurried if late else question, legal) or plain_move()

        return thought(self._askers.submit(decide), key)

    def _answer(
        self, match_id: str, question: Callable[[], Move], legal: Sequence[Move]
    ) -> Move | None:
        try:
            if (chosen := self.processes.ask(question)) in legal:
                return chosen
            logger.error("A bot in match %s chose an illegal move", match_id)
        except NoAnswerError as error:
            logger.warning("A bot in match %s plays the plain move: %s", match_id, error)
        return None


def hint(table: Table, number: int) -> Json:
    """Gives the hard bot's `move` and `why`, which are the same each time they are asked for."""
    view, memory = table.position.view(number), _Reader(number).caught_up(table)
    question = partial(advise_from_memory, table.match.game, view, memory, Random(table.match.seq))
    try:
        return for_hints.ask(question)
    except NoAnswerError as error:
        logger.warning("No hint in match %s: %s", table.match.pk, error)
        raise UnavailableError(gettext_noop("no hint came in time: ask again")) from error


class _Reader:
    """Follows the log for one seat, so that each move reads only what is new."""

    def __init__(self, number: int) -> None:
        self._number, self._memory = number, Memory()
        self._last: Event | None = None

    def caught_up(self, table: Table) -> str:
        match, last = table.match, self._last
        events = log.events_of(match, after=last["seq"] - 1) if last else []
        if events[:1] == [last]:
            new = events[1:]
        else:  # the first time, or a restore has put another log in its place
            self._memory = Memory()
            new = events = log.events_of(match, after=max(match.seq - EVENTS_RECALLED, 0))
        self._memory.note(visibility.events_for(table, new, self._number))
        self._last = events[-1]
        return self._memory.as_json()


def _question(
    table: Table, view: Json, level: str, memory: str, random: Random
) -> Callable[[], Move]:
    game = table.match.rules
    return partial(choose_from_memory, game.name, level, view, memory, random, game.version)


def _at_once(move: Move) -> Future[Move]:
    answer: Future[Move] = Future()
    answer.set_result(move)
    return answer
