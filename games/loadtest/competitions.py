"""A tournament between rounds and a day in mid-close, for a fault to fall on."""

import time
from datetime import timedelta

from django.db import transaction

from games.daily import days, entering
from games.daily.models import Attempt, Day, today
from games.loadtest import stock
from games.loadtest.programs import PATIENCE
from games.lobby.creation import Player
from games.matches.models import Match
from games.tournaments import entering as joining
from games.tournaments import organising
from games.tournaments.models import Tournament
from games.tournaments.plans import Plan

ENTRANTS = 8
SWISS = Plan(name="Drill", game="drunkard", format="swiss", turn_seconds=3600, rounds=2)


def set_going() -> None:
    """Returns once the worker has begun to close a day, and has a round to count and to pair."""
    users = stock.new_users(ENTRANTS)
    tournament = organising.create(users[0], SWISS)
    for user in users:
        joining.join(tournament, user)
    organising.start(tournament, users[0])
    with transaction.atomic():
        day = days.open_day(today() - timedelta(days=1 + Day.objects.count()))
        for board in day.boards.all():
            for user in users:
                entering.begin(board, Player(user))
    placed = Attempt.objects.filter(board__day=day).exclude(place=None)
    give_up = time.monotonic() + PATIENCE
    while not placed.exists() and time.monotonic() < give_up:
        time.sleep(0.02)
    for match in Match.objects.filter(tournament=tournament):
        organising.end_table(tournament, users[0], match.pk)


def unfinished() -> list[str]:
    """Gives whatever the worker has yet to do, or has done twice."""
    open_days = Day.objects.filter(closed_at=None, date__lt=today())
    return [f"the day {day.date} is not closed" for day in open_days] + [
        f"a tournament has {count} tables in its two rounds"
        for each in Tournament.objects.all()
        if (count := each.matches.count()) != ENTRANTS
    ]
