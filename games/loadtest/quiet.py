"""What a site costs with nobody connected, and with matches by correspondence waiting."""

import asyncio
import time
from collections.abc import AsyncIterator
from pathlib import Path
from typing import NamedTuple

from games.daily.models import Day
from games.loadtest import stock
from games.loadtest.programs import Program, against
from games.loadtest.site import sqlite_site
from games.lobby import queue
from games.lobby.models import Pace

DAY = 86400  # seconds
SETTLE = 20  # seconds, in which the first notices go
MOST_CORE, MOST_MEGABYTES = 0.5, 50


class Use(NamedTuple):
    cpu_seconds: float
    megabytes: float
    wakes: int

    def since(self, earlier: "Use") -> "Use":
        return Use._make(now - then for now, then in zip(self, earlier, strict=True))


def use_of(server: Program) -> Use:
    """Counts the children that have ended, too."""
    folder = Path(f"/proc/{server.process.pid}")
    written = _figure(folder / "io", "write_bytes:")
    wakes = sum(_figure(each, "voluntary_ctxt_switches:") for each in folder.glob("task/*/status"))
    return Use(server.cpu_seconds(with_children=True), written / 10**6, wakes)


def _figure(file: Path, label: str) -> int:
    words = file.read_text().split()
    return int(words[words.index(label) + 1])


async def quiet(matches: int, seconds: float) -> AsyncIterator[str]:
    with sqlite_site(TAPETE_HOUSE_ENTRANTS="on") as site:
        [server] = site.servers
        started = use_of(server)
        while not site.call(house_has_played):
            await asyncio.sleep(5)
        house = use_of(server).since(started)
        yield f"The house's daily deals: {house.cpu_seconds:.0f} s of CPU, {house.megabytes:.1f} MB"
        site.call(stock_correspondence, matches)
        await asyncio.sleep(min(SETTLE, seconds))
        began, before = time.monotonic(), use_of(server)
        await asyncio.sleep(seconds)
        idle, days = use_of(server).since(before), (time.monotonic() - began) / DAY
    core, megabytes = 100 * idle.cpu_seconds / days / DAY, idle.megabytes / days
    yield (
        f"With {matches} matches waiting: {core:.2f}% of a core, {megabytes:.0f} MB a day, "
        f"{idle.wakes / days / DAY:.0f} wakes a second"
    )
    yield against("In all, % of a core", core + 100 * house.cpu_seconds / DAY, MOST_CORE)
    yield against("In all, MB a day", megabytes + house.megabytes, MOST_MEGABYTES)


def house_has_played() -> bool:
    return Day.objects.filter(house_due=False).exists()


def stock_correspondence(matches: int) -> None:
    """Starts the matches, and leaves too few people in the queue for another."""
    stock.tables(matches, turn_seconds=3 * DAY)
    for user in stock.new_users(2):
        queue.enter(user, "president", Pace.CORRESPONDENCE)
