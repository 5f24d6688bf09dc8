"""Tables for a load test, made inside the throwaway site by `Site.call`."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypedDict

from django.db import transaction
from django.test import Client

from accounts.models import ApiToken, User
from games.lobby import seating
from games.lobby.tables import TablePlan, open_table
from games.matches.commands import perform
from games.matches.table import Table

LONG = {"hands": 30}


class Stocked(TypedDict):
    id: str
    seq: int
    tokens: list[str]


@transaction.atomic
def tables(count: int, people: int = 4, bots: int = 0, turn_seconds: int = 600) -> list[Stocked]:
    plan = TablePlan(
        game="president",
        seats=people + bots,
        options=LONG,
        turn_seconds=turn_seconds,
        bots=["plain"] * bots,
    )
    return [stocked(started(plan, new_users(people))) for _ in range(count)]


@transaction.atomic
def tables_at(seq: int, count: int) -> list[Stocked]:
    """Plays tables to the first hand that begins after `seq`, so all hands are equally full."""
    plan = TablePlan(game="president", seats=10, options=LONG, turn_seconds=600)

    def reached(table: Table) -> bool:
        dealt = any(new.data["type"] == "deal" for new in table.new_events[-plan.seats :])
        return table.progress.seq >= seq and (dealt or not table.new_events)

    fresh = [started(plan, new_users(plan.seats)) for _ in range(count)]
    return [stocked(played(table, reached)) for table in fresh]


def new_users(count: int) -> list[User]:
    first = User.objects.count()
    return [User.objects.create(username=f"player{n}") for n in range(first, first + count)]


def token_of(user: User) -> str:
    return ApiToken.objects.issue(user, "load test")


def session_cookie_of(user: User) -> str:
    (client := Client()).force_login(user)
    return f"sessionid={client.cookies['sessionid'].value}"


def started(plan: TablePlan, users: Sequence[User]) -> Table:
    def seat_guests(table: Table) -> None:
        for guest in users[1:]:
            seating.join(table, guest)

    return perform(open_table(users[0], plan).match.pk, seat_guests)


def played(table: Table, until: Callable[[Table], bool] = lambda table: False) -> Table:
    return perform(table.match.pk, partial(_play, until=until))


def _play(table: Table, until: Callable[[Table], bool]) -> None:
    while table.in_play and not until(table):
        number = min(table.progress.turns)
        table.play(number, table.match.rules.plain_move(table.position.view(number)))


def stocked(table: Table) -> Stocked:
    tokens = list(map(token_of, table.users))
    return {"id": table.match.pk, "seq": table.progress.seq, "tokens": tokens}
