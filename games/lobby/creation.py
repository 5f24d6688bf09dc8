"""The one way in which a match comes into being."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db import transaction

from accounts.models import User
from games.lobby import seating
from games.matches.commands import perform
from games.matches.models import Match
from games.matches.table import Table
from games.records.replay import marks_of
from games.rules.events import Event


@dataclass(frozen=True)
class Player:
    """A person, with their seed for the shuffle if they gave one, or else a level of bot."""

    user: User | None = None
    seed: str = ""
    bot: str = ""
    seat: int = 0  # counts only with an `opening`
    absent: bool = False  # they were seated unasked, so a live table waits for them to come


@transaction.atomic
def create_match(
    match: Match, players: Sequence[Player], *, opening: Sequence[Event] | None = None
) -> Table:
    """Stores the match that an unsaved row describes, seats `players`, and starts it if it is full.

    The caller has asked `admission` about each person. Seats and deals are drawn from the match's
    secret. Given an `opening`, the log begins with those events, and nothing is drawn for seats.
    """

    def set_up(table: Table) -> None:
        table.now = match.created_at
        for player in players:
            seat = seating.add_seat(table, user=player.user, bot=player.bot)
            seat.watching_until = table.now if player.absent else None
            seating.add_seed(table, seat, player.seed)
        for seat in list(table.seats):
            seating.seat_as_before(table, seat)
        if opening is not None:
            table.seats.sort(key=lambda seat: players[seat.joined].seat)
            seating.begin(table)
            for event in opening:
                table.append(event, **marks_of(event))
            table.deal_if_due()
        elif len(table.seats) == match.size and not table.absent:
            seating.start(table)

    match.save(force_insert=True)
    return perform(match.pk, set_up)
