"""Breaks a throwaway site again and again while tables play, then checks that nothing was lost."""

import asyncio
import resource
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from functools import partial

from django.utils import timezone

from games.loadtest import competitions, stock
from games.loadtest.player import Player
from games.loadtest.programs import LoadTestError, Program
from games.loadtest.site import Site, postgres_site, sqlite_site

TURN_SECONDS = 10
LONG_FAULT = TURN_SECONDS + 1  # in the first round, so that a clock which ran on would run out
SHORT_FAULT = 1
RECOVERY = 30  # seconds after a fault, by when every table must have moved
HEADWAY = 6  # events: more than a round of the table, so the bot has moved too

Fault = Callable[[float], Awaitable[None]]  # it lasts that many seconds


async def on_sqlite(tables: int, rounds: int) -> AsyncIterator[str]:
    with sqlite_site() as site:
        # Each table may be waiting for its bot when the disk fills, so one more has people alone.
        players = _players(site, tables) + _players(site, 1, bots=0)
        faults: dict[str, Fault] = {
            "kill -9 the server": partial(_crash, site.servers),
            "fill the disk": partial(_fill_disk, site.servers[0], players),
        }
        async for line in _drill(site, players, faults, rounds):
            yield f"SQLite: {line}"


async def on_postgres(tables: int, rounds: int) -> AsyncIterator[str]:
    with postgres_site(servers=2) as site:
        faults: dict[str, Fault] = {
            # Play goes on at the other server, and clocks run as ever, so this one is kept short.
            "kill -9 one server": lambda seconds: _crash(site.servers[:1], SHORT_FAULT),
            "kill -9 both servers": partial(_crash, site.servers),
            "kill -9 the worker": lambda seconds: _crash([site.worker], SHORT_FAULT),
            "kill -9 Redis": partial(_crash, [site.redis]),
            "crash PostgreSQL": partial(_crash, [site.postgres], how=Program.stop),
        }
        async for line in _drill(site, _players(site, tables), faults, rounds):
            yield f"PostgreSQL: {line}"


def _players(site: Site, tables: int, bots: int = 1) -> list[Player]:
    """Seats people at tables of four. They sit on different servers, and one moves by HTTP."""
    return [
        Player(table["id"], token, site.ports[:: -1 if number % 2 else 1], posts=number == 0)
        for table in site.call(stock.tables, tables, 4 - bots, bots, TURN_SECONDS)
        for number, token in enumerate(table["tokens"])
    ]


async def _drill(
    site: Site, players: list[Player], faults: dict[str, Fault], rounds: int
) -> AsyncIterator[str]:
    playing = asyncio.gather(*(player.play() for player in players))
    try:
        await _headway(players, playing, "the start")
        for number in range(rounds):
            for name, fault in faults.items():
                await asyncio.to_thread(site.call, competitions.set_going)
                await fault(SHORT_FAULT if number else LONG_FAULT)
                ended, took = timezone.now(), await _headway(players, playing, name)
                yield f"{name}, over at {ended:%X}; {took:.1f} s later every table had moved on"
    finally:
        playing.cancel()
        await asyncio.gather(playing, return_exceptions=True)
    if found := {f"{player.match_id}: {fault}" for player in players for fault in player.faults()}:
        raise LoadTestError("\n".join([*sorted(found), site.last_words()]))
    give_up = time.monotonic() + RECOVERY
    while left := site.call(competitions.unfinished):
        if time.monotonic() > give_up:
            raise LoadTestError("\n".join([*left, site.last_words()]))
    site.manage("verify")
    events = sum({player.match_id: len(player.heard) for player in players}.values())
    refused = sum(player.unstored for player in players)
    yield f"passed: {events} events, none lost or doubled; {refused} tries refused as not stored"


async def _headway(players: list[Player], playing: Awaitable[object], after: str) -> float:
    began, marks = time.monotonic(), [(player, player.view["seq"] + HEADWAY) for player in players]
    while behind := {p.match_id for p, mark in marks if p.view["seq"] < mark and not _over(p)}:
        if asyncio.ensure_future(playing).done():
            await playing  # a player broke: show why
        if time.monotonic() - began > RECOVERY:
            raise LoadTestError(f"After {after}, these tables stalled: {', '.join(sorted(behind))}")
        await asyncio.sleep(0.05)
    return time.monotonic() - began


def _over(player: Player) -> bool:
    return player.view.get("status") == "finished"


async def _crash(
    programs: Sequence[Program], seconds: float, how: Callable[[Program], None] = Program.kill
) -> None:
    await asyncio.gather(*(asyncio.to_thread(how, program) for program in programs))
    await asyncio.sleep(seconds)
    await asyncio.gather(*(asyncio.to_thread(program.start) for program in programs))


async def _fill_disk(server: Program, players: list[Player], seconds: float) -> None:
    """With no room allowed, each write of the server fails, as it would on a full disk."""
    pid, refused = server.process.pid, sum(player.unstored for player in players)
    usual = resource.prlimit(pid, resource.RLIMIT_FSIZE)
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (0, usual[1]))
    try:
        await asyncio.sleep(seconds)
    finally:
        resource.prlimit(pid, resource.RLIMIT_FSIZE, usual)
    if seconds >= LONG_FAULT and sum(player.unstored for player in players) == refused:
        raise LoadTestError("The disk was full, yet no move was refused.")
