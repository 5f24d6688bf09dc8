"""A match's progress as cached text, stamped so that no later shape of the code misreads it."""

import hashlib
import json
from functools import cache

from pydantic import ValidationError

from games.rules.game import Game, Position
from games.rules.progress import Progress, codec


def dump(game: Game, progress: Progress[Position]) -> str:
    return _opening(game) + progress.to_json().removeprefix("{")


def load(game: Game, text: str) -> Progress[Position] | None:
    """Reads a position that today's shape wrote.

    Otherwise it returns None, and the log must be replayed.
    """
    try:
        return Progress.from_json(game.position, text) if is_current(game, text) else None
    except ValidationError:
        return None


def is_current(game: Game, text: str) -> bool:
    return text.startswith(_opening(game))


@cache
def _opening(game: Game) -> str:
    """The stamp is the first key, so that checking it needs no parsing."""
    options = [(each.name, list(each.values), each.default) for each in game.options]
    shape = json.dumps([game.name, game.version, codec(game.position).json_schema(), options])
    return f'{{"shape":"{hashlib.sha256(shape.encode()).hexdigest()[:12]}",'
