"""Commands that make a move: a person's, and a bot's."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

from accounts.models import User
from games.matches import deadlines
from games.matches.models import LoggedEvent
from games.matches.table import NewEvent, Table
from games.players.models import Vacation
from games.rules.errors import MalformedError
from games.rules.events import Move, same_move
from games.rules.phrase import gettext_noop
from games.site.refusals import ConflictError


def move(
    table: Table,
    user: User,
    body: Mapping[str, Any],
    arrived: datetime | None = None,
    acting_as: int | None = None,
) -> None:
    """Makes a person's move. Its `seq` names the turn, so sending it twice does no harm.

    It counts from when it `arrived` at the server, however long it then waited.
    """
    seq, chosen = body.get("seq"), table.position.read_move(body)
    if type(seq) is not int or seq < 0:
        raise MalformedError(gettext_noop("a move needs the seq of the view it was chosen from"))
    deadlines.enforce_on_request(table, arrived)
    number = table.require_seat(user, acting_as)
    if not _is_open(table, number, seq):
        _require_same_as_played(table, number, seq, chosen)
        return
    table.require_unpaused()
    seat, chosen_in = table.seats[number], table.position
    table.play(number, chosen)
    seat.misses_in_a_row = 0
    if table.match.correspondence and seat.holder:
        seat.orders = table.match.rules.orders.after_visit(chosen_in, seat.orders)
        Vacation.objects.end(seat.holder, table.now)


def bot_move(table: Table, number: int, seq: int, chosen: Move) -> None:
    """A bot thinks without the lock, so its turn may be gone by now; then nothing happens."""
    if _is_open(table, number, seq) and not table.match.paused_until:
        table.play(number, chosen)


def _is_open(table: Table, number: int, seq: int) -> bool:
    opened = table.progress.turns.get(number)
    return opened is not None and opened <= seq <= table.progress.seq


def _require_same_as_played(table: Table, number: int, seq: int, chosen: Move) -> None:
    if seq > table.progress.seq:
        raise ConflictError(gettext_noop("that seq is beyond the last event"))
    played = _first_move_after(table, number, seq)
    if played is None or played.turn is None or played.turn > seq:
        table.require_in_play()
        if number in table.progress.turns:
            raise ConflictError(gettext_noop("the table has moved on: choose again"))
        raise ConflictError(gettext_noop("it is not your turn"))
    if same_move(played.data, chosen):
        return
    if played.data.get("timeout"):
        raise ConflictError(gettext_noop("your time ran out, and that turn was played for you"))
    raise ConflictError(gettext_noop("that turn has already been played, with another move"))


def _first_move_after(table: Table, number: int, seq: int) -> LoggedEvent | NewEvent | None:
    stored = table.match.events.filter(seq__gt=seq, turn__isnull=False, data__seat=number)
    unstored = (
        new
        for new in table.new_events
        if new.seq > seq and new.turn is not None and new.data["seat"] == number
    )
    return stored.order_by("seq").first() or next(unstored, None)
