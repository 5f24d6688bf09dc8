"""Commands for a table that has not started: taking seats, giving them up, and the start."""

import re
from collections.abc import Sequence

from accounts.models import Block, User
from accounts.names import name_key
from games.bots import LEVELS
from games.ladders import eligibility
from games.matches import leaving
from games.matches.table import Table
from games.models.match import Seat, Status
from games.models.vacation import Vacation
from games.notifications import outbox
from games.refusals import ConflictError, ForbiddenError, NotFoundError
from games.rules import shuffle
from games.rules.errors import MalformedError
from games.rules.phrase import gettext_noop
from games.rules.progress import Progress


def join(table: Table, user: User, seed: str | None = None) -> None:
    """Seats `user` unless already seated, and takes their seed if it can still count."""
    if seed is not None and not re.fullmatch(shuffle.AS_HEX, seed):
        raise MalformedError(gettext_noop("a seed is 32 bytes, written as 64 hex digits"))
    number = table.seat_of(user.pk)
    if number is not None and table.match.status != Status.OPEN:
        return
    seat = _admit(table, user) if number is None else table.seats[number]
    if seed and not seat.seed:
        seat.seed_order = 1 + max(each.seed_order for each in table.seats)
        seat.seed = seed.lower()
    _start_if_full(table)


def leave(table: Table, user: User) -> None:
    """Before the start this only frees the seat. After it, it is a resignation."""
    if table.match.status == Status.OPEN:
        _free_seat(table, table.require_seat(user))
    else:
        leaving.resign(table, user)


def remove_player(table: Table, host: User, name: str) -> None:
    """By name, because seat numbers shift as people come and go."""
    _require_host(table, host)
    for number, seat in enumerate(table.seats):
        if name_key(seat.name) == name_key(name):
            if seat.user and seat.user != host:
                table.match.turned_away.add(seat.user)
            return _free_seat(table, number)
    raise NotFoundError(gettext_noop("nobody of that name sits at this table"))


def add_bots(table: Table, host: User, level: str, count: int | None = None) -> None:
    """Seats `count` bots, or as many as fill the table."""
    _require_host(table, host)
    check_level(level)
    free = table.match.size - len(table.seats)
    if count is not None and not 1 <= count <= free:
        raise ConflictError(gettext_noop("there are not that many free seats"))
    if table.match.rated:
        eligibility.check_table(table.match, seats=table.match.size, bots=count or free)
    seat_bots(table, [level] * (count or free))


def start_short(table: Table, host: User) -> None:
    _require_host(table, host)
    if len(table.seats) not in table.match.rules.seats:
        raise ConflictError(gettext_noop("wait for another player, or add a bot"))
    if table.match.rated:
        eligibility.check_table(table.match, seats=len(table.seats), bots=0)
    start(table)


def check_level(level: str) -> None:
    if level not in LEVELS:
        raise MalformedError(gettext_noop("a bot must be one of: %(all)s"), all=", ".join(LEVELS))


def seat_bots(table: Table, levels: Sequence[str]) -> None:
    for level in levels:
        add_seat(table, bot=level)
    _start_if_full(table)


def add_seat(table: Table, *, user: User | None = None, bot: str = "") -> Seat:
    joined = table.seats[-1].joined + 1 if table.seats else 0
    seat = Seat.objects.create(match=table.match, user=user, bot=bot, joined=joined)
    table.seats.append(seat)
    return seat


def start(table: Table) -> None:
    table.seats = table.shuffle.seated(table.seats)
    begin(table)
    table.deal_if_due()
    outbox.match_started(table.match, table.seats, table.now)


def begin(table: Table) -> None:
    """Puts the table in play with its seats in their present order, before the first deal."""
    match = table.match
    match.status, match.started_at, match.size = Status.PLAYING, table.now, len(table.seats)
    for number, seat in enumerate(table.seats):
        seat.number = number
        if seat.user and match.correspondence:
            seat.orders = match.rules.orders.by_correspondence()
    table.progress = Progress(match.rules.start(match.size, match.house_rules))


def _admit(table: Table, user: User) -> Seat:
    match = table.match
    table.require_status(Status.OPEN)
    blocked = Block.objects.kept_apart_from(user) & {other.pk for other in table.users}
    if blocked or match.turned_away.contains(user):
        # One message for both, so that a block is not announced.
        raise ForbiddenError(gettext_noop("you cannot join this table"))
    if match.rated:
        eligibility.check_player(match, user, table.users, table.now)
    if match.correspondence:
        Vacation.objects.end(user, table.now)
    return add_seat(table, user=user)


def _start_if_full(table: Table) -> None:
    if table.match.status == Status.OPEN and len(table.seats) == table.match.size:
        start(table)


def _free_seat(table: Table, number: int) -> None:
    # Not the instance's own delete(), which would blank the id that `Checkout` knows it by.
    Seat.objects.filter(pk=table.seats.pop(number).pk).delete()
    if not table.users:
        table.cancel()


def _require_host(table: Table, user: User) -> None:
    """The host is the person who has sat there longest."""
    table.require_seat(user)
    table.require_status(Status.OPEN)
    if table.users[0] != user:
        raise ForbiddenError(gettext_noop("only the host can do that"))
