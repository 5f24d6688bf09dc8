"""Live tables on a short clock, and what each crowd does to them."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random
from typing import Any, NamedTuple

from websockets.exceptions import WebSocketException

from games.loadtest import crowds, stock
from games.loadtest.programs import LoadTestError
from games.loadtest.site import Site, postgres_site, sqlite_site
from games.loadtest.tables import RemoteTable, seated_at, socket_to

FULL_SIZE = 250  # tables
TURN = 5  # seconds on the clock
THINKING = (1, 3)  # seconds before a move
QUIET = 4  # seconds of play alone, before and between crowds
WORST_MOVE, WORST_VIEW, MOST_GROWTH = 0.25, 1, 2


class Crowd(NamedTuple):
    prepare: Callable[[float], object] | None
    act: Callable[..., str] | None  # with neither, the server is restarted
    postgres: bool = False


CROWDS = {
    "sign-ins": Crowd(crowds.members, crowds.sign_in),
    "exports": Crowd(crowds.session, crowds.export),
    "replays": Crowd(crowds.long_match, crowds.open_replays),
    "spectators": Crowd(crowds.long_match, crowds.spectate),
    "uploads": Crowd(crowds.big_record, crowds.upload),
    "flips": Crowd(crowds.slow_tables, crowds.flip_to_the_end),
    "queue": Crowd(crowds.arrivals, crowds.join_queue),
    "restart": Crowd(None, None),
    "void": Crowd(crowds.many_results, crowds.void, postgres=True),
    "deletions": Crowd(crowds.leavers, crowds.delete_while_paired, postgres=True),
    "queue-postgres": Crowd(crowds.arrivals, crowds.join_queue, postgres=True),
}


@dataclass
class Readings:
    moves: list[float] = field(default_factory=list)
    first_views: list[float] = field(default_factory=list)
    kilobytes: list[float] = field(default_factory=list)


class Room:
    """The players, who keep coming back whatever happens, and someone who keeps arriving."""

    def __init__(self, site: Site) -> None:
        self.site, self.readings, self._random = site, Readings(), Random(1)

    async def play(self, table: RemoteTable) -> None:
        while True:
            await asyncio.sleep(self._random.uniform(*THINKING))
            try:
                with suppress(LoadTestError):  # too late, which is counted as a turn lost
                    for _ in range(max(1, table.to_act)):  # in an exchange, two think at once
                        waited = await table.move()
                        self.readings.moves.append(waited)
            except WebSocketException:
                await self._until_connected(lambda: table.reopen(self.site.ports))

    async def look_in(self, spare: stock.Stocked) -> None:
        while True:
            began, token = time.perf_counter(), self._random.choice(spare["tokens"])
            with suppress(OSError, WebSocketException):  # only while the server is down
                async with socket_to(self.site.ports[0], spare["id"], token, 0) as socket:
                    await socket.recv()
                    self.readings.first_views.append(time.perf_counter() - began)
                self.readings.kilobytes.append(self.site.servers[0].kilobytes())
            await asyncio.sleep(0.25)

    async def _until_connected(self, connect: Callable[[], Awaitable[None]]) -> None:
        while True:
            await asyncio.sleep(self._random.uniform(0.3, 4))  # as the browser does
            with suppress(OSError, WebSocketException):
                return await connect()


async def busy(tables: int, seconds: float, names: Sequence[str] = ()) -> AsyncIterator[str]:
    for postgres in (False, True):
        if chosen := [name for name in names or CROWDS if CROWDS[name].postgres == postgres]:
            limits = {"TAPETE_RATE_LIMITS": "on"}
            with postgres_site(1, **limits) if postgres else sqlite_site(**limits) as site:
                async for line in _under(site, chosen, tables):
                    yield line


async def _under(site: Site, names: Sequence[str], count: int) -> AsyncIterator[str]:
    scale, room, lost = count / FULL_SIZE, Room(site), 0
    prepared = {
        name: site.call(prepare, scale) for name in names if (prepare := CROWDS[name].prepare)
    }
    site.call(stock.tables, 1, 4, 0, TURN + 1)  # nobody plays here, to show that clocks do run
    [spare], stocked = site.call(stock.tables, 1, 4, 0, 3600), site.call(stock.tables, count)
    async with seated_at(stocked, site.ports) as tables, asyncio.TaskGroup() as group:
        tasks = [group.create_task(each) for each in (*map(room.play, tables), room.look_in(spare))]
        await asyncio.to_thread(site.call, crowds.shorten_turns, TURN)
        await asyncio.sleep(QUIET)
        quiet = site.servers[0].kilobytes()
        for name in names:
            room.readings, began = Readings(), time.perf_counter()
            news = await asyncio.to_thread(_act, site, name, scale, prepared.get(name))
            yield f"{name}: {news}, in {time.perf_counter() - began:.1f} s"
            await asyncio.sleep(QUIET if CROWDS[name].act else 4 * QUIET)
            before, lost = lost, await asyncio.to_thread(site.call, crowds.turns_lost, TURN)
            yield _verdict(room.readings, lost - before, quiet, news)
        if not await asyncio.to_thread(site.call, crowds.turns_lost, TURN + 1):
            raise LoadTestError("No clock ran out, even at the table where nobody played.")
        for task in tasks:
            task.cancel()


def _act(site: Site, name: str, scale: float, prepared: Any) -> str:
    if act := CROWDS[name].act:
        return str(site.call(act, site.ports[0], scale, prepared))
    site.servers[0].stop()
    site.servers[0].start()
    return "the server is back"


def _verdict(readings: Readings, lost: int, quiet: float, news: str) -> str:
    moves = sorted(readings.moves)
    p99, view = moves[int(0.99 * len(moves))], max(readings.first_views)
    growth = max(readings.kilobytes) / quiet
    went_well = not lost and not news.startswith(crowds.FAILED)
    met = went_well and p99 < WORST_MOVE and view < WORST_VIEW and growth < MOST_GROWTH
    return (
        f"  {lost} turns lost; p99 of a move {1000 * p99:.0f} ms; slowest first view {view:.2f} s;"
        f" memory {growth:.2f} times the quiet figure ({'meets' if met else 'MISSES'} the targets)"
    )
