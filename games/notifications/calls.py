"""Calling another service, as pushes and posts to a group's chat do, and when to try again."""

import asyncio
import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from http import HTTPStatus

import aiohttp
from urllib3 import Retry
from urllib3.exceptions import InvalidHeader
from yarl import URL

PATIENCE = 10  # seconds for the whole exchange, however slowly the answer drips
CLAIM = timedelta(minutes=1)  # after which another worker may take over
FIRST_RETRY = timedelta(seconds=5)  # and twice as long each time
TRIES = 10  # about three quarters of an hour
LONGEST_PAUSE = timedelta(days=1)
# Microsoft's push service throttles with 406.
_BUSY = (HTTPStatus.NOT_ACCEPTABLE, HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.TOO_MANY_REQUESTS)
# Narrower than a URL, so that no parser can find another host in it than this one does.
_ADDRESS = re.compile(r"(https?://[a-z0-9.-]+(?::\d+)?)/[\w.~%!$&'()*+,;=:@/?-]*", re.ASCII)


@dataclass(frozen=True)
class Request:
    endpoint: str
    headers: dict[str, str]
    body: bytes


@dataclass(frozen=True)
class Answer:
    status: int
    retry_after: timedelta = timedelta()

    @property
    def is_taken(self) -> bool:
        return self.status < HTTPStatus.MULTIPLE_CHOICES

    @property
    def may_pass(self) -> bool:
        """Says whether it is a failure that is worth another try."""
        return self.status in _BUSY or self.status >= HTTPStatus.INTERNAL_SERVER_ERROR


def origin_of(address: str) -> str | None:
    """Gives the origin, without the port if that is the scheme's own."""
    with suppress(ValueError):
        if found := _ADDRESS.fullmatch(address):
            return str(URL(found[1]))
    return None


def post(request: Request) -> Answer:
    """The answer's body is not read. This uses no database, so any thread may call it."""

    async def exchange() -> Answer:
        async with aiohttp.request(
            "POST",
            request.endpoint,
            data=request.body,
            headers=request.headers,
            allow_redirects=False,
            timeout=aiohttp.ClientTimeout(total=PATIENCE),
        ) as answer:
            return Answer(answer.status, _pause_in(answer.headers.get("Retry-After", "0")))

    return asyncio.run(exchange())


def wait_after(attempts: int, asked: timedelta) -> timedelta:
    wait: timedelta = FIRST_RETRY * 2 ** (attempts - 1)
    return max(asked, wait)


def _pause_in(retry_after: str) -> timedelta:
    with suppress(InvalidHeader, OverflowError, ValueError):
        return min(timedelta(seconds=Retry().parse_retry_after(retry_after)), LONGEST_PAUSE)
    return timedelta()
