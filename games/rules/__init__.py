"""The games, as pure values. `games.rules.game` is the interface that each one implements."""

from games.rules.drunkard import DRUNKARD
from games.rules.errors import MalformedError, quoted
from games.rules.game import Game
from games.rules.phrase import gettext_noop
from games.rules.president import PRESIDENT

RULES_VERSION = 1  # of a match or record that names none

# The current version of each game.
GAMES: dict[str, Game] = {game.name: game for game in (PRESIDENT, DRUNKARD)}


def game_named(name: object, version: object = None) -> Game:
    """Gives the rules that a match or record was played by; with no `version`, today's."""
    if not isinstance(name, str) or name not in GAMES:
        raise MalformedError(gettext_noop("the game must be one of: %(all)s"), all=", ".join(GAMES))
    game = GAMES[name]
    if version is None or (type(version) is int and version == game.version):
        return game
    if type(version) is not int or version not in game.versions:
        raise MalformedError(
            gettext_noop("%(field)s is %(given)s, but only version %(known)s is known"),
            field=quoted("rules"),
            given=quoted(version),
            known=", ".join(map(str, game.versions)),
        )
    return game.versions[version]
