"""Moves come first: every kind of request gets a few threads and a bounded wait for one.

Django would start a thread for each request, and a move would share the GIL with them all.
These threads last, and so do their connections to SQLite, with all that those have cached.
"""

import asyncio
import json
import re
from collections import Counter
from collections.abc import AsyncIterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import cache
from io import BytesIO
from typing import Any

from asgiref.sync import ThreadSensitiveContext
from django.core.handlers.asgi import ASGIRequest
from django.template.loader import render_to_string
from django.utils import timezone, translation

from games.rules.phrase import gettext_noop
from games.site import metrics
from games.site.refusals import UnavailableError, error_body

RETRY_SECONDS = 3


@dataclass(frozen=True)
class Lane:
    pattern: str  # of "METHOD /path"
    threads: int
    most_waiting: int
    patience: float = 10  # seconds
    leads_to: str = ""  # the lane whose threads do the work, if this is only a turnstile


# A request takes the first that fits. What is slow has its own, and holds up only its like.
LANES = {
    "moves": Lane(r"\w+ /api/v1/matches/\w+/(moves|orders)$", 8, 2000),
    "probes": Lane(r"GET /(healthz|readyz|metrics)$", 4, 50),
    "files": Lane(r"\w+ /static/", 2, 2000),
    # Two at a time, or a crowd at the door would make the offers of those inside run out.
    "arrivals": Lane(r"POST /api/v1/queue$", 2, 2000, patience=55, leads_to="queue"),
    "queue": Lane(r"\w+ /api/v1/queue", 3, 2000, patience=20),
    "provider": Lane(r"\w+ /accounts/oidc/", 2, 100, patience=30),  # these wait for its answers
    "passwords": Lane(r"POST /accounts/", 2, 100, patience=55),
    "hints": Lane(r"\w+ /api/v1/matches/\w+/hint", 2, 50),
    "uploads": Lane(r"POST /records/$", 1, 8, patience=45),
    "logs": Lane(r"\w+ /(records/.|m/\w+/replay/|api/v1/matches/\w+/(record|events))", 1, 100, 20),
    "exports": Lane(r"GET /settings/data/\w+\.\w+$", 2, 20, patience=45),
    "pages": Lane(r"", 3, 500),
}


def lane_of(method: str, path: str) -> str:
    return next(name for name, lane in LANES.items() if re.match(lane.pattern, f"{method} {path}"))


def in_lanes(application: Any) -> Any:
    async def wrapped(scope: dict[str, Any], receive: Any, send: Any) -> None:
        scope["arrived"] = timezone.now()
        lanes: Lanes = scope["state"]["lanes"]
        async with lanes.thread_in(lane_of(scope["method"], scope["path"])) as thread:
            if thread is None:
                await _turn_away(scope, send)
                return
            async with ThreadSensitiveContext(executor=thread):
                await application(scope, receive, send)  # Daphne buffers: no slow reader holds it

    return wrapped


class Lanes:
    """The threads of every lane, each of which starts when it is first needed."""

    def __init__(self) -> None:
        self._threads: list[Executor] = []
        self._free = {name: asyncio.LifoQueue[Executor]() for name in LANES}
        self._waiting = Counter[str]()
        for name, lane in LANES.items():
            for _ in range(lane.threads):
                self._threads.append(ThreadPoolExecutor(1, name))
                self._free[name].put_nowait(self._threads[-1])

    def close(self) -> None:
        for thread in self._threads:
            thread.shutdown(wait=False)

    @asynccontextmanager
    async def thread_in(self, name: str) -> AsyncIterator[Executor | None]:
        """Lends a thread of this lane, or None if too many wait or none comes free in time."""
        if (thread := await self._wait_in(name)) is None:
            yield None
            return
        try:
            if onward := LANES[name].leads_to:
                async with self.thread_in(onward) as other:
                    yield other
            else:
                yield thread
        finally:
            self._free[name].put_nowait(thread)

    async def _wait_in(self, name: str) -> Executor | None:
        if self._waiting[name] >= LANES[name].most_waiting:
            return None
        self._waiting[name] += 1
        try:
            async with asyncio.timeout(LANES[name].patience):
                return await self._free[name].get()
        except TimeoutError:
            return None
        finally:
            self._waiting[name] -= 1


async def _turn_away(scope: dict[str, Any], send: Any) -> None:
    metrics.REFUSALS.labels(UnavailableError.code).inc()
    is_api, repeatable = scope["path"].startswith("/api/"), scope["method"] == "GET"
    language = translation.get_language_from_request(ASGIRequest(scope, BytesIO()))
    seconds = str(RETRY_SECONDS).encode()
    headers = {
        b"content-type": b"application/json" if is_api else b"text/html; charset=utf-8",
        b"cache-control": b"no-store",
        b"retry-after": seconds,
        **({b"refresh": seconds} if repeatable and not is_api else {}),
    }
    await send({"type": "http.response.start", "status": 503, "headers": list(headers.items())})
    await send({"type": "http.response.body", "body": _apology(language, is_api, repeatable)})


@cache
def _apology(language: str, is_api: bool, repeatable: bool) -> bytes:
    with translation.override(language):
        if is_api:
            busy = UnavailableError(gettext_noop("the site is busy: try again in a moment"))
            return json.dumps(error_body(busy)).encode()
        return render_to_string("503.html", {"repeatable": repeatable}).encode()
