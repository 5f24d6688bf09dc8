"""Moves come first: every kind of request gets a few threads and a bounded wait for one.

Django would start a thread for each request, and a move would share the GIL with them all.
These threads last, and so do their connections to SQLite, with all that those have cached.
"""

import asyncio
import json
import re
from dataclasses import dataclass, field
from functools import cache
from io import BytesIO
from typing import Any

from asgiref.sync import SyncToAsync, ThreadSensitiveContext
from django.core.handlers.asgi import ASGIRequest
from django.template.loader import render_to_string
from django.utils import timezone, translation

from games.rules.phrase import gettext_noop
from games.site import metrics
from games.site.refusals import UnavailableError, error_body

RETRY_SECONDS = 3


@dataclass
class Lane:
    pattern: str  # of "METHOD /path"
    threads: int
    most_waiting: int
    patience: float = 10  # seconds
    leads_to: str = ""  # the lane whose threads do the work, if this is only a turnstile
    waiting: int = 0
    _free: asyncio.LifoQueue[ThreadSensitiveContext] = field(default_factory=asyncio.LifoQueue)

    def __post_init__(self) -> None:
        for _ in range(self.threads):
            self._free.put_nowait(ThreadSensitiveContext())

    async def enter(self) -> ThreadSensitiveContext | None:
        """asgiref keeps one thread for each such context."""
        if self.waiting >= self.most_waiting:
            return None
        self.waiting += 1
        try:
            async with asyncio.timeout(self.patience):
                return await self._free.get()
        except TimeoutError:
            return None
        finally:
            self.waiting -= 1

    def leave(self, thread: ThreadSensitiveContext) -> None:
        self._free.put_nowait(thread)


# The first that fits. What is slow has a lane of its own, so that it holds up only its like.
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


def in_lanes(application: Any) -> Any:
    async def wrapped(scope: dict[str, Any], receive: Any, send: Any) -> None:
        scope["arrived"] = timezone.now()
        request = f"{scope['method']} {scope['path']}"
        lane = next(each for each in LANES.values() if re.match(each.pattern, request))
        await by_way_of(lane, scope, receive, send)

    async def by_way_of(lane: Lane, scope: dict[str, Any], receive: Any, send: Any) -> None:
        if (thread := await lane.enter()) is None:
            await _turn_away(scope, send)
            return
        try:
            if lane.leads_to:
                await by_way_of(LANES[lane.leads_to], scope, receive, send)
            else:
                SyncToAsync.thread_sensitive_context.set(thread)
                await application(scope, receive, send)  # Daphne buffers: no slow reader holds it
        finally:
            lane.leave(thread)

    return wrapped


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
