"""Computer players. A bot gets its seat's view and the history that its seat has seen, no more."""

from collections.abc import Mapping, Sequence
from random import Random

from games.bots import president
from games.bots.bot import Bot
from games.bots.review import Reviewer
from games.rules import GAMES, game_named
from games.rules.events import Event, Json, Move
from games.rules.phrase import gettext_noop

LEVELS = {
    "easy": gettext_noop("Easy"),
    "plain": gettext_noop("Plain"),
    "hard": gettext_noop("Hard"),
}

IN_A_HURRY = {"hard": "hasty"}  # who stands in for a level that has no time to think

# By game and level. Wherever there is none, the game's plain player takes the seat.
_BOTS: Mapping[str, Mapping[str, Bot]] = {"president": president.BOTS}
# The games in which a hint or a review has anything to say.
REVIEWERS: Mapping[str, Reviewer] = {"president": president.REVIEWER}


def has_levels(game: str) -> bool:
    """Says whether it matters which level of bot takes a seat."""
    return game in _BOTS


def choose(
    game: str,
    level: str,
    view: Json,
    history: Sequence[Event],
    random: Random,
    version: int | None = None,
) -> Move:
    rules = game_named(game, version)
    # The bots know only today's rules; each earlier version keeps its own plain player.
    if rules is GAMES[game] and (bot := _BOTS.get(game, {}).get(level)):
        return bot(view, history, random)
    return rules.plain_move(view)
