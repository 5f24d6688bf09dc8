"""One module a topic. Import a model from its own module."""

from games.models import (
    chat,
    event,
    invitation,
    lock,
    match,
    notice,
    queue,
    rating,
    review,
    upload,
    uptime,
    vacation,
)

__all__ = [
    "chat",
    "event",
    "invitation",
    "lock",
    "match",
    "notice",
    "queue",
    "rating",
    "review",
    "upload",
    "uptime",
    "vacation",
]
