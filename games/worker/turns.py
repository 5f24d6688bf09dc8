"""The steps that keep matches going. They decide under the lock, so two workers are safe."""

import logging
from collections.abc import Callable, Iterable
from datetime import timedelta
from functools import partial

from django.db import OperationalError
from django.db.models import F
from django.utils import timezone

from games import clocks
from games.lobby import tables
from games.matches import deadlines, moves, store
from games.matches.after_command import bots_due
from games.matches.commands import perform
from games.matches.table import Table
from games.models.match import Match, Seat
from games.models.uptime import Outage
from games.worker import bot_moves

MATCHES_PER_STEP = 50
SHOWN_BY_CORRESPONDENCE = timedelta(minutes=1)
RETRY_BROKEN_AFTER = timedelta(seconds=30)

logger = logging.getLogger(__name__)


def visit_due_matches() -> bool:
    """Acts on deadlines, goes on with long runs of orders, and closes stale open tables."""

    def visit(table: Table) -> None:
        tables.expire(table)
        deadlines.enforce(table)

    return _each_due("due_at", lambda match_id: bool(perform(match_id, visit).new_events))


def move_bots() -> bool:
    return _each_due("bot_due_at", _move_bots_at)


def adjust_clocks() -> bool:
    """Shows players their new deadlines after an outage, or after a vacation ended early."""
    running = Seat.objects.filter(runs_from__isnull=False)
    stale = running.filter(runs_from__gt=timezone.now()).exclude(user__away_until=F("runs_from"))
    match_ids = set(stale.values_list("match", flat=True)[:MATCHES_PER_STEP])
    # A short outage is not worth rewriting every slow match for. It counts when a deadline is due.
    long = Outage.objects.filter(began__lt=F("ended") - SHOWN_BY_CORRESPONDENCE)
    live = running.filter(match__turn_seconds__lte=clocks.LIVE_SECONDS[-1])
    for outages, seats in ((Outage.objects.all(), live), (long, running)):
        if outage := outages.order_by("ended").last():
            behind = seats.filter(runs_from__lt=outage.ended).order_by("-runs_from")
            match_ids.update(behind.values_list("match", flat=True)[:MATCHES_PER_STEP])
    broken = _for_each(match_ids, lambda match_id: perform(match_id, deadlines.adjust_clocks))[1]
    return len(match_ids) - len(broken) >= MATCHES_PER_STEP


def _move_bots_at(match_id: str) -> bool:
    table = store.read(match_id)
    due = [number for number, moment in bots_due(table).items() if moment <= table.now]
    for number in due:
        chosen = bot_moves.choose_move(table, number)
        perform(
            match_id, partial(moves.bot_move, number=number, seq=table.match.seq, chosen=chosen)
        )
    return bool(due)


def _each_due(field: str, act: Callable[[str], bool]) -> bool:
    now = timezone.now()
    due = Match.objects.filter(**{f"{field}__lte": now})
    acted, broken = _for_each(
        due.order_by(field).values_list("pk", flat=True)[:MATCHES_PER_STEP], act
    )
    if broken:
        due.filter(pk__in=broken).update(**{field: now + RETRY_BROKEN_AFTER})
    return acted


def _for_each(match_ids: Iterable[str], act: Callable[[str], object]) -> tuple[bool, list[str]]:
    """Whether anything was done, and which matches failed. One failure stops no other match."""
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
