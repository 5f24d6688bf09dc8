"""Opening a table."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from functools import partial

from django.db import transaction

from accounts.models import User
from games import clocks, limits
from games.ladders import eligibility
from games.lobby import invitations, seating
from games.matches.commands import perform
from games.matches.table import Table
from games.models.match import Match, Status
from games.rules import game_named
from games.rules.errors import MalformedError
from games.rules.options import chosen_options
from games.rules.phrase import gettext_noop

# A public live table is no use once its host has gone; an invitation may take days to be read.
LIVE_TABLE_LIFE = timedelta(hours=1)
TABLE_LIFE = timedelta(days=7)


@dataclass(frozen=True, kw_only=True)
class TablePlan:
    game: str
    seats: int  # the host and the bots included
    options: object = None
    turn_seconds: int | None = None
    rated: bool = False
    private: bool = False
    bots: Sequence[str] = ()

    def checked(self) -> Match:
        """The match that this would open, not yet saved. Refuses a plan with the reason."""
        game = game_named(self.game)
        game.read_options(self.seats, self.options)
        seconds = self.turn_seconds
        if not (
            seconds is None or seconds in clocks.LIVE_SECONDS or clocks.is_correspondence(seconds)
        ):
            raise MalformedError(
                gettext_noop("a turn lasts 5 to 600 seconds, or 1 hour to 14 days")
            )
        if len(self.bots) >= self.seats:
            raise MalformedError(gettext_noop("the bots must leave a seat for you"))
        for level in self.bots:
            seating.check_level(level)
        match = Match(
            game=game.name,
            size=self.seats,
            house_rules=chosen_options(self.options, game.options),
            turn_seconds=seconds,
            rated=self.rated,
            private=self.private,
        )
        if match.rated:
            eligibility.check_table(match, seats=self.seats, bots=len(self.bots))
        return match


@transaction.atomic
def open_table(host: User, plan: TablePlan) -> Table:
    match = plan.checked()
    limits.spend("table", host.pk)
    limits.require_room_for_table(host.seats.filter(match__status=Status.OPEN).count())
    life = TABLE_LIFE if match.private or match.correspondence else LIVE_TABLE_LIFE
    match.due_at = match.created_at + life
    match.save(force_insert=True)

    def seat_everyone(table: Table) -> None:
        seating.join(table, host)
        seating.seat_bots(table, plan.bots)

    return perform(match.pk, seat_everyone)


def rematch(user: User, match_id: str) -> Table:
    """Takes `user` to the same table again. Whoever asks first opens it; the others join."""

    def ensure_rematch(table: Table) -> None:
        if table.seat_of(user.pk) is None:
            table.require_seat(user)
        table.require_status(Status.FINISHED)
        match = table.match
        if match.rematch and match.rematch.status in (Status.OPEN, Status.PLAYING):
            return
        plan = TablePlan(
            game=match.game,
            seats=match.size,
            options=match.house_rules,
            turn_seconds=match.turn_seconds,
            rated=match.rated,
            private=True,
            bots=[seat.bot for seat in table.seats if seat.bot],
        )
        match.rematch = open_table(user, plan).match
        invite = partial(invitations.invite_again, sender=user, players=table.users)
        perform(match.rematch.pk, invite)

    again = perform(match_id, ensure_rematch).match.rematch_id
    return perform(str(again), lambda table: seating.join(table, user))


def expire(table: Table) -> None:
    match = table.match
    if match.status == Status.OPEN and match.due_at and match.due_at <= table.now:
        table.cancel()
