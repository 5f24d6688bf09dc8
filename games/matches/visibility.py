"""Who sees what. Every page, route and socket shows a match through these functions."""

from collections.abc import Iterable

from games.matches.leaving import may_cancel
from games.matches.table import Table
from games.models.event import iso
from games.models.match import Seat
from games.rules.events import Event, Json


def events_for(table: Table, events: Iterable[Event], number: int | None) -> list[Event]:
    seen_by = table.match.rules.seen_by
    return [seen_by(event, number) for event in events]


def view_for(table: Table, number: int | None) -> Json:
    """The view of the seat with this number, or of a spectator."""
    return public_part(table) | own_part(table, number)


def public_part(table: Table) -> Json:
    """What is the same for every viewer."""
    match = table.match
    return {
        "id": match.pk,
        "game": match.game,
        "status": match.status,
        "seq": table.progress.seq,
        "seats": match.size,
        "turn_seconds": match.turn_seconds,
        "private": match.private,
        "rated": match.rated,
        "practice": match.practice,
        "commitment": None if match.practice else match.commitment,
        "players": [_player(table, seat) for seat in table.seats],
        "may_cancel": may_cancel(table),
    }


def own_part(table: Table, number: int | None) -> Json:
    view = table.position.view(number)
    seat = None if number is None else table.seats[number]
    earliest = min((each.deadline for each in table.seats if each.deadline), default=None)
    orders = table.match.rules.orders
    return view | {
        "to_act": view["to_act"] if table.in_play else [],
        "legal": view["legal"] if table.in_play and seat and not seat.left else [],
        "deadline": iso(seat.deadline if seat and seat.deadline else earliest),
        "orders": orders.in_force(table.position, seat.orders) if seat and seat.orders else {},
        # A rematch is private, and its id is the invitation.
        "rematch": table.match.rematch_id if seat else None,
    }


def _player(table: Table, seat: Seat) -> Json:
    user = seat.user
    return {
        "name": seat.name,
        "bot": seat.bot or None,
        "left": seat.left,
        "program": bool(user and user.is_bot),
        "wants_cancel": seat.wants_cancel,
        "waiting_since": iso(seat.waiting_since),
        "deadline": iso(seat.deadline),
        "away_until": iso(user.away_until) if user and user.is_away(table.now) else None,
    }
