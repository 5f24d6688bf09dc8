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
    key = key_of(secret, position, events, seat, level)
    return known(key) or settle(key, think(Random(key)))


def key_of(secret: str, position: Position, events: Iterable[Event], seat: int, level: str) -> str:
    """It names the reply, and seeds the bot that thinks it up."""
    line = [gist(event) for event in events if position.is_driving(event["type"])]
    return hashlib.sha256(json.dumps([secret, seat, level, line]).encode()).hexdigest()


def known(key: str) -> Move | None:
    return Reply.objects.filter(position=key).values_list("move", flat=True).first()


def settle(key: str, move: Move) -> Move:
    """Of two who think at once, both play what the first one stores."""
    stored: Move = Reply.objects.get_or_create(position=key, defaults={"move": move})[0].move
    return stored


def gist(event: Event) -> tuple[str, int | None, list[str]]:
    """What happened, whenever and by whatever means. A deal follows from the secret."""
    cards = [] if event["type"] == "deal" else sorted(event.get("cards", ()))
    return event["type"], event.get("seat"), cards
