"""The staff's word for a player, which establishes them from then on."""

from django.db import transaction

from accounts.models import User
from games.ladders.models import lock_ladders
from games.ladders.rating import last_number
from games.ladders.rebuild import ask_for_rebuild
from games.rules import GAMES


@transaction.atomic
def vouch_for(user: User) -> bool:
    """Returns False if the staff had vouched for them already."""
    lock_ladders()
    games = GAMES.keys() - set(user.vouches.values_list("game", flat=True))
    for game in games:
        user.vouches.create(game=game, after=last_number(game))
        ask_for_rebuild(game)
    return bool(games)


@transaction.atomic
def take_back(user: User) -> bool:
    """Has the ratings counted again as if nobody had vouched. Returns False if nobody had."""
    lock_ladders()
    for game in user.vouches.values_list("game", flat=True):
        ask_for_rebuild(game)
    return bool(user.vouches.all().delete()[0])
