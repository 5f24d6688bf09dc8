"""The socket of a match: events and views go out, and moves come in."""

import asyncio
import json
import time
from contextlib import nullcontext
from functools import partial
from urllib.parse import parse_qs

from django.http import QueryDict, parse_cookie
from django.utils import timezone

from games.matches import log, moves, pushes, reader, visibility, writer
from games.matches.feed import Feed
from games.matches.shared_reads import WantedTable
from games.matches.table import Table
from games.players import strangers
from games.records.pieces import PIECE
from games.rules.errors import RefusalError
from games.rules.events import Json
from games.rules.phrase import gettext_noop
from games.site import metrics
from games.site.broadcast import Payload
from games.site.refusals import ConflictError, UnauthenticatedError
from games.site.sockets import heartbeat, messages
from games.site.sockets.base import Socket

RESEND: Payload = {"resend": True}
BETWEEN_PIECES = 0.005  # seconds, in which a piece leaves the server's buffer and others get a word

_spectators_of_long_logs = asyncio.Semaphore(2)


class MatchSocket(Socket):
    watching = True  # a page says so when it is hidden, and its player then gets mail
    for_members = False  # it is a club's table, which a viewer may lose the right to see
    _greeted = False

    def read_address(self) -> None:
        self.match_id: str = self.scope["url_route"]["kwargs"]["match_id"]
        self._after = messages.seq_in(self.scope["query_string"], "after") or 0
        self._shown = messages.seq_in(self.scope["query_string"], "shown")
        self._takes_pieces = "pieces" in parse_qs(self.scope["query_string"].decode("latin1"))

    def admits_an_outsider(self) -> bool:
        if self.caller.user and strangers.is_own_table(self.match_id, self.caller.user):
            return True
        cookies = parse_cookie(dict(self.scope["headers"]).get(b"cookie", b"").decode("latin1"))
        query = QueryDict(self.scope["query_string"])
        return strangers.have_link_to_table(self.match_id, query, cookies)

    def require_right_to_stay(self) -> None:
        visibility.read(self.match_id, self.caller.user_id)

    async def begin(self) -> None:
        self.feed = Feed(self.caller.user_id, self._after)
        self._listen(self.match_id, self.hear)
        self._held.callback(heartbeat.forget, self)
        await self.pushed(RESEND)
        self._greeted = True
        heartbeat.arrive(self)

    async def disconnect(self, code: int) -> None:
        await super().disconnect(code)
        if self._greeted:
            await heartbeat.depart(self)

    @property
    def seen_seq(self) -> int:
        """A page says how far it has shown the match. Any other client has seen what it got."""
        return self.feed.seq if self._shown is None else min(self._shown, self.feed.seq)

    async def received(self, body: Json) -> None:
        if body.keys() == {"shown"}:
            self._shown = messages.as_seq(str(body["shown"]), "shown")
            return
        if body.keys() != {"watching"}:
            await self._move(body)
            await self._allowance.pace_move()
            return
        returned, self.watching = not self.watching, bool(body["watching"])
        if returned and self.watching and self._greeted:
            await heartbeat.greet([self])  # a full table may be waiting for this

    async def pushed(self, push: Payload) -> None:
        if "message" in push:  # chat and the like: sent as it is, and never caught up on
            if self.feed.is_addressed_by(push):
                await self.send(json.dumps(push["message"]))
            return
        if push is RESEND:
            self.feed.forget_view()
        # Before the start, a change may have cost a former member their seat, and so their right.
        in_doubt = self.for_members and self.feed.seq == 0
        if push is RESEND or in_doubt or self.feed.has_missed(push):
            push = await self._catch_up()
        if self.feed.is_undone_by(push):
            raise ConflictError(gettext_noop("the site was restored from a backup: reload"))
        if message := self.feed.message_for(push):
            await self.send(message)

    async def _move(self, body: Json) -> None:
        if (user := self.caller.user) is None:
            raise UnauthenticatedError(gettext_noop("sign in, or send a token, to play"))
        began = time.perf_counter()
        move = partial(moves.move, user=user, body=body, arrived=timezone.now())
        outcome = await writer.submit(self.match_id, move)
        if isinstance(outcome, RefusalError):
            raise outcome
        metrics.MOVE_SECONDS.observe(time.perf_counter() - began)
        if not outcome.new_events:  # a retry: no push is coming, so answer it here
            self.hear(RESEND)

    async def _catch_up(self) -> Payload:
        table, push = await reader.ask(self._read_missed, WantedTable(self.match_id))
        if push:
            return push
        seat, texts = table.seat_of(self.feed.user_id), []
        async with _spectators_of_long_logs if seat is None else nullcontext():
            pieces = log.texts_after(table.match, seat, self.feed.seq)
            while text := await reader.ask(lambda: next(pieces, None)):
                if self._takes_pieces:
                    await self.send(f'{{"events":[{text}]}}')
                else:
                    texts.append(text)
                await asyncio.sleep(BETWEEN_PIECES)
            return await reader.ask(pushes.ending_with, table, texts, self.feed.user_id)

    def _read_missed(self, wanted: WantedTable) -> tuple[Table, Payload | None]:
        """No push if so much was missed that reading it at once would hold up other sockets."""
        table = visibility.open_to(wanted.read(), self.feed.user_id)
        self.for_members = table.match.club_id is not None
        if table.match.seq - self.feed.seq > PIECE:
            return table, None
        return table, pushes.since(table, self.feed.seq, self.feed.user_id)
