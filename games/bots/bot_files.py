"""Someone's own bot, from a Python file that defines `choose(view, history)`."""

import json
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from functools import cache
from importlib.machinery import SourceFileLoader
from importlib.util import module_from_spec, spec_from_loader
from pathlib import Path
from random import Random

from games.bots.bot import Bot
from games.rules.events import Event, Json, Move


@cache
def bot_in(path: Path, entrant: int) -> Bot:
    """Loads the file once for each entrant, so that two of them share no variable."""
    loader = SourceFileLoader(f"arena_bot_{entrant}", str(path))
    spec = spec_from_loader(loader.name, loader)
    assert spec
    sys.modules[loader.name] = module = module_from_spec(spec)
    sys.path.append(str(path.parent))  # for the modules that lie beside it
    with redirect_stdout(sys.stderr):
        loader.exec_module(module)
    choose = module.choose

    def bot(view: Json, history: Sequence[Event], random: Random) -> Move:
        # Copies, as it would get them from a server, so that it can change nothing of the match.
        own_view, own_history = json.loads(json.dumps([view, history]))
        with redirect_stdout(sys.stderr):  # what it prints must not spoil the standings
            move: Move = choose(own_view, own_history)
        return move

    return bot
