"""Carries payloads from any thread to whoever listens to a topic, without looking inside them.

A payload may be lost, so every listener has another way to catch up. That is also how they learn
of what a management command has changed, since it runs no hub.
"""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import ClassVar, Self

from django.conf import settings
from django.db import transaction

from games.site.broadcast.relay import Message, Payload, Relay

__all__ = ["Hub", "Listener", "Payload", "publish", "publish_on_commit"]

Listener = Callable[[Payload], None]


def publish(messages: Sequence[Message]) -> None:
    """Sends (topic, payload) pairs in order, and never waits. Call it only after the commit."""
    if messages and (hub := Hub.running):
        hub.publish(messages)


def publish_on_commit(messages: Sequence[Message]) -> None:
    """Publishes once the transaction has committed. A failure is logged, and undoes nothing."""
    if messages:
        transaction.on_commit(lambda: publish(messages), robust=True)


class Hub:
    """The listeners of this process, and its line to the others.

    Listeners are called on `loop`. Without one, they are called in the publisher's thread.
    """

    running: ClassVar["Hub | None"] = None

    def __init__(self, loop: asyncio.AbstractEventLoop | None = None) -> None:
        self._loop = loop
        self._listeners: defaultdict[str, set[Listener]] = defaultdict(set)
        self._relay: Relay | None = None

    def __enter__(self) -> Self:
        if settings.REDIS_URL:
            self._relay = Relay(settings.REDIS_URL, self._listeners, self._publish_here)
            self._relay.start()
        Hub.running = self
        return self

    def __exit__(self, *error: object) -> None:
        Hub.running = None
        if self._relay:
            self._relay.stop()

    def listen(self, topic: str, listener: Listener) -> None:
        self._listeners[topic].add(listener)

    def stop_listening(self, topic: str, listener: Listener) -> None:
        self._listeners[topic].discard(listener)
        if not self._listeners[topic]:
            del self._listeners[topic]

    def publish(self, messages: Sequence[Message]) -> None:
        self._publish_here(messages)
        if self._relay:
            self._relay.send(messages)

    def may_have_lost_since(self, moment: float) -> bool:
        """Says whether other processes have been out of earshot since this `time.monotonic()`."""
        return self._relay is not None and self._relay.hearing_since > moment

    def _publish_here(self, messages: Sequence[Message]) -> None:
        if self._loop:
            self._loop.call_soon_threadsafe(self._deliver, messages)
        else:
            self._deliver(messages)

    def _deliver(self, messages: Sequence[Message]) -> None:
        for topic, payload in messages:
            for listener in list(self._listeners.get(topic, ())):
                listener(payload)
