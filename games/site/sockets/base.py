"""What every socket does: learn who calls, keep to their allowance, and end with their rights."""

import asyncio
import json
import logging
from collections.abc import Awaitable, Callable, Sequence
from contextlib import ExitStack, suppress
from typing import Any, Self

from django.db import OperationalError
from django.utils import translation

from games.players import strangers
from games.rules.errors import RefusalError
from games.rules.events import Json
from games.rules.phrase import gettext_noop
from games.site import limits, metrics
from games.site.broadcast import Hub, Listener, Payload
from games.site.refusals import HTTP_STATUS, UnauthenticatedError, error_body
from games.site.sockets import messages, revocation
from games.site.sockets.allowance import Allowance
from games.site.sockets.caller import caller_of, lapsed
from games.site.sockets.reader import Reader

MOST_WAITING_PUSHES = 32  # more are dropped; each kind of socket has a way to catch up
REFUSED = 4000  # plus the HTTP status, as the close code
TRY_AGAIN_LATER = 1013

RECHECK: Payload = {"recheck": True}
_ACCEPT: Json = {"type": "websocket.accept"}

logger = logging.getLogger(__name__)


class Socket:
    """A plain ASGI application, with no channel layer: the hub fans out, and queues nothing.

    A consumer of Channels would make a task and a visit to a thread for every message.
    """

    _open = False
    _rechecks_asked = _rechecks_done = 0

    def __init__(self, scope: dict[str, Any], send: Callable[[Json], Awaitable[None]]) -> None:
        self.scope, self._send = scope, send
        self.reader: Reader = scope["state"]["reader"]
        self._hub: Hub = scope["state"]["hub"]
        self._held = ExitStack()

    @classmethod
    async def application(cls, scope: Any, receive: Any, send: Any) -> None:
        socket = cls(scope, send)
        with socket._held:  # whatever ends the socket, even an error, gives back all that it holds
            while (message := await receive())["type"] != "websocket.disconnect":
                if message["type"] == "websocket.connect":
                    await socket._connect()
                else:
                    await socket._receive(message.get("text") or message.get("bytes") or "")
        await socket.ended()

    def read_address(self) -> None:
        """Runs before the handshake, which a refusal fails."""

    def admits_an_outsider(self) -> bool:
        """Says whether a site by invitation opens this socket to its caller, who is no member."""
        return False

    def require_right_to_stay(self) -> None:
        """Refuses a caller who is signed in, but may no longer hear what this socket tells."""

    async def begin(self) -> None:
        """Listens to its topics, and only then reads, so that no change falls between the two."""

    async def pushed(self, push: Payload) -> None:
        """Acts on what it has heard, one at a time."""

    async def received(self, body: Json) -> None:
        """Acts on a message from the client, or refuses it."""

    async def ended(self) -> None:
        """Follows the client's leaving."""

    @property
    def subject(self) -> object:
        """Sockets with the same subject have their heartbeats together."""
        return self.caller.user_id

    @classmethod
    async def greet(cls, reader: Reader, sockets: Sequence[Self]) -> None:
        """Follows `begin`, for all that began at about the same time."""

    @classmethod
    async def beat(cls, reader: Reader, sockets: Sequence[Self]) -> None:
        """Gives these sockets their heartbeat, with a few queries for all of them."""

    @classmethod
    async def catch_up(cls, reader: Reader, sockets: Sequence[Self]) -> None:
        """Looks for lost pushes between heartbeats, while Redis is down."""

    async def send(self, text: str) -> None:
        await self._send({"type": "websocket.send", "text": text})

    async def _connect(self) -> None:
        try:
            self.read_address()
            self.caller = await self.reader.ask(caller_of, self.scope)
        except RefusalError:
            await self.close()
            return
        except OperationalError:
            await self._send(_ACCEPT)
            await self.close(TRY_AGAIN_LATER)
            return
        await self._send(_ACCEPT)  # a browser learns no reason from a refused handshake
        try:
            self._allowance = Allowance(self.caller, self.scope["state"]["open_sockets"])
        except RefusalError as refusal:
            await self._turn_away(refusal)
            return
        self._held.callback(self._allowance.give_back)
        self._open = True
        self._pushes: asyncio.Queue[Payload] = asyncio.Queue(MOST_WAITING_PUSHES)
        if self.caller.user:
            self._listen(revocation.topic_of(self.caller.user_id), self.recheck_soon)
        self._held.callback(asyncio.create_task(self._follow_pushes()).cancel)

    async def close(self, code: int = 1000) -> None:
        self._open = False
        await self._send({"type": "websocket.close", "code": code})

    async def _receive(self, text: str | bytes) -> None:
        if self._rechecks_asked > self._rechecks_done:
            await self._recheck()
        if not self._open:
            return
        body: Json = {}
        try:
            try:
                body = messages.object_in(text)
            finally:  # nonsense counts too, and a move refused for its rate still gets its seq
                self._allowance.spend_message()
            await self.received(body)
        except RefusalError as refusal:
            if self._allowance.flooding:
                await self._turn_away(refusal)
            else:
                await self._refuse(refusal, body.get("seq"))

    def hear(self, push: Payload) -> None:
        with suppress(asyncio.QueueFull):
            self._pushes.put_nowait(push)

    def recheck_soon(self, news: Payload | None = None) -> None:
        """The caller may have lost their right: nothing goes either way until that is settled."""
        self._rechecks_asked += 1
        self.hear(RECHECK)

    def _listen(self, topic: str, listener: Listener) -> None:
        self._hub.listen(topic, listener)
        self._held.callback(self._hub.stop_listening, topic, listener)

    async def _recheck(self) -> None:
        asked = self._rechecks_asked
        try:
            await self.reader.ask(self._require_rights)
        except OperationalError:
            await self.close(TRY_AGAIN_LATER)
        except RefusalError as refusal:
            if self._open:
                self._open = False  # before the first wait, in which a push could slip out
                await self._turn_away(refusal)
        self._rechecks_done = asked

    def _require_rights(self) -> None:
        if lapsed([self.caller]):
            raise UnauthenticatedError(gettext_noop("you have been signed out"))
        self.require_right_to_stay()

    async def _follow_pushes(self) -> None:
        try:
            await self.reader.ask(limits.spend, "socket", self._allowance.owner)
            user = self.caller.user
            if strangers.is_outsider(user) and not await self.reader.ask(self.admits_an_outsider):
                raise strangers.refusal(user)
            await self.begin()
            self._held.enter_context(self.scope["state"]["heartbeat"].including(self))
            while True:
                push = await self._pushes.get()
                if self._rechecks_asked > self._rechecks_done:
                    await self._recheck()
                if self._open and push is not RECHECK:
                    await self.pushed(push)
        except RefusalError as refusal:
            await self._turn_away(refusal)
        except OperationalError:
            await self.close(TRY_AGAIN_LATER)
        except Exception:
            logger.exception("A socket failed")
            await self.close(TRY_AGAIN_LATER)

    async def _refuse(self, refusal: RefusalError, seq: object = None) -> None:
        metrics.REFUSALS.labels(refusal.code).inc()
        seq = seq if type(seq) is int else None
        with translation.override(self.caller.language):
            error = error_body(refusal)["error"]
        await self.send(json.dumps({"error": {**error, "seq": seq}, "seq": seq}))

    async def _turn_away(self, refusal: RefusalError) -> None:
        await self._refuse(refusal)
        await self.close(REFUSED + HTTP_STATUS[refusal.code])
