"""What a seat remembers of this deal, as text: small to keep, and cheap to send to a process."""

import json
from collections.abc import Iterable
from random import Random

from games.bots import choose
from games.bots.review import reviewer_of
from games.rules.events import Event, Json, Move


class Memory:
    def __init__(self) -> None:
        self._deal = ""

    def note(self, events: Iterable[Event]) -> None:
        """Remembers these events, which must be as the seat saw them."""
        for event in events:
            if event["type"] == "deal":
                self._deal = ""
            self._deal += json.dumps(event, separators=(",", ":")) + ","

    def as_json(self) -> str:
        return f"[{self._deal.removesuffix(',')}]"


def choose_from_memory(
    game: str, level: str, view: Json, memory: str, random: Random, version: int
) -> Move:
    return choose(game, level, view, json.loads(memory), random, version)


def advise_from_memory(game: str, view: Json, memory: str, random: Random) -> Json:
    return reviewer_of(game).advise(view, json.loads(memory), random)
