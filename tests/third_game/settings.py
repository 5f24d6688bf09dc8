"""For a server that has the third game."""

from pathlib import Path

from games.rules import GAMES
from tests.server_settings import *  # noqa: F403
from tests.third_game.rules import SHOWDOWN

GAMES[SHOWDOWN.name] = SHOWDOWN
STATICFILES_DIRS = [("games/matches/showdown", Path(__file__).parent / "browser")]
