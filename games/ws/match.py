"""The socket of a match: events and views go out, and moves come in."""

import json
import time
from functools import partial

from games import metrics
from games.broadcast import Payload
from games.matches import moves, pushes, visibility, writer
from games.refusals import ConflictError, UnauthenticatedError
from games.rules.errors import RefusalError
from games.rules.events import Json
from games.rules.phrase import gettext_noop
from games.ws import database, heartbeat, messages
from games.ws.base import Socket
from games.ws.feed import Feed

RESEND: Payload = {"resend": True}


class MatchSocket(Socket):
    watching = True  # a page says so when it is hidden, and its player then gets mail
    _greeted = False

    def read_address(self) -> None:
        self.match_id: str = self.scope["url_route"]["kwargs"]["match_id"]
        self._after = messages.after_in(self.scope["query_string"])

    async def begin(self) -> None:
        self.feed = Feed(self.caller.user_id, self._after)
        self._listen(self.match_id, self.hear)
        self._held.callback(heartbeat.forget, self)
        await self.pushed(RESEND)
        self._greeted = True
        await heartbeat.arrive(self)

    async def disconnect(self, code: int) -> None:
        await super().disconnect(code)
        if self._greeted:
            await heartbeat.depart(self)

    async def received(self, body: Json) -> None:
        if body.keys() != {"watching"}:
            await self._move(body)
            await self._allowance.pace_move()
            return
        returned, self.watching = not self.watching, bool(body["watching"])
        if returned and self.watching and self._greeted:
            await heartbeat.greet([self])  # a full table may be waiting for this

    async def pushed(self, push: Payload) -> None:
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

    def _read_missed(self) -> Payload:
        table = visibility.read(self.match_id, self.feed.user_id)
        return pushes.since(table, self.feed.seq, self.feed.user_id)
