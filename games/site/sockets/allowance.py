"""A socket's share of the server: its place among its owner's, and how fast it may talk."""

import asyncio
import time
from collections import Counter

from django.conf import settings

from games.rules.phrase import gettext_noop
from games.site import limits
from games.site.refusals import RateLimitedError
from games.site.sockets.caller import Caller


class Allowance:
    """It is counted in this process alone, so that a move never waits for Redis."""

    def __init__(self, caller: Caller, open_sockets: Counter[int | str]) -> None:
        self._open = open_sockets
        self.owner = caller.user_id or caller.address
        most = limits.SOCKETS_PER_PLAYER if caller.user else limits.SOCKETS_PER_ADDRESS
        if settings.RATE_LIMITS and self._open[self.owner] >= most:
            raise RateLimitedError(
                gettext_noop("you have %(most)s tables open at once: close one first"), most=most
            )
        self._open[self.owner] += 1
        self._messages, self._moves, self._period_ends = 0, 0, 0.0

    def give_back(self) -> None:
        self._open[self.owner] -= 1
        if not self._open[self.owner]:
            del self._open[self.owner]

    def spend_message(self) -> None:
        if not settings.RATE_LIMITS:
            return
        now = time.monotonic()
        if now >= self._period_ends:
            self._messages, self._moves, self._period_ends = 0, 0, now + limits.MESSAGES.seconds
        self._messages += 1
        if self._messages > limits.MESSAGES.times:
            raise limits.too_often(self._period_ends - now)

    async def pace_move(self) -> None:
        """Counts a move that was taken. Beyond the rate, the next is delayed and not refused.

        A program that answers each view at once is honest, and would wait for ever after a refusal.
        """
        if not settings.RATE_LIMITS:
            return
        self._messages -= 1
        self._moves += 1
        if self._moves > limits.MESSAGES.times:
            await asyncio.sleep(limits.MESSAGES.seconds / limits.MESSAGES.times)

    @property
    def flooding(self) -> bool:
        """It has gone on long after it was told to wait."""
        return self._messages > 2 * limits.MESSAGES.times
