"""Standing orders, and the other moves that need nobody to think."""

from accounts.models import User
from games.matches import deadlines
from games.matches.table import Table
from games.players.models import Vacation
from games.rules.events import Json, Move

MOVES_PER_BATCH = 64  # bounds how long one table holds the lock; the worker goes on with the rest
ORDERED_MOVES_KEPT = 100


def give_orders(table: Table, user: User, given: Json, acting_as: int | None = None) -> None:
    """Replaces the player's orders; giving none revokes them."""
    deadlines.enforce_on_request(table)
    number = table.require_seat(user, acting_as)
    table.require_in_play()
    seat, orders = table.seats[number], table.match.rules.orders
    seat.orders = orders.for_seat(table.position, number, orders.read(table.position, given))
    if table.match.correspondence and seat.holder and given:
        Vacation.objects.end(seat.holder, table.now)


def play_automatic_moves(table: Table) -> bool:
    """Plays until someone has to think. True if it stopped short at the end of a batch."""
    for _ in range(MOVES_PER_BATCH):
        for number in table.progress.turns:
            if chosen := _automatic_move(table, number):
                _note_if_ordered(table, number)
                table.play(number, chosen)
                break
        else:
            return False
    return table.in_play


def _automatic_move(table: Table, number: int) -> Move | None:
    rules = table.match.rules
    if forced := table.position.forced_move(number):
        return forced
    if table.seats[number].has_person:
        return table.ordered_move(number)
    # A bot takes its time only where there is a choice to make and someone to play against.
    if rules.pure_chance or not table.people:
        return rules.plain_move(table.position.view(number))
    return None


def _note_if_ordered(table: Table, number: int) -> None:
    """Notes an order's move on the seat. In the log, others could tell it from a person's."""
    seat, rules = table.seats[number], table.match.rules
    if not seat.has_person or table.position.forced_move(number):
        return
    seat.orders = rules.orders.after_order(table.position, seat.orders)
    if not rules.pure_chance:
        seat.ordered_moves = [*seat.ordered_moves, table.progress.seq + 1][-ORDERED_MOVES_KEPT:]
