"""Carries payloads between processes on one Redis channel. Nobody waits if Redis is down."""

import logging
import math
import secrets
import time
from collections.abc import Callable, Container, Sequence
from contextlib import suppress
from queue import Full, Queue
from threading import Event, Thread
from typing import Any

from pydantic_core import from_json, to_json
from redis import Redis, RedisError

Payload = dict[str, Any]  # of JSON types only, so that it can cross processes
Message = tuple[str, Payload]  # a topic has no spaces
Deliver = Callable[[Sequence[Message]], None]

MOST_WAITING = 1000  # batches; more are dropped
PATIENCE = 2  # seconds for Redis to answer
RETRY_AFTER = 0.5  # seconds

logger = logging.getLogger(__name__)


class Relay:
    """On the wire, a batch is its sender's name and then one line a message: topic, space, JSON."""

    def __init__(self, url: str, wanted: Container[str], deliver: Deliver) -> None:
        """It will `deliver` what other processes send on the topics that are then `wanted`."""
        self.hearing_since = math.inf
        self._wanted, self._deliver = wanted, deliver
        self._redis = _client(url)
        self._channel = _channel_of(self._redis)
        self._name = secrets.token_hex(8).encode()
        self._waiting: Queue[Sequence[Message]] = Queue(MOST_WAITING)
        self._stopped = Event()

    def start(self) -> None:
        Thread(target=self._keep_sending, name="relay out", daemon=True).start()
        Thread(target=self._keep_hearing, name="relay in", daemon=True).start()

    def stop(self) -> None:
        self._stopped.set()
        self.send([])  # which wakes the sender

    def send(self, messages: Sequence[Message]) -> None:
        with suppress(Full):
            self._waiting.put_nowait(messages)

    def _keep_sending(self) -> None:
        while not self._stopped.is_set():
            messages = self._waiting.get()
            try:
                lines = [topic.encode() + b" " + to_json(payload) for topic, payload in messages]
                self._redis.publish(self._channel, b"\n".join([self._name, *lines]))
            except RedisError:
                continue  # the subscribers say so, once
            except Exception:
                logger.exception("A payload could not be sent")

    def _keep_hearing(self) -> None:
        while not self._stopped.is_set():
            try:
                self._hear()
            except Exception as error:
                if self.hearing_since < math.inf:
                    logger.warning("Redis is lost, so sockets follow the database: %r", error)
                self.hearing_since = math.inf
                self._stopped.wait(RETRY_AFTER)

    def _hear(self) -> None:
        with self._redis.pubsub() as subscription:
            subscription.subscribe(self._channel)
            while not self._stopped.is_set():
                heard = subscription.get_message(timeout=PATIENCE)
                if heard is None:  # a quiet site, or a dead connection?
                    subscription.ping()
                    heard = subscription.get_message(timeout=PATIENCE)
                if heard is None:
                    raise TimeoutError("Redis does not answer")
                if heard["type"] == "subscribe":
                    self.hearing_since = time.monotonic()
                    logger.info("Listening to the other processes through Redis")
                elif heard["type"] == "message" and not heard["data"].startswith(self._name):
                    self._deliver(_messages_in(heard["data"], self._wanted))


def try_rights(url: str) -> None:
    """Raises Redis's refusal, if any. Since Redis 7 a new user may use no channel."""
    with _client(url) as redis, redis.pubsub() as subscription:
        channel = _channel_of(redis)
        redis.set(f"{channel}:trial", "", ex=1)  # the cache's keys begin the same way
        redis.publish(channel, b"")  # a batch of no messages
        subscription.subscribe(channel)
        subscription.get_message(timeout=PATIENCE)


def _client(url: str) -> Redis:
    return Redis.from_url(url, socket_timeout=PATIENCE, socket_connect_timeout=PATIENCE)


def _channel_of(redis: Redis) -> str:
    """Channels ignore Redis's database numbers, and two sites may differ by nothing else."""
    return f"tapete:{redis.get_connection_kwargs().get('db', 0)}"


def _messages_in(batch: bytes, wanted: Container[str]) -> list[Message]:
    """Most of what a process hears is for others, and is never parsed."""
    lines = (line.partition(b" ") for line in batch.split(b"\n")[1:])
    return [
        (name, from_json(text)) for topic, _, text in lines if (name := topic.decode()) in wanted
    ]
