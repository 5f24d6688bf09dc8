"""Tells the pages that are open, through `/ws/v1/me`, that there is something new to show."""

from collections.abc import Iterable

from django.db import transaction

from games.site import broadcast
from games.site.broadcast import Payload

LOBBY = "lobby"  # the topic of open tables and the queue, which is everyone's


def topic_of(user_id: object) -> str:
    return f"player:{user_id}"


def players_changed(user_ids: Iterable[int | None]) -> None:
    """Tells these players' pages that their inbox, or their place in the queue, has changed."""
    _after_the_commit([(topic_of(user_id), {}) for user_id in user_ids if user_id])


def lobby_changed() -> None:
    _after_the_commit([(LOBBY, {})])


def _after_the_commit(messages: list[tuple[str, Payload]]) -> None:
    if messages:
        transaction.on_commit(lambda: broadcast.publish(messages), robust=True)
