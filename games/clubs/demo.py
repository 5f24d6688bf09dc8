"""A club for the demo, and two tournaments that the demo's accounts really play."""

from collections.abc import Sequence
from random import Random

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games.bots.careless import move_with_care
from games.clubs import members, running
from games.clubs.models import Club
from games.matches.commands import perform
from games.matches.table import Table
from games.notifications.models import Notice
from games.tournaments import entering, organising, rounds, standings
from games.tournaments.access import changing
from games.tournaments.models import Tournament
from games.tournaments.plans import Plan

CARE = 0.9
CUP = Plan(name="Demo cup", game="president", format="knockout", turn_seconds=30)
# The longest clock, since nobody is going to move.
OPEN = Plan(name="Demo open", game="president", format="swiss", turn_seconds=14 * 86400)


@transaction.atomic
def fill(users: Sequence[User], random: Random) -> None:
    """The cup is played to its end, and the open is left in its second round."""
    owner, description = users[0], "Join it to see what a club's members see."
    club = running.create(owner, name="Demo club", description=description, entry=Club.Entry.OPEN)
    for user in users:
        members.join(club, user)
    running.announce(club, owner, "Welcome! Any member can open a table or a tournament here.")
    cup = _started(CUP, users)
    while cup.ended_at is None:
        _play_round(cup, random)
    _play_round(_started(OPEN, users), random)
    Notice.objects.filter(user__in=users).delete()  # nobody reads them


def _started(plan: Plan, users: Sequence[User]) -> Tournament:
    tournament = organising.create(users[0], plan)
    for user in users:
        entering.join(tournament, user)
    organising.start(tournament, users[0])
    return tournament


def _play_round(tournament: Tournament, random: Random) -> None:
    def play(table: Table) -> None:
        while table.in_play:
            seat = min(table.progress.turns)
            table.play(seat, move_with_care(table.match.rules, table.position, seat, CARE, random))

    for match_id in list(tournament.matches.filter(ended_at=None).values_list("pk", flat=True)):
        standings.count(perform(match_id, play).match)
    with changing(tournament):
        tournament.next_round_at = timezone.now()  # no break
    rounds.visit(tournament)
