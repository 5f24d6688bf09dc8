"""The scenarios of `tapete load`. Each starts its own site, and yields the lines of its report."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import partial
from statistics import median

from games.loadtest import history, stock
from games.loadtest.busy import CROWDS, FULL_SIZE, busy
from games.loadtest.programs import Program, against, scratch_folder
from games.loadtest.quiet import quiet
from games.loadtest.restoring import restore
from games.loadtest.site import Site, postgres_site, sqlite_site
from games.loadtest.stalls import stalls
from games.loadtest.swiss import swiss
from games.loadtest.tables import keep_moving, seated_at

Report = AsyncIterator[str]
SEATS = 4
SETTLE = 7  # seconds: a heartbeat goes out, and Daphne lets go of finished requests


async def latency(tables: int, seconds: float) -> Report:
    with sqlite_site() as site:
        stocked = site.call(stock.tables, 1 + tables)
        async with seated_at(stocked[:1], site.ports) as one:
            await keep_moving(one, 1, every=0.05)
            # Quicker than one move in 2 s, to have enough for a p99.
            alone = await keep_moving(one, seconds, every=0.05)
        yield f"1 table: {_spread(alone)}"
        async with seated_at(stocked[1:], site.ports) as many:
            await keep_moving(many, 2, every=2)
            busy = await keep_moving(many, seconds, every=2)
        yield f"{tables} tables, each moving every 2 s: {_spread(busy)}"
        yield against("p99, as a multiple of one table's", _p99(busy) / _p99(alone), 5)


async def idle(sockets: int, seconds: float, own: bool = False) -> Report:
    """Measures idle sockets at their tables, or with `own` on some other page."""
    with sqlite_site() as site:
        [server], stocked = site.servers, site.call(stock.tables, 1 + max(1, sockets // SEATS))
        async with seated_at(stocked[:1], site.ports) as warm:
            await keep_moving(warm, 1, every=0.05)
            before = server.kilobytes()
            async with seated_at(stocked[1:], site.ports, own=own) as tables:
                await asyncio.sleep(SETTLE)
                cpu = server.cpu_seconds()
                await asyncio.sleep(seconds)
                share, count = (server.cpu_seconds() - cpu) / seconds, SEATS * len(tables)
                after = server.kilobytes()
        yield f"{before / 1024:.0f} MB at first, {after / 1024:.0f} MB with {count} idle sockets"
        yield f"They take {share:.0%} of a core"
        yield against("KB a socket", (after - before) / count, 50)


async def soak(sockets: int, seconds: float) -> Report:
    """Leaves most sockets idle while a hundredth of the tables play, and as many come and go."""
    with sqlite_site() as site:
        few = max(1, sockets // SEATS // 100)
        [server], stocked = site.servers, site.call(stock.tables, few + max(1, sockets // SEATS))
        sizes = []
        async with seated_at(stocked[few:], site.ports) as tables:
            for tenth in range(1, 11):
                for _ in range(5):
                    async with seated_at(stocked[:few], site.ports):
                        await asyncio.gather(
                            keep_moving(tables[:few], seconds / 50, every=2),
                            asyncio.sleep(seconds / 50),
                        )
                sizes.append(server.kilobytes())
                yield f"After {seconds * tenth / 10:.0f} s: {sizes[-1] / 1024:.1f} MB"
        # Before that, SQLite's page caches and the allocator are still filling.
        yield against("Growth over the second half, in %", 100 * (sizes[-1] / sizes[4] - 1), 1)


async def long_match(event: int, seconds: float) -> Report:
    with sqlite_site() as site:
        young, old = site.call(stock.tables_at, 0, 5), site.call(stock.tables_at, event, 5)
        async with seated_at(young, site.ports) as early, seated_at(old, site.ports) as late:
            # In turn, so that both feel the same noise.
            pairs = [
                (await a.move(), await b.move())
                for _ in range(30)
                for a, b in zip(early, late, strict=True)
            ]
        first, last = (median(waits) for waits in zip(*pairs, strict=True))
        yield f"From event {young[0]['seq']}: {1000 * first:.2f} ms a move, at ten seats"
        yield f"From event {min(each['seq'] for each in old)}: {1000 * last:.2f} ms a move"
        yield against("Ratio", last / first, 1.5)


async def stored(matches: int, seconds: float) -> Report:
    with sqlite_site() as site:
        site.servers[0].stop()  # the pages and the worker are timed inside one process
        costs = site.call(history.costs_at, [matches // 10, matches])
    yield f"{'CPU ms':<44}{matches // 10:>9,}{matches:>9,}"
    for name, (few, many) in costs.items():
        yield f"{name:<44}{few:>9.2f}{many:>9.2f}  x{many / few:.2f}"
    yield against("Worst ratio", max(many / few for few, many in costs.values()), 1.5)


async def capacity(tables: int, seconds: float) -> Report:
    sites: dict[str, Callable[[], AbstractContextManager[Site]]] = {
        "SQLite, 1 process": sqlite_site,
        "PostgreSQL, 1 server": partial(postgres_site, 1),
        "PostgreSQL, 2 servers": partial(postgres_site, 2),
    }
    for name, make_site in sites.items():
        with make_site() as site:
            yield f"{name}: {await _flat_out(site, tables, seconds)}"


async def _flat_out(site: Site, count: int, seconds: float) -> str:
    async with seated_at(site.call(stock.tables, count), site.ports) as tables:
        await keep_moving(tables, 1, every=0)
        began, cpu = time.perf_counter(), sum(map(Program.cpu_seconds, site.servers))
        waits = await keep_moving(tables, seconds, every=0)
        rate = len(waits) / (time.perf_counter() - began)
        each = (sum(map(Program.cpu_seconds, site.servers)) - cpu) / len(waits)
    return f"{rate:.0f} moves/s, {1000 * each:.2f} ms of server CPU a move; {_spread(waits)}"


async def start(times: int, seconds: float) -> Report:
    """Starts a new site and then starts it again, that many times."""
    pairs = []
    for _ in range(times):
        with scratch_folder() as folder:
            server = Site(folder).new_server()
            pairs.append((_time_to_listen(server), _time_to_listen(server)))
    for name, runs in zip(("A first start", "A restart"), zip(*pairs, strict=True), strict=True):
        waits, costs = zip(*runs, strict=True)
        yield f"{name}: median {median(waits):.1f} s, with {median(costs):.1f} s of CPU time"
    yield against("Seconds for a first start", median(first[0] for first, _ in pairs), 6)


def _time_to_listen(server: Program) -> tuple[float, float]:
    """Returns the seconds that pass, and the seconds of CPU time that the server takes."""
    began = time.perf_counter()
    with server:
        return time.perf_counter() - began, server.cpu_seconds()


@dataclass(frozen=True)
class Scenario:
    run: Callable[[int, float], Report]
    size: int
    unit: str
    seconds: float = 0


SCENARIOS = {
    "latency": Scenario(latency, 250, "tables", seconds=15),
    "quiet": Scenario(quiet, 20, "matches", seconds=180),
    "idle": Scenario(idle, 5000, "sockets", seconds=5),
    "idle-pages": Scenario(partial(idle, own=True), 5000, "sockets", seconds=5),
    "soak": Scenario(soak, 5000, "sockets", seconds=600),
    "long": Scenario(long_match, 5000, "events"),
    "stored": Scenario(stored, 100_000, "matches"),
    "capacity": Scenario(capacity, 100, "tables", seconds=5),
    "start": Scenario(start, 3, "starts"),
    "restore": Scenario(restore, 1_070_000, "events"),
    "swiss": Scenario(swiss, 200, "entrants"),
    "stalls": Scenario(stalls, 500, "entrants"),
    "busy": Scenario(busy, FULL_SIZE, "tables"),
    **{name: Scenario(partial(busy, names=[name]), FULL_SIZE, "tables") for name in CROWDS},
}


def _p99(waits: Sequence[float]) -> float:
    return waits[int(0.99 * len(waits))]


def _spread(waits: Sequence[float]) -> str:
    middle, p99 = 1000 * median(waits), 1000 * _p99(waits)
    return f"median {middle:.1f} ms, p99 {p99:.1f} ms ({len(waits)} moves)"
