"""Carries payloads from any thread to whoever listens to a topic, without looking inside them.

A payload may be lost, so every listener has another way to catch up.
"""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache

from django.conf import settings

from games.site.broadcast.relay import Message, Payload, Relay

__all__ = ["Listener", "Payload", "listen", "may_have_lost_since", "publish", "stop_listening"]

Listener = Callable[[Payload], None]

_listeners: defaultdict[str, set[Listener]] = defaultdict(set)
_loop: asyncio.AbstractEventLoop | None = None


def listen(topic: str, listener: Listener) -> None:
    """Call this on the server's event loop; the listener is called there too."""
    global _loop
    _loop = asyncio.get_running_loop()
    _listeners[topic].add(listener)
    if relay := _relay():
        relay.subscribe(wanted=_listeners, deliver=_publish_here)


def stop_listening(topic: str, listener: Listener) -> None:
    _listeners[topic].discard(listener)
    if not _listeners[topic]:
        del _listeners[topic]


def publish(messages: Sequence[Message]) -> None:
    """Sends (topic, payload) pairs in order, and never waits. Call it only after the commit."""
    _publish_here(messages)
    if messages and (relay := _relay()):
        relay.send(messages)


def may_have_lost_since(moment: float) -> bool:
    """Whether other processes have been out of earshot since this `time.monotonic()`."""
    relay = _relay()
    return relay is not None and relay.hearing_since > moment


@cache
def _relay() -> Relay | None:
    return Relay(settings.REDIS_URL) if settings.REDIS_URL else None


def _publish_here(messages: Sequence[Message]) -> None:
    if _loop is not None and _listeners:
        _loop.call_soon_threadsafe(_deliver, messages)


def _deliver(messages: Sequence[Message]) -> None:
    for topic, payload in messages:
        for listener in list(_listeners.get(topic, ())):
            listener(payload)
