"""The games, as pure values. `games.rules.game` is the interface that each one implements."""

from games.rules.drunkard import DRUNKARD
from games.rules.errors import MalformedError
from games.rules.game import Game
from games.rules.phrase import gettext_noop
from games.rules.president import PRESIDENT

RULES_VERSION = 1

GAMES: dict[str, Game] = {game.name: game for game in (PRESIDENT, DRUNKARD)}


def game_named(name: object) -> Game:
    if not isinstance(name, str) or name not in GAMES:
        raise MalformedError(gettext_noop("the game must be one of: %(all)s"), all=", ".join(GAMES))
    return GAMES[name]
