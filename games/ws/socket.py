import asyncio
import json
import logging
import time
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from functools import partial
from typing import Any

from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.db import OperationalError
from django.utils import translation

from games import broadcast, limits, metrics
from games.broadcast import Payload
from games.matches import moves, pushes, visibility, writer
from games.refusals import HTTP_STATUS, ConflictError, UnauthenticatedError, error_body
from games.rules.errors import RefusalError
from games.rules.events import Json
from games.rules.phrase import gettext_noop
from games.ws import database, heartbeat, messages, revocation
from games.ws.allowance import Allowance
from games.ws.caller import caller_of, lapsed
from games.ws.feed import Feed

MOST_WAITING_PUSHES = 32  # more are dropped; the feed notices the gap and reads the log
REFUSED = 4000  # plus the HTTP status, as the close code
TRY_AGAIN_LATER = 1013
RESEND: Payload = {"resend": True}
RECHECK: Payload = {"recheck": True}

logger = logging.getLogger(__name__)


class MatchSocket(AsyncWebsocketConsumer):
    channel_layer_alias = "none"  # `broadcast` fans out, with no queue a socket in any layer

    watching = True  # a page says so when it is hidden, and its player then gets mail
    _started = _open = False
    _doubts = _doubts_settled = 0

    async def __call__(self, *connection: Any) -> None:
        # Whatever ends the socket, even an error, all that it holds is given back.
        with ExitStack() as self._held:
            await super().__call__(*connection)

    async def dispatch(self, message: Mapping[str, Any]) -> None:
        # Channels would visit the database thread for each message, to close old connections.
        await getattr(self, get_handler_name(dict(message)))(message)

    async def connect(self) -> None:
        self.match_id: str = self.scope["url_route"]["kwargs"]["match_id"]
        try:
            after = messages.after_in(self.scope["query_string"])
            self.caller = await database.ask(caller_of, self.scope)
        except RefusalError:
            await self.close()
            return
        except OperationalError:
            await self.accept()
            await self.close(TRY_AGAIN_LATER)
            return
        self.feed = Feed(self.caller.user_id, after)
        await self.accept()  # a browser learns no reason from a refused handshake
        try:
            self._allowance = Allowance(self.caller)
        except RefusalError as refusal:
            await self._turn_away(refusal)
            return
        self._held.callback(self._allowance.give_back)
        self._start()

    async def disconnect(self, code: int) -> None:
        self._held.close()
        if self._started:
            await heartbeat.depart(self)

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
            if body.keys() == {"watching"}:
                returned, self.watching = not self.watching, bool(body["watching"])
                if returned and self.watching:
                    await heartbeat.greet([self])  # a full table may be waiting for this
            else:
                await self._move(body)
                await self._allowance.pace_move()
        except RefusalError as refusal:
            if self._allowance.flooding:
                await self._turn_away(refusal)
            else:
                await self._refuse(refusal, body.get("seq"))

    def hear(self, push: Payload) -> None:
        with suppress(asyncio.QueueFull):
            self._pushes.put_nowait(push)

    def doubt(self, news: Payload | None = None) -> None:
        """The caller may no longer be signed in: no move is taken until that is settled."""
        self._doubts += 1
        self.hear(RECHECK)

    def _start(self) -> None:
        self._started = self._open = True
        self._pushes: asyncio.Queue[Payload] = asyncio.Queue(MOST_WAITING_PUSHES)
        # Listen first and read second, so that no change falls between the two.
        self._listen(self.match_id, self.hear)
        if self.caller.user:
            self._listen(revocation.topic_of(self.caller.user_id), self.doubt)
        self._held.callback(heartbeat.forget, self)
        self._held.callback(asyncio.create_task(self._send_pushes()).cancel)

    def _listen(self, topic: str, listener: broadcast.Listener) -> None:
        broadcast.listen(topic, listener)
        self._held.callback(broadcast.stop_listening, topic, listener)

    async def _move(self, body: Json) -> None:
        if (user := self.caller.user) is None:
            raise UnauthenticatedError(gettext_noop("sign in, or send a token, to play"))
        began = time.perf_counter()
        outcome = await writer.submit(self.match_id, partial(moves.move, user=user, body=body))
        if isinstance(outcome, RefusalError):
            raise outcome
        metrics.MOVE_SECONDS.observe(time.perf_counter() - began)
        if not outcome.new_events:  # a retry: no push is coming, so answer it here
            self.hear(RESEND)

    async def _recheck(self) -> None:
        doubts = self._doubts
        try:
            gone = await database.ask(lapsed, [self.caller])
        except OperationalError:
            await self.close(TRY_AGAIN_LATER)
            return
        self._doubts_settled = doubts
        if gone and self._open:
            await self._turn_away(UnauthenticatedError(gettext_noop("you have been signed out")))

    async def _send_pushes(self) -> None:
        try:
            await database.ask(limits.spend, "socket", self._allowance.owner)
            await self._send_push(RESEND)
            await heartbeat.arrive(self)
            while True:
                await self._send_push(await self._pushes.get())
        except RefusalError as refusal:
            await self._turn_away(refusal)
        except OperationalError:
            await self.close(TRY_AGAIN_LATER)
        except Exception:
            logger.exception("A socket failed")
            await self.close(TRY_AGAIN_LATER)

    async def _send_push(self, push: Payload) -> None:
        if self._doubts > self._doubts_settled:
            await self._recheck()
        if push is RECHECK or not self._open:
            return
        if "message" in push:  # chat and the like: sent as it is, and never caught up on
            if self.feed.user_id not in push.get("hidden_from", ()):
                await self.send(json.dumps(push["message"]))
            return
        if push is RESEND:
            self.feed.forget_view()
        if push is RESEND or self.feed.has_missed(push):
            push = await database.ask(self._read_missed)
        if self.feed.is_undone_by(push):
            raise ConflictError(gettext_noop("the site was restored from a backup: reload"))
        if message := self.feed.message_for(push):
            await self.send(message)

    def _read_missed(self) -> Payload:
        table = visibility.read(self.match_id, self.feed.user_id)
        return pushes.since(table, self.feed.seq, self.feed.user_id)

    async def _refuse(self, refusal: RefusalError, seq: object = None) -> None:
        metrics.REFUSALS.labels(refusal.code).inc()
        seq = seq if type(seq) is int else None
        with translation.override(self.caller.language):
            error = error_body(refusal)["error"]
        await self.send(json.dumps({"error": {**error, "seq": seq}, "seq": seq}))

    async def _turn_away(self, refusal: RefusalError) -> None:
        await self._refuse(refusal)
        await self.close(REFUSED + HTTP_STATUS[refusal.code])
