"""What a person has at tables and in the lobby."""

from contextlib import suppress
from functools import partial
from itertools import count

from django.db.models import CharField, F, Value
from django.db.models.functions import Concat

from accounts.belongings import (
    NOT_EXPORTED,
    Belonging,
    Merge,
    Rows,
    erase,
    keep,
    move,
    not_for_guests,
    stay,
)
from accounts.models import User
from games.house_rules.models import LONGEST_NAME, RuleSet
from games.lobby import seating
from games.lobby.models import Invitation, RequestKey, Ticket
from games.matches.commands import perform
from games.matches.models import Match, Seat, Status
from games.matches.table import Table
from games.replays.models import Upload
from games.rules.errors import RefusalError


def _merge_seats(belonging: Belonging, merge: Merge) -> None:
    """A seat stays with the guest if the account has one there, or if its entry has stayed."""
    guest, account = merge.guest, merge.account
    played = Match.objects.filter(pk__in=guest.seats.values("match"))
    locked = played.select_for_update().order_by("pk").values_list("pk", "status")
    for match_id, status in locked:
        if status == Status.OPEN:
            merge.afterwards(perform, match_id, partial(_keep_one_seat, guest=guest))
        elif status == Status.PLAYING:
            merge.afterwards(perform, match_id, Table.touch)
    played.update(revision=F("revision") + 1)  # so that no process keeps the old players
    seats = guest.seats.exclude(match__seats__user=account)
    seats.exclude(match__tournament__entrants__user=guest).update(user=account)
    Seat.objects.filter(keeper=guest).exclude(match__seats__user=guest).update(keeper=account)


def _merge_names(belonging: Belonging, merge: Merge) -> None:
    """A seat that bore the guest's name bears the account's, where no other seat does."""
    rows, account = belonging.of(merge.guest), merge.account
    rows.exclude(match__seats__named_after=account).update(named_after=account)
    rows.update(named_after=None)
    belonging.of(account).filter(match__seats__user=account).update(named_after=None)


def _strike_names(companions: Rows) -> None:
    name = Concat(Value("Deleted "), "keeper", Value("-"), "joined", output_field=CharField())
    companions.update(companion=name)


def _keep_one_seat(table: Table, guest: User) -> None:
    """Before the start, a person has one seat, and only where the account is welcome."""
    with suppress(RefusalError):  # the seat has moved, or the match has just started
        seating.stand_up(table, guest)
    seating.unseat_unwelcome(table)
    table.touch()


def _merge_turning_away(belonging: Belonging, merge: Merge) -> None:
    for match in Match.objects.filter(turned_away=merge.guest).exclude(seats__user=merge.account):
        match.turned_away.add(merge.account)


def _merge_rule_sets(belonging: Belonging, merge: Merge) -> None:
    """A set whose name the account uses already is numbered."""
    for each in merge.guest.rule_sets.all():
        name, taken = each.name, merge.account.rule_sets.filter(game=each.game)
        for suffix in (f" {number}" for number in count(2)):
            if not taken.filter(name=each.name).exists():
                break
            each.name = name[: LONGEST_NAME - len(suffix)] + suffix
        each.owner = merge.account
        each.save()


BELONGINGS = [
    Belonging(
        Seat,
        "user",
        merge=_merge_seats,
        export={
            "seats": lambda rows: rows.order_by("match__created_at").values(
                *("match", "number", "place", "left", "misses", "seed", "orders"),
                game=F("match__game"),
                status=F("match__status"),
                opened_at=F("match__created_at"),
            ),
        },
        deletion=keep,
    ),
    Belonging(
        Seat,
        "keeper",
        merge=stay,  # `_merge_seats` moves them with their keeper's seat
        export={"companions": lambda rows: rows.values("match", "companion", "number", "place")},
        deletion=_strike_names,
    ),
    Belonging(
        Seat,
        "named_after",
        merge=_merge_names,
        export={"seats_handed_over": lambda rows: rows.values("match", "number")},
        deletion=lambda rows: rows.update(named_after=None),
    ),
    Belonging(
        Match.turned_away.through,
        "user",
        merge=_merge_turning_away,
        export={"turned_away_from": lambda rows: rows.values_list("match", flat=True)},
        deletion=erase,
    ),
    Belonging(
        Invitation,
        "sender",
        merge=move(other="guest"),
        export={
            "invitations_sent": lambda rows: rows.values(
                "match", "created_at", to=F("guest__username")
            )
        },
        deletion=erase,
    ),
    Belonging(
        Invitation,
        "guest",
        merge=move(one_per=("match",), other="sender"),
        export={
            "invitations_received": lambda rows: rows.values(
                "match", "created_at", "declined", by=F("sender__username")
            )
        },
        deletion=erase,
    ),
    Belonging(
        RuleSet,
        "owner",
        merge=_merge_rule_sets,
        export={"rule_sets": lambda rows: rows.values("game", "name", "options", "created_at")},
        deletion=erase,
    ),
    Belonging(
        Ticket,
        "user",
        merge=not_for_guests,
        export={"queues": lambda rows: rows.values("game", "pace", "created_at")},
        deletion=erase,
    ),
    Belonging(
        Upload,
        "user",
        merge=move(),
        export={"uploads": lambda rows: rows.values("id", "created_at")},
        deletion=erase,
    ),
    # It only tells a retried request from a new one.
    Belonging(RequestKey, "user", merge=stay, export=NOT_EXPORTED, deletion=erase),
]
