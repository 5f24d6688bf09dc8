"""A server's pulse, which shows that players can reach their tables and that moves are taken.

A beat waits in the sockets' line and then in the moves', and is a commit. So that an idle site
spares its disk, the pulse rests while no clock needs it, and then only notes in memory that the
server is still up. Any gap in that is stored at once.
"""

import asyncio
import logging
import secrets
import time
from datetime import datetime, timedelta
from functools import partial

from django.db import Error
from django.utils import timezone

from games.lobby.models import Ticket
from games.matches import clocks, uptime
from games.matches.models import Match
from games.matches.writer import Writer
from games.site.changes import Changes
from games.site.sockets.reader import Reader
from games.site.worker import earliest

BETWEEN_BEATS = 0.4  # seconds
REST = timedelta(minutes=1)  # after a crash, clocks get up to this much more than the outage
NEAR = timedelta(seconds=10)  # before a deadline, which falls only once a beat has passed it
LONGEST_LIVE_TURN = timedelta(seconds=clocks.LIVE_SECONDS[-1]) + clocks.TIME_TO_ARRIVE

logger = logging.getLogger(__name__)


class ServerPulse:
    def __init__(self, reader: Reader, writer: Writer, changes: Changes) -> None:
        self._reader, self._writer, self._changes = reader, writer, changes
        self._server = 2 + secrets.randbelow(2**31 - 2)
        self._up_until: datetime | None = None  # without a break since the last stored beat
        self._ticked = time.monotonic()
        self._next_beat = timezone.now()
        self._changes_seen = self._requests_seen = 0

    @property
    def seconds_silent(self) -> float:
        return time.monotonic() - self._ticked

    async def run(self) -> None:
        while True:
            await self.tick()
            await asyncio.sleep(BETWEEN_BEATS)

    async def tick(self) -> None:
        now = timezone.now()
        if await self._is_up(now):
            self._up_until, self._ticked = now, time.monotonic()
        else:
            self._up_until = None  # a full disk, say, may have been so since the last stored beat

    async def stop(self) -> None:
        """Beats a last time, so that the outage is counted from now."""
        await self._beat(timezone.now(), rests_until=None)

    async def _is_up(self, now: datetime) -> bool:
        doubtful = self._is_in_doubt(now)
        if not doubtful and now < self._next_beat and self._changes.count == self._changes_seen:
            return True
        self._changes_seen, self._requests_seen = self._changes.count, self._writer.requests
        try:
            fine, self._next_beat = await self._reader.ask(self._plan, now)
        except Error as error:
            logger.error("The database failed the pulse: %s", error)
            return False
        if doubtful or self._next_beat <= now:
            return await self._beat(now, rests_until=None if fine else now + REST)
        return True

    def _is_in_doubt(self, now: datetime) -> bool:
        """Says whether there was a gap, or a move that may have been held up or refused."""
        if self._up_until is None or self._writer.requests != self._requests_seen:
            return True
        return now - min(self._up_until, self._changes.answered_at) > clocks.LONGEST_HICCUP

    def _plan(self, now: datetime) -> tuple[bool, datetime]:
        """Says whether a fine pulse is needed now, and when the next beat is."""
        needed = needed_from(now) or now + REST
        if needed <= now:
            return True, now
        return False, min(needed, uptime.next_beat(self._server, now))

    async def _beat(self, now: datetime, rests_until: datetime | None) -> bool:
        beat = partial(uptime.beat, up_until=self._up_until, rests_until=rests_until)
        return await self._writer.beat(partial(beat, now, self._server))


def needed_from(now: datetime) -> datetime | None:
    """Says when a clock will need a fine pulse. A place in the live queue has a clock too."""
    soon = Match.objects.filter(due_at__lte=now + LONGEST_LIVE_TURN, started_at__isnull=False)
    live = soon.filter(turn_seconds__lte=clocks.LIVE_SECONDS[-1])
    if live.exists() or Ticket.objects.live().exists():
        return now
    due = earliest(Match.objects.all(), "due_at")
    return due and due - NEAR
