"""Past days for the demo, which the house and the demo's accounts really play."""

from collections.abc import Iterator, Sequence
from datetime import timedelta
from functools import partial
from operator import call
from random import Random

from django.db import transaction

from accounts.models import User
from games.bots.careless import move_with_care
from games.daily import days, entering, house, scoring
from games.daily.models import GAME, HOUSE_LEVELS, Board, Day, today
from games.lobby.creation import Player
from games.rules import GAMES, shuffle

PLAYERS_A_DAY = 4


def fill(count: int, users: Sequence[User], random: Random) -> Iterator[Board]:
    """Plays the last `count` days that the site has not had, and yields each board."""
    for back in range(count, 0, -1):
        on = today() - timedelta(days=back)
        if Day.objects.filter(date=on).exists():
            continue
        with transaction.atomic():
            scoring.lock()
            day = days.open_day(on)
            day.opened_at, day.house_due = day.closes - timedelta(days=1), False
            day.save()
            care = {user: random.uniform(0.8, 1) for user in random.sample(users, PLAYERS_A_DAY)}
            for board in day.boards.all():
                board.secret = random.randbytes(shuffle.SECRET_BYTES).hex()
                board.save(update_fields=["secret"])
                _play(board, care, random)
                yield board
            days.close(day)


def _play(board: Board, care: dict[User, float], random: Random) -> None:
    for level in HOUSE_LEVELS:
        house.enter(board, level, call, at=board.day.opened_at)
    for user in care:
        player = partial(move_with_care, GAMES[GAME], care=care[user], random=random)
        played = house.play_through(board, player, call)
        at = board.day.opened_at + timedelta(hours=random.uniform(1, 23))
        entering.begin(board, Player(user), played=played, at=at)
