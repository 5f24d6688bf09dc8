"""How much time a turn has, and what happens when it runs out."""

from datetime import datetime, timedelta

from games.matches import clocks, uptime
from games.matches.models import Seat
from games.matches.notices import clock_resumed, turn_missed
from games.matches.table import Table


def seconds_for_turn(table: Table, seat: Seat) -> float:
    turn, bank = table.match.turn_seconds or 0, table.match.bank_seconds
    return clocks.from_the_bank(seat.reserve, turn, bank) if bank else turn


def bank_what_is_left(table: Table, seat: Seat) -> None:
    """Banks a closing turn's time. A move may come before the worker has given an outage back."""
    if table.match.bank_seconds and (clock := seat.clock):
        unrecorded = uptime.unrecorded_outages(table.now)
        clock = clock.after_outages([*uptime.outages_since(clock.runs_from), *unrecorded])
        seat.reserve = max(clock.left(table.now), timedelta())


def fix_night(table: Table, seat: Seat) -> None:
    """Copies the player's night to their seat, once, as the match starts."""
    if table.match.night_pause and seat.holder and seat.night_starts is None:
        seat.night_zone, seat.night_starts = seat.holder.time_zone, seat.holder.night_starts


def held_until(table: Table, seat: Seat) -> datetime:
    """Says from when a seat's clock may run: now, or after a vacation or a pause."""
    away = seat.holder.away_until if seat.holder and table.match.correspondence else None
    return max(filter(None, [table.now, away, table.match.paused_until]))


def enforce_on_request(table: Table, arrived: datetime | None = None) -> None:
    """Plays any timeout before a person acts.

    Their request proves that the site is up, even ahead of the pulse.
    """
    arrived = arrived or table.now
    if not any(seat.deadline and seat.deadline <= arrived for seat in table.seats):
        return
    unrecorded = uptime.unrecorded_outages(table.now)
    adjust_clocks(table)
    for seat in table.seats:
        seat.clock = seat.clock and seat.clock.after_outages(unrecorded)
    _miss_turns_due_by(table, arrived)


def enforce(table: Table) -> None:
    """Gives back outages, then acts on each deadline that passed while the site was up."""
    # Read before the outages: a beat between the two reads then hides no outage.
    last_beat = uptime.last_beat()
    adjust_clocks(table)
    if last_beat:
        _miss_turns_due_by(table, min(last_beat, table.now))


def adjust_clocks(table: Table) -> None:
    """Brings running clocks up to date with outages, vacations and pauses."""
    for seat in table.seats:
        if (clock := seat.clock) is None:
            continue
        clock = clock.after_outages(uptime.outages_since(clock.runs_from))
        resumes = held_until(table, seat)
        # A vacation that began after the deadline saves nobody.
        if resumes != max(clock.runs_from, table.now) and clock.deadline > table.now:
            if resumes < clock.runs_from:
                clock_resumed(seat, table.now)
            clock = clock.held_until(resumes, table.now)
        seat.clock = clock


def _miss_turns_due_by(table: Table, moment: datetime) -> None:
    for number, seat in enumerate(table.seats):
        still_open = table.progress.turns.get(number) == seat.turn
        late = seat.deadline and seat.deadline <= moment and still_open
        # A turn that an order will play waited for the worker's next batch, not for its player.
        if late and not table.ordered_move(number):
            _miss_turn(table, number)


def _miss_turn(table: Table, number: int) -> None:
    match, seat = table.match, table.seats[number]
    seat.misses += 1
    seat.misses_in_a_row += 1
    if clocks.is_forfeit(seat.misses_in_a_row, seat.misses, correspondence=match.correspondence):
        table.append({"type": "leave", "seat": number}, reason="forfeit", timeout=True)
    else:
        view = table.position.view(number)
        passes = {"type": "pass"} in view["legal"]
        table.play(
            number, {"type": "pass"} if passes else match.rules.plain_move(view), timeout=True
        )
    turn_missed(match, seat, table.now)
