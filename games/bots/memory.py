"""What a seat remembers of its match, as text: small to keep, and cheap to send to a process."""

import json
from collections import deque
from collections.abc import Iterable
from random import Random

from games.bots import choose
from games.bots.bot import DEALS_REMEMBERED
from games.rules.events import Event, Json, Move


class Memory:
    def __init__(self) -> None:
        self._deals = deque([""], maxlen=DEALS_REMEMBERED)

    def note(self, events: Iterable[Event]) -> None:
        """Remembers these events, which must be as the seat saw them."""
        for event in events:
            if event["type"] == "deal":
                self._deals.append("")
            self._deals[-1] += json.dumps(event, separators=(",", ":")) + ","

    def as_json(self) -> str:
        return f"[{''.join(self._deals).removesuffix(',')}]"


def choose_from_memory(
    game: str, level: str, view: Json, memory: str, random: Random, version: int
) -> Move:
    return choose(game, level, view, json.loads(memory), random, version)
