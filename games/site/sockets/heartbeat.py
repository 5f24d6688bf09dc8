"""The heartbeat: a few queries for all sockets, to find lost pushes and who is still there."""

import asyncio
import logging
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from itertools import cycle
from typing import Protocol, TypeVar

from django.db import OperationalError
from django.utils import timezone

from games.matches import presence, reader, visibility
from games.matches.feed import Feed
from games.matches.models import Match, iso
from games.site import broadcast, metrics
from games.site.broadcast import Payload
from games.site.sockets.caller import Caller, lapsed

TICK = 1  # seconds between looks at the database while Redis carries no pushes
GROUPS = 25
SOCKETS_PER_QUERY = 500

S = TypeVar("S")

logger = logging.getLogger(__name__)


class Socket(Protocol):
    match_id: str
    caller: Caller
    feed: Feed
    watching: bool
    for_members: bool

    @property
    def seen_seq(self) -> int: ...

    def hear(self, push: Payload) -> None: ...

    def doubt(self) -> None: ...


_groups: list[set[Socket]] = [set() for _ in range(GROUPS)]
_newcomers: set[Socket] = set()
_calling: asyncio.Task[None] | None = None
_greeting: asyncio.Task[None] | None = None
metrics.SOCKETS.set_function(lambda: sum(map(len, _groups)))


def arrive(socket: Socket) -> None:
    global _calling, _greeting
    _group_of(socket).add(socket)
    _newcomers.add(socket)
    if _calling is None or _calling.done():
        _calling = asyncio.create_task(_call_for_ever())
    if _greeting is None or _greeting.done():
        _greeting = asyncio.create_task(_greet_newcomers())


async def _greet_newcomers() -> None:
    """Together, since after a restart they come by the thousand."""
    while _newcomers:
        waiting = set(_newcomers)
        _newcomers.clear()
        await for_all(waiting, greet)


def forget(socket: Socket) -> None:
    _group_of(socket).discard(socket)
    _newcomers.discard(socket)


async def depart(socket: Socket) -> None:
    if socket.watching and socket.feed.user_id:
        with suppress(OperationalError):  # it lapses by itself
            await reader.ask(presence.end, socket.match_id, socket.feed.user_id, socket.seen_seq)


def _group_of(socket: Socket) -> set[Socket]:
    return _groups[hash(socket.match_id) % GROUPS]


async def _call_for_ever() -> None:
    await asyncio.gather(_call_each_group_in_turn(), _stand_in_for_redis())


async def _call_each_group_in_turn() -> None:
    """A little at a time, so that no move waits behind the heartbeats of a whole site."""
    pause = presence.RENEWED_EVERY.total_seconds() / GROUPS
    for group in cycle(_groups):
        await asyncio.gather(for_all(group, _call), asyncio.sleep(pause))


async def _stand_in_for_redis() -> None:
    while True:
        await asyncio.sleep(TICK)
        if broadcast.may_have_lost_since(time.monotonic() - 3 * TICK):
            await for_all(set().union(*_groups), _catch_up)


async def for_all(group: set[S], act: Callable[[Sequence[S]], Awaitable[object]]) -> None:
    sockets = list(group)
    try:
        for start in range(0, len(sockets), SOCKETS_PER_QUERY):
            await act(sockets[start : start + SOCKETS_PER_QUERY])
    except OperationalError as error:
        logger.warning("The heartbeat could not reach the database: %s", error)
    except Exception:
        logger.exception("The heartbeat failed")


async def _call(sockets: Sequence[Socket]) -> None:
    gone = await reader.ask(lapsed, [socket.caller for socket in sockets])
    viewers = {(each.match_id, each.feed.user_id) for each in sockets if each.for_members}
    shut_out = await reader.ask(visibility.shut_out, viewers) if viewers else set()
    for socket in sockets:
        if socket.caller in gone or (socket.match_id, socket.feed.user_id) in shut_out:
            socket.doubt()
    await greet(sockets)


async def greet(sockets: Sequence[Socket]) -> None:
    # In this order, of two tabs the one that is further on counts.
    watching = sorted((each for each in sockets if each.watching), key=lambda each: each.seen_seq)
    watchers = {(each.match_id, each.feed.user_id): each.seen_seq for each in watching}
    match_ids = {each.match_id for each in sockets}
    present = await reader.ask(presence.renew, match_ids, watchers)
    seqs, now = await _catch_up(sockets), iso(timezone.now())
    for socket in sockets:
        beat = {"seq": seqs[socket.match_id], "now": now, "present": present[socket.match_id]}
        socket.hear({"message": {"heartbeat": beat}})


async def _catch_up(sockets: Sequence[Socket]) -> dict[str, int]:
    """Makes each socket that is behind read the log. Returns each match's last seq."""
    matches = Match.objects.filter(pk__in={socket.match_id for socket in sockets})
    rows = await reader.ask(lambda: list(matches.values_list("pk", "seq", "revision")))
    revisions = {pk: revision for pk, _, revision in rows}
    for socket in sockets:
        # A match that is gone is read too, so that its socket hears why.
        revision = revisions.get(socket.match_id, socket.feed.revision + 1)
        if revision > socket.feed.revision:
            socket.hear({"revision": revision})  # it follows on from nothing
    return defaultdict(int, {pk: seq for pk, seq, _ in rows})
