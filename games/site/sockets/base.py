"""What every socket does: learn who calls, keep to their allowance, and end with their rights."""

import asyncio
import json
import logging
from contextlib import ExitStack, suppress
from typing import Any

from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.db import OperationalError
from django.utils import translation

from games.matches import reader
from games.players import strangers
from games.rules.errors import RefusalError
from games.rules.events import Json
from games.rules.phrase import gettext_noop
from games.site import broadcast, limits, metrics
from games.site.broadcast import Payload
from games.site.refusals import HTTP_STATUS, UnauthenticatedError, error_body
from games.site.sockets import messages, revocation
from games.site.sockets.allowance import Allowance
from games.site.sockets.caller import caller_of, lapsed

MOST_WAITING_PUSHES = 32  # more are dropped; each kind of socket has a way to catch up
REFUSED = 4000  # plus the HTTP status, as the close code
TRY_AGAIN_LATER = 1013

RECHECK: Payload = {"recheck": True}

logger = logging.getLogger(__name__)


class Socket(AsyncWebsocketConsumer):
    """It uses no channel layer: `broadcast` fans out, with no queue a socket in Redis."""

    _open = False
    _doubts = _doubts_settled = 0

    def read_address(self) -> None:
        """Before the handshake, which a refusal fails."""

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

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """Channels would make a task of each message, and visit the database thread with it."""
        self.scope, self.base_send = scope, send
        # Whatever ends the socket, even an error, all that it holds is given back.
        with ExitStack() as self._held, suppress(StopConsumer):
            while True:
                message = await receive()
                await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        try:
            self.read_address()
            self.caller = await reader.ask(caller_of, self.scope)
        except RefusalError:
            await self.close()
            return
        except OperationalError:
            await self.accept()
            await self.close(TRY_AGAIN_LATER)
            return
        await self.accept()  # a browser learns no reason from a refused handshake
        try:
            self._allowance = Allowance(self.caller)
        except RefusalError as refusal:
            await self._turn_away(refusal)
            return
        self._held.callback(self._allowance.give_back)
        self._open = True
        self._pushes: asyncio.Queue[Payload] = asyncio.Queue(MOST_WAITING_PUSHES)
        if self.caller.user:
            self._listen(revocation.topic_of(self.caller.user_id), self.doubt)
        self._held.callback(asyncio.create_task(self._follow_pushes()).cancel)

    async def disconnect(self, code: int) -> None:
        self._held.close()

    async def close(self, code: int | bool | None = None, reason: str | None = None) -> None:
        self._open = False
        await super().close(code, reason)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self._doubts > self._doubts_settled:
            await self._recheck()
        if not self._open:
            return
        body: Json = {}
        try:
            try:
                body = messages.object_in(text_data or bytes_data or "")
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

    def doubt(self, news: Payload | None = None) -> None:
        """The caller may have lost their right: nothing goes either way until that is settled."""
        self._doubts += 1
        self.hear(RECHECK)

    def _listen(self, topic: str, listener: broadcast.Listener) -> None:
        broadcast.listen(topic, listener)
        self._held.callback(broadcast.stop_listening, topic, listener)

    async def _recheck(self) -> None:
        doubts = self._doubts
        try:
            await reader.ask(self._require_rights)
        except OperationalError:
            await self.close(TRY_AGAIN_LATER)
        except RefusalError as refusal:
            if self._open:
                self._open = False  # before the first wait, in which a push could slip out
                await self._turn_away(refusal)
        self._doubts_settled = doubts

    def _require_rights(self) -> None:
        if lapsed([self.caller]):
            raise UnauthenticatedError(gettext_noop("you have been signed out"))
        self.require_right_to_stay()

    async def _follow_pushes(self) -> None:
        try:
            await reader.ask(limits.spend, "socket", self._allowance.owner)
            user = self.caller.user
            if strangers.is_outsider(user) and not await reader.ask(self.admits_an_outsider):
                raise strangers.refusal(user)
            await self.begin()
            while True:
                push = await self._pushes.get()
                if self._doubts > self._doubts_settled:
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
