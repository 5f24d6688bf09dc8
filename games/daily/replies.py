"""The same moves meet the same replies.

A seed alone would not do: a bot that runs out of time plays another move, and a later release may
think differently. So the first reply to each position is stored, and given to everyone.
Cards of equal power are one move, so the choice of a suit changes no reply.
"""

import hashlib
import json
from collections.abc import Callable, Iterable
from random import Random

from games import bots
from games.daily.models import Board, Reply
from games.rules.events import Event, Move
from games.rules.game import Position


def reply(
    board: Board,
    position: Position,
    events: Iterable[Event],
    seat: int,
    level: str,
    think: Callable[[Random], Move],
) -> Move:
    """Gives the move of the bot in `seat`, after all the `events` that led to `position`."""
    if len(legal := position.legal(seat)) == 1:
        return legal[0]
    key = key_of(board, position, events, seat, level)
    return known(key) or settle(key, think(Random(key)))


def key_of(board: Board, position: Position, events: Iterable[Event], seat: int, level: str) -> str:
    """Gives the key that names the reply, and seeds the bot that thinks it up."""
    line = [gist(board, position, event) for event in events if position.is_driving(event["type"])]
    return hashlib.sha256(json.dumps([board.secret, seat, level, line]).encode()).hexdigest()


def known(key: str) -> Move | None:
    return Reply.objects.filter(position=key).values_list("move", flat=True).first()


def settle(key: str, move: Move) -> Move:
    """Of two who think at once, both play what the first one stores."""
    new = {"move": move, "made_by": bots.VERSION}
    stored: Move = Reply.objects.get_or_create(position=key, defaults=new)[0].move
    return stored


def gist(board: Board, position: Position, event: Event) -> tuple[str, int | None, list[str]]:
    """Says what happened, whenever and by whatever means. A deal follows from the secret."""
    cards = () if event["type"] == "deal" else event.get("cards", ())
    named = cards if board.replies_by_suit else map(position.power, cards)
    return event["type"], event.get("seat"), sorted(named)
