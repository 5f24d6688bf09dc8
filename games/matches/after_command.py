"""What follows every command: automatic moves, the ending, the clocks, the worker's next visit."""

import zlib
from datetime import datetime, timedelta

from django.conf import settings

from games.matches import deadlines, pausing
from games.matches.clocks import TIME_TO_ARRIVE, Clock
from games.matches.ending import end_if_over
from games.matches.leaving import cancel_if_agreed
from games.matches.models import Seat, Status
from games.matches.notices import turn_opened
from games.matches.orders import play_automatic_moves
from games.matches.table import Table
from games.series.models import Hook


def after_command(table: Table) -> None:
    match = table.match
    cancel_if_agreed(table)
    pausing.settle(table)
    unfinished = not match.paused_until and play_automatic_moves(table)
    end_if_over(table)
    if match.status == Status.OPEN:
        return
    for number, seat in enumerate(table.seats):
        _follow_turn(table, seat, table.progress.turns.get(number))
    if match.series_id and not match.live and any(table.turn_news.values()):
        Hook.objects.wake(match)
    match.due_at = table.now if unfinished else match.paused_until or table.earliest_deadline
    match.bot_due_at = min(bots_due(table).values(), default=None)


def _follow_turn(table: Table, seat: Seat, turn: int | None) -> None:
    match, changed = table.match, turn != seat.turn
    if seat.clock and (changed or seat.left):
        deadlines.bank_what_is_left(table, seat)
    deadlines.fix_night(table, seat)
    if seat.holder_id and (changed or (seat.left and turn is not None)):
        table.note_turn_news(seat.holder_id)
    if changed:
        seat.turn, seat.waiting_since = turn, None if turn is None else table.now
    if turn is None or not seat.has_person:
        seat.clock = None
    elif changed and match.turn_seconds:
        seconds = deadlines.seconds_for_turn(table, seat) + _seconds_to_arrive(table)
        seat.clock = Clock.start(deadlines.held_until(table, seat), seconds, seat.night)
        turn_opened(match, seat, table.now)


def _seconds_to_arrive(table: Table) -> int:
    """A tournament's table starts unasked, while its players are on other pages."""
    match = table.match
    if not (match.tournament_id and match.live and match.started_at):
        return 0
    return max(0, round((match.started_at + TIME_TO_ARRIVE - table.now).total_seconds()))


def bots_due(table: Table) -> dict[int, datetime]:
    """Says when each bot or stand-in that is to act should move."""
    due: dict[int, datetime] = {}
    if table.match.paused_until:
        return due
    # The pause is for people to follow the play.
    watched = any(seat.holder and not (seat.left or seat.holder.is_bot) for seat in table.seats)
    for number, turn in table.progress.turns.items():
        seat = table.seats[number]
        # In a table read without the lock, the seats may be a move ahead of the position.
        if seat.turn == turn and seat.waiting_since and not seat.has_person:
            due[number] = seat.waiting_since + _pause(table.match.pk, turn) * watched
    return due


def _pause(match_id: str, turn: int) -> timedelta:
    """Gives a pause that varies like a person's.

    It owes nothing to the cards, so it gives nothing away.
    """
    spread = zlib.crc32(f"{match_id}:{turn}".encode()) / 2**32
    return timedelta(seconds=settings.BOT_PACE * (0.7 + 0.6 * spread))
