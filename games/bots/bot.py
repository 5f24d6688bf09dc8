from collections.abc import Callable, Sequence
from random import Random

from games.rules.events import Event, Json, Move

# (its seat's view, the events as its seat saw them, its only source of chance) -> a legal move
# A bot may be told no more of the history than from the last deal on.
Bot = Callable[[Json, Sequence[Event], Random], Move]
