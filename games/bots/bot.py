from collections.abc import Callable, Sequence
from random import Random

from games.rules.events import Event, Json, Move

DEALS_REMEMBERED = 3  # a bot may be told no more of the history than this

# (its seat's view, the events as its seat saw them, its only source of chance) -> a legal move
Bot = Callable[[Json, Sequence[Event], Random], Move]
