"""The drill's client: it plays on through every fault, and remembers all that it was told."""

import asyncio
import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from http.client import HTTPException
from itertools import cycle

from websockets.asyncio.client import ClientConnection
from websockets.exceptions import WebSocketException

from games.loadtest.client import Answer, call
from games.loadtest.tables import socket_to
from games.rules.events import USUAL_MOVES, Event, Json, same_move

PAUSE = 0.2  # seconds before a move, a retry or a new connection


class Player:
    def __init__(self, match_id: str, token: str, ports: Sequence[int], *, posts: bool) -> None:
        self.match_id, self._token, self._ports = match_id, token, cycle(ports)
        self._posts = posts  # its moves go by HTTP, not by its socket
        self._port = next(self._ports)
        self.view: Json = {"seq": 0, "legal": []}
        self.heard: list[Event] = []
        self.acknowledged: dict[int, Json] = {}  # by HTTP, under the seq that each was chosen at
        self.unstored = 0  # refusals because a move could not be stored
        self._turns: list[int] = []  # the seq at which each was first answered
        self._surprises: list[str] = []

    async def play(self) -> None:
        while True:
            with suppress(OSError, WebSocketException):
                after = len(self.heard)
                async with socket_to(self._port, self.match_id, self._token, after) as socket:
                    await self._play_on(socket)
            self._port = next(self._ports)
            await asyncio.sleep(PAUSE)

    def faults(self) -> Iterator[str]:
        """Gives how the log differs from what this player was told.

        Call it once play has stopped.
        """
        log: list[Event] = []
        while page := self._call("GET", f"events?after={len(log)}").json()["events"]:
            log += page
        mine = self._own_moves(log)
        yield from self._surprises
        if self.heard != log[: len(self.heard)]:
            yield "the events that a socket sent are not those of the log"
        for event in log:
            if event.get("timeout"):
                yield f"seat {event['seat']} lost a turn to the clock at {event['at']}"
        if len(mine) > len(self._turns):
            yield "the log has more moves than the player made"
        for seq, move in self.acknowledged.items():
            if not same_move(next((e for e in mine if e["seq"] > seq), {"type": ""}), move):
                yield f"the move acknowledged at {seq} is not in the log"

    async def _play_on(self, socket: ClientConnection) -> None:
        mover = asyncio.create_task(self._move_when_due(socket))
        try:
            async for text in socket:
                message = json.loads(text)
                if "view" in message:
                    self.heard += message["events"]
                    self.view = message["view"]
                elif "error" in message:
                    self._refused(message["error"])
        finally:
            mover.cancel()

    async def _move_when_due(self, socket: ClientConnection) -> None:
        """Sends a move again after a refusal or a lost connection, as any client safely may."""
        self._sent: int | None = None
        while True:
            await asyncio.sleep(PAUSE)
            if not self.view["legal"]:
                continue
            if len(self._own_moves(self.heard)) >= len(self._turns):
                self._turns.append(self.view["seq"])
            seq, move = self._turns[-1], self.view["legal"][0]
            if seq == self._sent:
                continue
            self._sent = seq
            try:
                if self._posts:
                    await asyncio.to_thread(self._post, seq, move)
                else:
                    await socket.send(json.dumps({**move, "seq": seq}))
            except (OSError, HTTPException, WebSocketException):
                self._sent = None

    def _post(self, seq: int, move: Json) -> None:
        answer = self._call("POST", "moves", **move, seq=seq)
        if answer.status == 200:
            self.acknowledged[seq] = move
        else:
            self._refused(answer.json()["error"])

    def _refused(self, error: Json) -> None:
        if error["code"] == "unavailable":
            self.unstored, self._sent = self.unstored + 1, None
        else:
            self._surprises.append(f"an honest move was refused: {error}")

    def _own_moves(self, events: Sequence[Event]) -> list[Event]:
        return [e for e in events if e["type"] in USUAL_MOVES and e["seat"] == self.view["seat"]]

    def _call(self, method: str, route: str, **fields: object) -> Answer:
        return call(self._port, self._token, method, f"matches/{self.match_id}/{route}", **fields)
