"""The same moves meet the same replies.

A seed alone would not do: a bot that runs out of time plays another move, and a later release may
think differently. So the first reply to each position is stored, and given to everyone.
"""

import hashlib
import json
from collections.abc import Callable, Iterable
from random import Random

from games.models.daily import Reply
from games.rules.events import Event, Move
from games.rules.game import Position


def reply(
    secret: str,
    position: Position,
    events: Iterable[Event],
    seat: int,
    level: str,
    think: Callable[[Random], Move],
) -> Move:
    """The move of the bot in `seat`, after all the `events` that led to `position`."""
    if len(legal := position.legal(seat)) == 1:
        return legal[0]
    line = [gist(event) for event in events if position.is_driving(event["type"])]
    key = hashlib.sha256(json.dumps([secret, seat, level, line]).encode()).hexdigest()
    stored = Reply.objects.filter(position=key).first()
    if stored is None:  # of two who think at once, both play what the first one stores
        stored, _ = Reply.objects.get_or_create(position=key, defaults={"move": think(Random(key))})
    move: Move = stored.move
    return move


def gist(event: Event) -> tuple[str, int | None, list[str]]:
    """What happened, whenever and by whatever means. A deal follows from the secret."""
    cards = [] if event["type"] == "deal" else sorted(event.get("cards", ()))
    return event["type"], event.get("seat"), cards
