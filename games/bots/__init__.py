"""Computer players. A bot gets its seat's view and the history that its seat has seen, no more."""

from collections.abc import Mapping, Sequence
from pkgutil import resolve_name
from random import Random

from games.bots.bot import Bot
from games.rules import GAMES, game_named
from games.rules.events import Event, Json, Move
from games.rules.phrase import gettext_noop

LEVELS = {
    "easy": gettext_noop("Easy"),
    "plain": gettext_noop("Plain"),
    "medium": gettext_noop("Medium"),
    "hard": gettext_noop("Hard"),
}

# Raised whenever the bots or the coach come to think differently. It stamps what they store.
VERSION = 2

IN_A_HURRY = {"hard": "hasty"}  # who stands in for a level that has no time to think

# By game and level. Wherever there is none, the game's plain player takes the seat. They are
# imported only where they think, so that the server itself never loads NumPy.
BOTS: Mapping[str, dict[str, str]] = {
    "president": {
        "easy": "games.bots.president.easy:easy_move",
        "medium": "games.bots.president.medium:medium_move",
        "hard": "games.bots.president.hard:hard_move",
        "hasty": "games.bots.president.hard:hasty_move",
        "flat": "games.bots.president.flat:flat_move",
    }
}
# The games in which a hint or a review has anything to say, and the `Reviewer` of each.
REVIEWERS = {"president": "games.bots.president.coach:REVIEWER"}


def has_levels(game: str) -> bool:
    """Says whether it matters which level of bot takes a seat."""
    return game in BOTS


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
    if rules is GAMES[game] and (name := BOTS.get(game, {}).get(level)):
        bot: Bot = resolve_name(name)
        return bot(view, history, random)
    return rules.plain_move(view)
