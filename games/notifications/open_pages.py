"""Tells the pages that are open, through `/ws/v1/me`, that there is something new to show."""

from collections.abc import Iterable

from games.site import broadcast

LOBBY = "lobby"  # the topic of open tables and the queue, which is everyone's


def topic_of(user_id: object) -> str:
    return f"player:{user_id}"


def players_changed(user_ids: Iterable[int | None]) -> None:
    """Tells these players' pages that their inbox, or their place in the queue, has changed."""
    broadcast.publish_on_commit([(topic_of(user_id), {}) for user_id in user_ids if user_id])


def lobby_changed() -> None:
    broadcast.publish_on_commit([(LOBBY, {})])
