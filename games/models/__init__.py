"""One module a topic. Import a model from its own module."""

from games.models import (
    chat,
    ending,
    event,
    invitation,
    lock,
    match,
    notice,
    presence,
    queue,
    rating,
    request_key,
    review,
    rule_set,
    upload,
    uptime,
    vacation,
)

__all__ = [
    "chat",
    "ending",
    "event",
    "invitation",
    "lock",
    "match",
    "notice",
    "presence",
    "queue",
    "rating",
    "request_key",
    "review",
    "rule_set",
    "upload",
    "uptime",
    "vacation",
]
