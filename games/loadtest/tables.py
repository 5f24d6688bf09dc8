"""The load's clients: a socket for each seat, and one move in flight at each table."""

import asyncio
import json
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from random import Random

from pydantic_core import from_json
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed

from games.loadtest.programs import PATIENCE, LoadTestError
from games.loadtest.stock import Stocked
from games.rules.events import Json

OPENING_AT_ONCE = 10  # tables


def socket_to(port: int, match_id: str, token: str, after: int) -> connect:
    return _socket(port, f"matches/{match_id}?after={after}", token)


def _socket(port: int, path: str, token: str) -> connect:
    return connect(
        f"ws://127.0.0.1:{port}/ws/v1/{path}",
        additional_headers={"Authorization": f"Bearer {token}"},
        proxy=None,
        compression=None,
        max_size=None,
        ping_interval=None,
        open_timeout=PATIENCE,
        close_timeout=1,
    )


class RemoteTable:
    def __init__(self, stocked: Stocked) -> None:
        self._stocked = stocked
        self._sockets: list[ClientConnection] = []
        self._readers: list[asyncio.Task[None]] = []
        self._views: dict[ClientConnection, Json] = {}
        self._beyond = -1
        self._all_have_seen: asyncio.Future[float] = asyncio.Future()

    async def open(self, ports: Sequence[int]) -> None:
        """With several servers, the players of one table sit on different ones."""
        stocked = self._stocked
        for number, token in enumerate(stocked["tokens"]):
            port = ports[number % len(ports)]
            self._sockets.append(await socket_to(port, stocked["id"], token, stocked["seq"]))
        self._readers = [asyncio.create_task(self._read(socket)) for socket in self._sockets]
        await asyncio.wait_for(self._all_have_seen, PATIENCE)

    async def open_own(self, ports: Sequence[int]) -> None:
        """Opens the players' own sockets, in place of the table's."""
        for token in self._stocked["tokens"]:
            self._sockets.append(socket := await _socket(ports[0], "me", token))
            await asyncio.wait_for(socket.recv(), PATIENCE)

    async def reopen(self, ports: Sequence[int]) -> None:
        """Connects again from the last event seen, as a browser does."""
        await self.close()
        seen = min((view["seq"] for view in self._views.values()), default=self._stocked["seq"])
        self._stocked = self._stocked | {"seq": seen}
        self._sockets, self._views = [], {}
        self._beyond, self._all_have_seen = -1, asyncio.Future()
        await self.open(ports)

    async def close(self) -> None:
        for reader in self._readers:
            reader.cancel()
        if self._all_have_seen.done() and not self._all_have_seen.cancelled():
            self._all_have_seen.exception()  # or asyncio would log it as never looked at
        await asyncio.gather(*(socket.close() for socket in self._sockets))

    @property
    def to_act(self) -> int:
        return sum(bool(view["legal"]) for view in self._views.values())

    async def move(self) -> float:
        """Makes a legal move. Returns the seconds until every socket had seen it."""
        socket = next((each for each, view in self._views.items() if view["legal"]), None)
        if socket is None:
            raise LoadTestError("A match ran out of moves: use more tables or fewer seconds.")
        view = self._views[socket]
        self._beyond, self._all_have_seen = view["seq"], asyncio.Future()
        began = time.perf_counter()
        await socket.send(json.dumps({**view["legal"][0], "seq": view["seq"]}))
        async with asyncio.timeout(PATIENCE):
            return await self._all_have_seen - began

    async def _receive(self, socket: ClientConnection) -> str | bytes:
        try:
            return await socket.recv()
        except ConnectionClosed as error:
            if not self._all_have_seen.done():
                self._all_have_seen.set_exception(error)
            return ""

    async def _read(self, socket: ClientConnection) -> None:
        while text := await self._receive(socket):
            message = from_json(text)
            if "error" in message and not self._all_have_seen.done():
                self._all_have_seen.set_exception(LoadTestError(f"Refused: {message['error']}"))
            elif "view" in message:
                self._views[socket] = message["view"]
                ahead = sum(view["seq"] > self._beyond for view in self._views.values())
                if ahead == len(self._sockets) and not self._all_have_seen.done():
                    self._all_have_seen.set_result(time.perf_counter())


@asynccontextmanager
async def seated_at(
    stock: Sequence[Stocked], ports: Sequence[int], *, own: bool = False
) -> AsyncIterator[list[RemoteTable]]:
    tables = [RemoteTable(stocked) for stocked in stock]
    try:
        for start in range(0, len(tables), OPENING_AT_ONCE):
            some = tables[start : start + OPENING_AT_ONCE]
            await asyncio.gather(*(t.open_own(ports) if own else t.open(ports) for t in some))
        yield tables
    finally:
        await asyncio.gather(*(table.close() for table in tables))


async def keep_moving(tables: Sequence[RemoteTable], seconds: float, every: float) -> list[float]:
    """Each table moves once in `every` seconds, or flat out at 0. Returns the waits, sorted."""
    began, waits = time.perf_counter(), []

    async def play(table: RemoteTable, phase: float) -> None:
        due = began + phase * every
        while max(due, time.perf_counter()) < began + seconds:
            await asyncio.sleep(due - time.perf_counter())
            waits.append(await table.move())
            due += every

    # At random, as people do: evenly spaced moves would never meet.
    phases = Random(1)
    await asyncio.gather(*(play(table, phases.random()) for table in tables))
    return sorted(waits)
