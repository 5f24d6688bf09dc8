"""The socket of a match: events and views go out, and moves come in."""

import asyncio
import json
import time
from collections import defaultdict
from collections.abc import Sequence
from contextlib import nullcontext, suppress
from functools import partial
from operator import attrgetter
from typing import Self
from urllib.parse import parse_qs

from django.db import OperationalError
from django.http import QueryDict, parse_cookie
from django.utils import timezone

from games.matches import log, moves, presence, pushes, visibility
from games.matches.feed import Feed
from games.matches.models import Match, iso
from games.matches.pushes import Viewer
from games.matches.table import Table
from games.matches.table_reader import TableReader, Wanted
from games.matches.writer import Writer
from games.players import strangers
from games.records.pieces import PIECE
from games.rules.errors import RefusalError
from games.rules.events import Json
from games.rules.phrase import gettext_noop
from games.site import broadcast, metrics
from games.site.broadcast import Payload
from games.site.refusals import ConflictError, UnauthenticatedError
from games.site.sockets import messages
from games.site.sockets.base import Socket
from games.site.sockets.reader import Reader

RESEND: Payload = {"resend": True}
SCREEN_IS_ON: Payload = {"message": {"screen": True}, "for_pages": True}
BETWEEN_PIECES = 0.005  # seconds, in which a piece leaves the server's buffer and others get a word


class MatchSocket(Socket):
    watching = True  # a page says so when it is hidden, and its player then gets mail
    for_members = False  # it is a club's table, which a viewer may lose the right to see
    _begun = False

    def read_address(self) -> None:
        self._writer: Writer = self.scope["state"]["writer"]
        self._tables: TableReader = self.scope["state"]["tables"]
        self.match_id: str = self.scope["url_route"]["kwargs"]["match_id"]
        self._after = messages.seq_in(self.scope["query_string"], "after") or 0
        self._shown = messages.seq_in(self.scope["query_string"], "shown")
        self._seat = messages.seq_in(self.scope["query_string"], "seat")
        flags = parse_qs(self.scope["query_string"].decode("latin1"))
        self._takes_pieces, self._covered = "pieces" in flags, "covered" in flags
        self._is_screen = "screen" in flags

    def admits_an_outsider(self) -> bool:
        if self.caller.user and strangers.is_own_table(self.match_id, self.caller.user):
            return True
        cookies = parse_cookie(dict(self.scope["headers"]).get(b"cookie", b"").decode("latin1"))
        query = QueryDict(self.scope["query_string"])
        return strangers.have_link_to_table(self.match_id, query, cookies)

    def require_right_to_stay(self) -> None:
        visibility.read(self.match_id, self.caller.user_id)

    async def begin(self) -> None:
        player = Viewer(self.caller.user_id, self._seat, self._covered and self._seat is None)
        self.feed = Feed(Viewer() if self._is_screen else player, self._after)
        self._listen(self.match_id, self.hear)
        await self.pushed(RESEND)
        self._begun = True

    async def ended(self) -> None:
        if self._begun and self.watching and (user_id := self.feed.user_id):
            with suppress(OperationalError):  # it lapses by itself
                await self.reader.ask(presence.end, self.match_id, user_id, self.seen_seq)

    @property
    def subject(self) -> str:
        return self.match_id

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
        if returned and self.watching and self._begun:
            await self.greet(self.reader, [self])  # a full table may be waiting for this
        elif not self.watching and self._begun and (user_id := self.feed.user_id):
            # Neither a heartbeat nor the socket's end stores it from now on.
            with suppress(OperationalError):
                await self.reader.ask(presence.note_seen, self.match_id, user_id, self.seen_seq)

    async def pushed(self, push: Payload) -> None:
        if "message" in push:  # chat and the like: sent as it is, and never caught up on
            is_page = self._covered or self._is_screen
            if self.feed.is_addressed_by(push) and (is_page or "for_pages" not in push):
                await self.send(json.dumps(push["message"]))
            return
        if push is RESEND:
            self.feed.forget_view()
        # Before the start, a change may have cost a former member their seat, and so their right.
        in_doubt = self.for_members and self.feed.seq == 0
        if push is RESEND or in_doubt or self.feed.has_missed(push):
            push = await self._missed_push()
        if self.feed.is_undone_by(push):
            raise ConflictError(gettext_noop("the site was restored from a backup: reload"))
        if message := self.feed.message_for(push):
            await self.send(message)

    @classmethod
    async def beat(cls, reader: Reader, sockets: Sequence[Self]) -> None:
        viewers = {(each.match_id, each.caller.user_id) for each in sockets if each.for_members}
        shut_out = await reader.ask(visibility.shut_out, viewers) if viewers else set()
        for socket in sockets:
            if (socket.match_id, socket.caller.user_id) in shut_out:
                socket.recheck_soon()
        await cls.greet(reader, sockets)

    @classmethod
    async def greet(cls, reader: Reader, sockets: Sequence[Self]) -> None:
        # In this order, of two tabs the one that is further on counts.
        watching = sorted((each for each in sockets if each.watching), key=attrgetter("seen_seq"))
        watchers = {(each.match_id, each.feed.user_id): each.seen_seq for each in watching}
        present = await reader.ask(presence.renew, {each.match_id for each in sockets}, watchers)
        if on_screen := {each.match_id for each in sockets if each._is_screen}:
            await reader.ask(broadcast.publish, [(each, SCREEN_IS_ON) for each in on_screen])
        seqs, now = await cls._compare_revisions(reader, sockets), iso(timezone.now())
        for socket in sockets:
            beat = {"seq": seqs[socket.match_id], "now": now, "present": present[socket.match_id]}
            socket.hear({"message": {"heartbeat": beat}})

    @classmethod
    async def catch_up(cls, reader: Reader, sockets: Sequence[Self]) -> None:
        await cls._compare_revisions(reader, sockets)

    @classmethod
    async def _compare_revisions(cls, reader: Reader, sockets: Sequence[Self]) -> dict[str, int]:
        """Makes each socket that is behind read the log, and returns each match's last seq."""
        matches = Match.objects.filter(pk__in={socket.match_id for socket in sockets})
        rows = await reader.ask(lambda: list(matches.values_list("pk", "seq", "revision")))
        revisions = {pk: revision for pk, _, revision in rows}
        for socket in sockets:
            # A match that is gone is read too, so that its socket hears why.
            revision = revisions.get(socket.match_id, socket.feed.revision + 1)
            if revision > socket.feed.revision:
                socket.hear({"revision": revision})  # it follows on from nothing
        return defaultdict(int, {pk: seq for pk, seq, _ in rows})

    async def _move(self, body: Json) -> None:
        if (user := self.caller.user) is None:
            raise UnauthenticatedError(gettext_noop("sign in, or send a token, to play"))
        began = time.perf_counter()
        move = partial(
            moves.move, user=user, body=body, arrived=timezone.now(), acting_as=self._seat
        )
        outcome = await self._writer.submit(self.match_id, move)
        if isinstance(outcome, RefusalError):
            raise outcome
        metrics.MOVE_SECONDS.observe(time.perf_counter() - began)
        if not outcome.new_events:  # a retry: no push is coming, so answer it here
            self.hear(RESEND)

    async def _missed_push(self) -> Payload:
        table, push = await self.reader.ask(self._read_missed, self._tables.want(self.match_id))
        if push:
            return push
        seat, texts = self.feed.viewer.sees(table), []
        async with self._tables.spectators_of_long_logs if seat is None else nullcontext():
            pieces = log.texts_after(table.match, seat, self.feed.seq)
            while text := await self.reader.ask(lambda: next(pieces, None)):
                if self._takes_pieces:
                    await self.send(f'{{"events":[{text}]}}')
                else:
                    texts.append(text)
                await asyncio.sleep(BETWEEN_PIECES)
            return await self.reader.ask(pushes.ending_with, table, texts, self.feed.viewer)

    def _read_missed(self, wanted: Wanted) -> tuple[Table, Payload | None]:
        """Gives no push if so much was missed that reading it at once would hold up others."""
        table = visibility.open_to(self._tables.read(wanted), self.caller.user_id)
        self.for_members = table.match.club_id is not None
        if table.match.seq - self.feed.seq > PIECE:
            return table, None
        return table, pushes.since(table, self.feed.seq, self.feed.viewer)
