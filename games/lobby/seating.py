"""Commands for a table that has not started: taking seats, giving them up, and the start."""

import re
from collections.abc import Sequence
from functools import partial

from django.db import transaction

from accounts.models import User
from accounts.names import name_key
from games.bots import LEVELS
from games.ladders import eligibility
from games.ladders.models import lock_ladders
from games.matches import admission, clocks, leaving
from games.matches.commands import perform
from games.matches.models import Ending, Match, Seat, Status
from games.matches.notices import match_started
from games.matches.table import Table
from games.notifications import notices
from games.notifications.models import Kind, Notice
from games.players.models import Vacation
from games.rules import shuffle
from games.rules.errors import MalformedError
from games.rules.phrase import gettext_noop
from games.rules.progress import Progress
from games.site.refusals import ConflictError, ForbiddenError, NotFoundError


def join(table: Table, user: User, seed: str | None = None) -> None:
    """Seats `user` unless already seated, and takes their seed if it can still count."""
    if seed is not None and not re.fullmatch(shuffle.AS_HEX, seed):
        raise MalformedError(gettext_noop("a seed is 32 bytes, written as 64 hex digits"))
    number = table.seat_of(user.pk)
    if number is not None and table.match.status != Status.OPEN:
        return
    seat = _admit(table, user) if number is None else table.seats[number]
    add_seed(table, seat, seed or "")
    if seat.has_gone(table.now):
        seat.watching_until = table.now + clocks.PRESENT_FOR  # this call is a sign of life
    start_if_ready(table)


def leave(table: Table, user: User, acting_as: int | None = None) -> None:
    """Frees the seat before the start, and resigns after it."""
    if table.match.status == Status.OPEN:
        stand_up(table, user, acting_as)
    else:
        leaving.resign(table, user, acting_as)


def stand_up(table: Table, user: User, acting_as: int | None = None) -> None:
    """Frees a seat before the start. It is never taken for a resignation."""
    number = table.require_seat(user, acting_as)
    table.require_status(Status.OPEN)
    _free_seat(table, number)


def remove_player(table: Table, host: User, name: str) -> None:
    """Frees the seat of a player, who is named because seat numbers shift as people come and go."""
    require_host(table, host)
    for number, seat in enumerate(table.seats):
        if name_key(seat.name) == name_key(name):
            if seat.user and seat.user != host:
                table.match.turned_away.add(seat.user)
                notices.tell([seat.user], Kind.REMOVED, table.match, now=table.now, sender=host)
            return _free_seat(table, number)
    raise NotFoundError(gettext_noop("nobody of that name sits at this table"))


def unseat_unwelcome(table: Table) -> None:
    """Asks `admission` again, since a block or another match may have come between."""
    if table.match.status != Status.OPEN:
        return
    if table.match.rated:
        lock_ladders()
    for user in admission.unwelcome(table.match, table.users, table.now):
        _free_seat(table, table.require_seat(user))
        notices.tell([user], Kind.REMOVED, table.match, now=table.now)


def add_bots(table: Table, host: User, level: str, count: int | None = None) -> None:
    """Seats `count` bots, or as many as fill the table."""
    require_host(table, host)
    check_level(level)
    free = table.match.size - len(table.seats)
    if not 1 <= (free if count is None else count) <= free:
        raise ConflictError(gettext_noop("there are not that many free seats"))
    levels = [level] * (count or free)
    if table.match.rated:
        eligibility.check_table(table.match, seats=table.match.size, bots=[*table.bots, *levels])
    seat_bots(table, levels)


def start_short(table: Table, host: User) -> None:
    require_host(table, host)
    unseat_unwelcome(table)
    if len(table.seats) not in table.match.rules.seats:
        raise ConflictError(gettext_noop("wait for another player, or add a bot"))
    if table.match.rated:
        eligibility.check_table(table.match, seats=len(table.seats), bots=table.bots)
    if gone := [seat.name for seat in table.absent if seat.user != host]:
        raise ConflictError(
            gettext_noop("%(name)s is not at the table just now: wait, or remove them"),
            name=gone[0],
        )
    start(table)


def start_if_ready(table: Table) -> None:
    """Starts a full table, but never a live clock on someone who has gone."""
    match = table.match
    if match.status != Status.OPEN or len(table.seats) < match.size:
        return
    unseat_unwelcome(table)
    if len(table.seats) < match.size:
        return
    if not table.absent:
        start(table)
        return
    filled_by = table.seats[-1].pk  # so that they are told again if it empties and fills again
    called = Notice.objects.filter(match=match, kind=Kind.AWAITED, seq=filled_by)
    told = called.values_list("user", flat=True)
    untold = [seat.user for seat in table.absent if seat.user and seat.user.pk not in told]
    notices.tell(untold, Kind.AWAITED, match, now=table.now, seq=filled_by)
    table.touch()


def check_level(level: str) -> None:
    if level not in LEVELS:
        raise MalformedError(gettext_noop("a bot must be one of: %(all)s"), all=", ".join(LEVELS))


def seat_bots(table: Table, levels: Sequence[str]) -> None:
    for level in levels:
        add_seat(table, bot=level)
    start_if_ready(table)


def add_seat(table: Table, **player: object) -> Seat:
    joined = table.seats[-1].joined + 1 if table.seats else 0
    if player.get("bot") and (series := table.match.series):
        # A bot is named after this number, so it keeps its name through a series.
        earlier = Seat.objects.filter(match=series.last_played, joined__gte=joined).exclude(bot="")
        joined = earlier.order_by("joined").values_list("joined", flat=True).first() or joined
    seat = Seat.objects.create(match=table.match, joined=joined, **player)
    table.seats.append(seat)
    return seat


def seat_as_before(table: Table, seat: Seat) -> None:
    """Gives a player the name and the companions that they had when they last played the series."""
    if not (seat.user and (series := table.match.series) and table.match.is_casual):
        return
    for earlier in series.seats_last_held_by(seat.user):
        if table.is_name_taken(earlier.name):
            continue
        if earlier.user:  # whoever has a place of their own in the series goes back to it
            own = series.seats.filter(user=seat.user, named_after=None, place__isnull=False)
            seat.named_after = None if own.exists() else earlier.named_after
        elif len(table.seats) < table.match.size:
            add_seat(table, keeper=seat.user, companion=earlier.companion)


def add_seed(table: Table, seat: Seat, seed: str) -> None:
    """Adds a player's seed to the deal. Only their first counts."""
    if seed and not seat.seed:
        seat.seed_order = 1 + max(each.seed_order for each in table.seats)
        seat.seed = seed.lower()


def start(table: Table) -> None:
    table.seats = table.shuffle.seated(table.seats)
    begin(table)
    table.deal_if_due()
    match_started(table.match, table.seats, table.now)
    refresh_rematch_offer(table.match)


def begin(table: Table) -> None:
    """Puts the table in play with its seats in their present order, before the first deal."""
    match = table.match
    match.status, match.started_at, match.size = Status.PLAYING, table.now, len(table.seats)
    for number, seat in enumerate(table.seats):
        seat.number = number
        if seat.holder and match.correspondence:
            seat.orders = match.rules.orders.by_correspondence()
    table.progress = Progress(match.rules.start(match.size, match.house_rules))


def refresh_rematch_offer(match: Match) -> None:
    """Tells the pages of the match before this one, if it is a rematch, who can still come."""
    if not (match.series and match.series_order):
        return
    played = match.series.matches.filter(series_order__lt=match.series_order).exclude(seq=0)
    if earlier := played.order_by("series_order").values_list("pk", flat=True).last():
        # Afterwards, since matches are locked in the order of their ids.
        transaction.on_commit(partial(perform, earlier, Table.touch), robust=True)


def _admit(table: Table, user: User) -> Seat:
    match = table.match
    if match.rated:
        lock_ladders()
    admission.require_free_seat(table, user)
    if match.correspondence:
        Vacation.objects.end(user, table.now)
    for other in table.seats:  # an account has the first right to its own name
        if other.named_after == user:
            other.named_after = None
        elif other.keeper and name_key(other.companion) == user.name_key:
            other.companion += f" {other.joined}"
    seat = add_seat(table, user=user)
    seat_as_before(table, seat)
    return seat


def _free_seat(table: Table, number: int) -> None:
    # Not the instance's own delete(), which would blank the id that `Checkout` knows it by.
    seat = table.seats[number]
    going = [
        each for each in table.seats if each is seat or (seat.user and each.keeper == seat.user)
    ]
    table.seats = [each for each in table.seats if each not in going]
    Seat.objects.filter(pk__in=[each.pk for each in going]).delete()
    # An invitation that was taken up would stand again, now that its guest has no seat.
    table.match.invitations.filter(guest__in=[seat.user_id], declined=False).delete()
    if not table.users:
        table.cancel(Ending.Reason.DESERTED)


def require_host(table: Table, user: User) -> None:
    number = table.require_seat(user)
    table.require_status(Status.OPEN)
    if number != table.host:
        raise ForbiddenError(gettext_noop("only the host can do that"))
