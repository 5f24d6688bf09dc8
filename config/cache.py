"""A cache in Redis that the site can do without for a while."""

import time
from collections.abc import Callable
from typing import Any

from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import ConnectionPool, RedisError

PATIENCE = 1  # seconds for Redis to answer
RETRY_AFTER = 2  # seconds, so that a silent Redis does not slow every request


class _SharedPool(ConnectionPool):
    """Django builds a cache for each ASGI request, and each would open its own connection."""

    _by_url: dict[str, ConnectionPool] = {}

    @classmethod
    def from_url(cls, url: str, **options: Any) -> ConnectionPool:  # type: ignore[override]
        if url not in cls._by_url:
            options |= {"socket_timeout": PATIENCE, "socket_connect_timeout": PATIENCE}
            cls._by_url[url] = ConnectionPool.from_url(url, **options)
        return cls._by_url[url]


def _or_in_memory(name: str) -> Callable[..., Any]:
    def method(self: "SharedCache", *args: Any, **kwargs: Any) -> Any:
        if time.monotonic() >= SharedCache.retry_at:
            try:
                return getattr(RedisCache, name)(self, *args, **kwargs)
            except RedisError:
                SharedCache.retry_at = time.monotonic() + RETRY_AFTER
        return getattr(self.in_memory, name)(*args, **kwargs)

    return method


class SharedCache(RedisCache):
    """While Redis is down each process counts for itself, so limits hold and nothing fails."""

    retry_at = 0.0

    def __init__(self, server: str, params: dict[str, Any]) -> None:
        super().__init__(server, params | {"OPTIONS": {"pool_class": _SharedPool}})
        self.in_memory = LocMemCache(server, {"OPTIONS": {"MAX_ENTRIES": 100_000}})

    add = _or_in_memory("add")
    clear = _or_in_memory("clear")
    delete = _or_in_memory("delete")
    delete_many = _or_in_memory("delete_many")
    get = _or_in_memory("get")
    get_many = _or_in_memory("get_many")
    has_key = _or_in_memory("has_key")
    incr = _or_in_memory("incr")
    set = _or_in_memory("set")
    set_many = _or_in_memory("set_many")
    touch = _or_in_memory("touch")
