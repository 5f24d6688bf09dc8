"""Checking a stored match against its log, and rebuilding from the log whatever is a copy of it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime

from django.db import models, transaction

from games.matches.commands import perform
from games.matches.models import LoggedEvent, Match, Status
from games.matches.record import proof_of
from games.matches.table import Table
from games.rules import GAMES, cache
from games.rules.errors import RefusalError
from games.rules.events import Event
from games.rules.game import Position
from games.rules.progress import Progress


class BrokenLogError(Exception):
    """The log itself is wrong. Nothing can be rebuilt from it: it takes a backup."""


@dataclass
class Verdict:
    faults: list[str] = field(default_factory=list)  # that remain
    repairs: list[str] = field(default_factory=list)  # faults that were put right


@dataclass(frozen=True)
class _Copy:
    """A column that repeats what the log says."""

    row: models.Model
    label: str
    column: str
    true_value: object

    @property
    def is_stale(self) -> bool:
        return bool(getattr(self.row, self.column) != self.true_value)

    def __str__(self) -> str:
        stored = getattr(self.row, self.column)
        return f"{self.label}{self.column} is {stored}, but the log gives {self.true_value}"


def verify(match_id: str, *, repair: bool = False) -> Verdict:
    """Checks one match. It locks none that is in order, so it is safe while the site runs."""
    try:
        table, faults, _ = _examine(Match.objects.get(pk=match_id))
        if not faults and not (repair and _lacks_cache(table)):
            return Verdict()
    except BrokenLogError:
        pass
    # A move between those reads looks like a fault, so only what shows under the lock counts.
    with transaction.atomic():
        try:
            table, faults, stale = _examine(Match.objects.select_for_update().get(pk=match_id))
        except BrokenLogError as error:
            return Verdict(faults=[str(error)])
        if not repair:
            return Verdict(faults=faults)
        _rebuild(table, stale)
    return Verdict(repairs=faults)


def _lacks_cache(table: Table) -> bool:
    return table.progress.seq > 0 and not cache.is_current(table.match.rules, table.match.state)


def _examine(match: Match) -> tuple[Table, list[str], list[_Copy]]:
    """Gives the table that the log gives, what differs from it, and the columns among that."""
    if match.game not in GAMES or match.rules_version not in GAMES[match.game].versions:
        raise BrokenLogError(f"there are no rules for {match.game} version {match.rules_version}")
    rows = list(match.events.order_by("seq"))
    _check_numbering(match, rows)
    seats = list(match.seats.order_by("number", "joined"))
    if rows and [seat.number for seat in seats] != list(range(match.size)):
        raise BrokenLogError(f"its seats are not numbered from 0 to {match.size - 1}")
    try:
        start = Progress(match.rules.start(match.size, match.house_rules))
    except RefusalError as refusal:
        raise BrokenLogError(f"the rules refuse its table: {refusal}") from None
    table = Table(match, seats, start, rows[-1].at if rows else match.created_at)
    if rows:
        table.progress = _replayed(table, rows)
    stale = [copy for copy in _copies(table, rows) if copy.is_stale]
    faults = [str(copy) for copy in stale]
    # A cache of another shape is no fault: it is never read.
    rules = match.rules
    if cache.is_current(rules, match.state) and cache.load(rules, match.state) != table.progress:
        faults.append("the cached state is not what the log gives")
    return table, faults, stale


def _check_numbering(match: Match, rows: list[LoggedEvent]) -> None:
    for expected, row in enumerate(rows, start=1):
        if row.seq != expected:
            raise BrokenLogError(f"event {expected} is missing from the log")
    # Moves that were acknowledged are gone. To call that a stale column would hide the loss.
    if len(rows) < match.seq or (match.started_at and not rows):
        raise BrokenLogError(f"the log ends at event {len(rows)}, but the match had {match.seq}")


def _replayed(table: Table, rows: list[LoggedEvent]) -> Progress[Position]:
    progress, row = table.progress, rows[0]
    try:
        proof = proof_of(table)
        while progress.seq < len(rows):
            row, before = rows[progress.seq], progress
            progress, events = _after(progress, row)
            if proof and row.data["type"] == "deal":
                proof.check_deal(progress.deals, before.position, row.data)
            _check_logged(events, rows)
        if proof:
            row = rows[0]
            proof.check_seats()
    except (RefusalError, ValueError) as refusal:  # the latter for a secret that is not hex
        raise BrokenLogError(f"event {row.seq}: {refusal}") from None
    return progress


def _after(
    progress: Progress[Position], row: LoggedEvent
) -> tuple[Progress[Position], list[Event]]:
    kind = str(row.data.get("type")) if isinstance(row.data, dict) else None
    if kind == "cancel" and progress.turns:
        return progress.cancelled()
    if not progress.position.is_driving(kind) or (progress.position.to_act and not progress.turns):
        raise BrokenLogError(f"event {row.seq} does not follow from those before it")
    after = progress.after(row.data)
    if row.turn != (progress.turns[row.data["seat"]] if kind in progress.position.moves else None):
        raise BrokenLogError(f"event {row.seq} is logged for the wrong turn")
    return after


def _check_logged(events: list[Event], rows: list[LoggedEvent]) -> None:
    """A logged event may carry marks, such as `timeout`, beside what the rules give."""
    for event in events:
        seq = event.pop("seq")
        logged = rows[seq - 1].data if seq <= len(rows) else None
        if not isinstance(logged, dict) or logged | event != logged:
            raise BrokenLogError(f"event {seq} is not the {event['type']} that the rules give")


def _copies(table: Table, rows: list[LoggedEvent]) -> Iterator[_Copy]:
    match, position = table.match, table.position
    yield _Copy(match, "", "seq", table.progress.seq)
    if rows:
        ended: datetime | None = None if table.in_play else match.ended_at or rows[-1].at
        over = Status.FINISHED if position.over else Status.CANCELLED
        yield _Copy(match, "", "status", over if ended else Status.PLAYING)
        yield _Copy(match, "", "ended_at", ended)
    if position.over and hasattr(match, "result") and match.result.rule > 1:
        early = match.rules.ranked.early_leavers(position)
        yield _Copy(match.result, "result: ", "early_leavers", early)
    leaves = (row.data for row in rows if row.data["type"] == "leave")
    reasons = {leave["seat"]: leave.get("reason", "") for leave in leaves}
    for number, seat in enumerate(table.seats):
        label = f"seat {number}: "
        yield _Copy(seat, label, "left", number in position.leavers)
        yield _Copy(seat, label, "left_because", reasons.get(number, ""))
        yield _Copy(seat, label, "place", position.places[number] if position.places else None)
        yield _Copy(seat, label, "turn", table.progress.turns.get(number))


def _rebuild(table: Table, stale: list[_Copy]) -> None:
    table.match.state = cache.dump(table.match.rules, table.progress) if table.progress.seq else ""
    table.match.save(update_fields=["state"])
    for copy in stale:
        # Turns are left to `perform`, which starts the clock and wakes the bot that goes with one.
        if copy.column != "turn":
            setattr(copy.row, copy.column, copy.true_value)
            copy.row.save(update_fields=[copy.column])
    if stale:
        perform(table.match.pk, lambda table: None)
