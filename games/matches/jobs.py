"""The steps that keep matches going. They decide under the lock, so two workers are safe."""

import logging
import time
from collections.abc import Callable, Iterable
from concurrent.futures import wait
from datetime import datetime, timedelta
from functools import partial
from typing import NamedTuple

from django.db import OperationalError, transaction
from django.db.models import F, Q
from django.utils import timezone

from games import features
from games.lobby import tables
from games.matches import bot_moves, clocks, deadlines, moves, store, uptime
from games.matches.after_command import bots_due
from games.matches.commands import Command, perform, perform_all, table_of
from games.matches.models import Ending, Match, Outage, Seat
from games.matches.orders import MOVES_PER_BATCH
from games.matches.recent import RecentTables
from games.matches.table import Table
from games.site.worker import Job, earliest

MATCHES_PER_STEP = 50
CLOCKS_PER_COMMIT = 25  # matches
BETWEEN_BATCHES = 0.015  # seconds, in which people's moves have the process to themselves
THINK_AHEAD = timedelta(seconds=3)
BOTS_AHEAD = 500  # matches
HURRY_AFTER = timedelta(seconds=0.3)  # past the end of its pause, with no process free yet
WAIT_FOR_THOUGHTS = 0.1  # seconds; then a slow one holds up no other table
SHOWN_BY_CORRESPONDENCE = timedelta(minutes=1)
SHOWN_AFTER = timedelta(seconds=2)
RETRY_BROKEN_AFTER = timedelta(seconds=30)

logger = logging.getLogger(__name__)

ENDINGS_PER_STEP = 50


class _BotTurn(NamedTuple):
    match_id: str
    seq: int
    due_at: datetime  # after a restore, the same seq may be another position


def visit_due_matches() -> bool:
    """Acts on deadlines, goes on with long runs of orders, and closes stale open tables."""

    def visit(table: Table) -> None:
        tables.expire(table)
        deadlines.enforce(table)

    def act(match_id: str) -> int:
        if (events := len(perform(match_id, visit).new_events)) >= MOVES_PER_BATCH:
            time.sleep(BETWEEN_BATCHES)
        return events

    now = timezone.now()
    if uptime.is_overdue(now):
        return False  # no deadline can fall, and the server has its hands full
    due = Match.objects.filter(due_at__lte=now).order_by("due_at")
    match_ids = due.values_list("pk", flat=True)[:MATCHES_PER_STEP]
    acted, broken = _for_each(match_ids, act)
    _put_off("due_at", broken, now)
    return acted


def adjust_clocks() -> bool:
    """Shows players their new deadlines after an outage, or after a vacation ended early."""
    running = Seat.objects.filter(runs_from__isnull=False)
    stale = running.filter(runs_from__gt=timezone.now())
    for reason in ("user__away_until", "keeper__away_until", "match__paused_until"):
        stale = stale.exclude(**{reason: F("runs_from")})
    match_ids = set(stale.values_list("match", flat=True)[:MATCHES_PER_STEP])
    # A short outage is not worth rewriting every slow match for. It counts when a deadline is due.
    long = Q(began__lt=F("ended") - SHOWN_BY_CORRESPONDENCE)
    # To rewrite every live match at once after a hiccup would cause the next. Many will soon move.
    settled = Q(ended__lte=timezone.now() - SHOWN_AFTER) | Q(began__lt=F("ended") - 2 * SHOWN_AFTER)
    live = running.filter(match__turn_seconds__lte=clocks.LIVE_SECONDS[-1])
    for shown, seats in ((settled, live), (long, running)):
        if outage := Outage.objects.filter(shown).order_by("ended").last():
            behind = seats.filter(runs_from__lt=outage.ended).order_by("-runs_from")
            match_ids.update(behind.values_list("match", flat=True)[:MATCHES_PER_STEP])

    def adjust(some: list[str]) -> None:
        perform_all([(match_id, deadlines.adjust_clocks) for match_id in some])

    in_order, broken = sorted(match_ids), []
    for start in range(0, len(in_order), CLOCKS_PER_COMMIT):
        broken += _together(in_order[start : start + CLOCKS_PER_COMMIT], adjust)
    return len(match_ids) - len(broken) >= MATCHES_PER_STEP


class Bots:
    """The thoughts that bots have under way. It serves one thread."""

    def __init__(self) -> None:
        self.thinker = bot_moves.Thinker()
        self._thoughts: dict[_BotTurn, bot_moves.Thought] = {}
        self._recent = RecentTables()

    def due(self) -> datetime | None:
        first = earliest(Match.objects.all(), "bot_due_at")
        return first and first - THINK_AHEAD

    def move(self) -> bool:
        """Sets bots thinking, and plays the moves whose pause is over.

        It asks to go on only if moves are overdue: resting gathers them into fewer commits.
        """
        turns = self._think_ahead()
        now = timezone.now()
        due = [turn for turn in turns if turn.due_at <= now and turn in self._thoughts]
        wait([self._thoughts[turn].answer for turn in due], WAIT_FOR_THOUGHTS)
        ready = [turn for turn in due if self._thoughts[turn].answer.done()][:MATCHES_PER_STEP]
        return self._play(ready) or len(ready) < len(due)

    def _think_ahead(self) -> list[_BotTurn]:
        """Bots think during their pause, so a hard choice takes no longer than a forced one."""
        soon = Match.objects.filter(bot_due_at__lte=timezone.now() + THINK_AHEAD).order_by(
            "bot_due_at"
        )
        rows = soon.values_list("pk", "seq", "bot_due_at")[:BOTS_AHEAD]
        turns = [_BotTurn._make(row) for row in rows]
        for gone in self._thoughts.keys() - turns:
            self._thoughts.pop(gone).answer.cancel()

        def start(match_ids: list[str]) -> None:
            for table in store.tables_of(
                Match.objects.filter(pk__in=match_ids).order_by("bot_due_at")
            ):
                self._start_thinking(table)

        broken = _together([turn.match_id for turn in turns if turn not in self._thoughts], start)
        _put_off("bot_due_at", broken, timezone.now() + THINK_AHEAD)
        return turns

    def _start_thinking(self, table: Table) -> None:
        match = table.match
        if match.bot_due_at and (due := bots_due(table)):
            turn = _BotTurn(match.pk, match.seq, match.bot_due_at)
            if turn not in self._thoughts:
                number = min(due, key=due.__getitem__)
                self._thoughts[turn] = self.thinker.think(
                    table, number, hurry_at=due[number] + HURRY_AFTER
                )

    def _play(self, turns: list[_BotTurn]) -> bool:
        """Plays them in one commit, and says whether a bot there is due again already."""
        thoughts, tables = (
            {turn.match_id: self._thoughts.pop(turn) for turn in turns},
            list[Table](),
        )

        def command(thought: bot_moves.Thought) -> Command:
            return partial(
                moves.bot_move, number=thought.number, seq=thought.seq, chosen=thought.move()
            )

        def play(match_ids: list[str]) -> None:
            requests = [(match_id, command(thoughts[match_id])) for match_id in match_ids]
            for table in map(table_of, perform_all(requests, self._recent)):
                tables.append(table)
                self._start_thinking(table)

        broken = _together(list(thoughts), play)
        _put_off("bot_due_at", broken, timezone.now() + THINK_AHEAD)
        return any(
            table.match.bot_due_at and table.match.bot_due_at <= table.now for table in tables
        )


def _together(match_ids: list[str], act: Callable[[list[str]], None]) -> list[str]:
    """Acts on all at once if that works, and otherwise one by one. Returns those that failed."""
    try:
        if match_ids:
            act(match_ids)
    except OperationalError:
        raise
    except Exception:
        return _for_each(match_ids, lambda match_id: act([match_id]))[1]
    return []


def _put_off(field: str, broken: list[str], due_by: datetime) -> None:
    if broken:
        still_due = Match.objects.filter(pk__in=broken, **{f"{field}__lte": due_by})
        still_due.update(**{field: timezone.now() + RETRY_BROKEN_AFTER})


def _for_each(match_ids: Iterable[str], act: Callable[[str], object]) -> tuple[bool, list[str]]:
    """Says whether anything was done, and which matches failed. A failure stops no other."""
    acted, broken = False, []
    for match_id in list(match_ids):
        try:
            acted |= bool(act(match_id))
        except OperationalError:
            raise  # the database is in trouble, not this match
        except Exception:
            logger.exception("Match %s could not go on", match_id)
            broken.append(match_id)
    return acted, broken


def pass_on() -> bool:
    """Calls each feature's `AFTER_MATCH` once for each ending, and again after a void.

    One that fails stays pending, behind all the others. True if any was passed on.
    """
    pending, done = Ending.objects.filter(pending=True), False
    in_turn = pending.order_by("failures").values_list("pk", flat=True)
    for match_id in list(in_turn[:ENDINGS_PER_STEP]):
        try:
            with transaction.atomic():
                if pending.filter(pk=match_id).update(pending=False):  # else another worker's
                    match = Match.objects.get(pk=match_id)
                    for listener in features.collect("jobs", "AFTER_MATCH"):
                        listener(match)
            done = True
        except OperationalError:
            raise  # the database is in trouble, not this match
        except Exception:
            logger.exception("The ending of match %s could not be passed on", match_id)
            pending.filter(pk=match_id).update(failures=F("failures") + 1)
    return done


def jobs() -> list[Job]:
    bots, first_deadline = Bots(), partial(earliest, Match.objects.all(), "due_at")
    return [
        Job("deadlines", [adjust_clocks, visit_due_matches], every=0.25, due=first_deadline),
        Job("bots", [bots.move], every=0.1, due=bots.due, close=bots.thinker.close),
        Job("endings", [pass_on], every=0.5),
    ]
