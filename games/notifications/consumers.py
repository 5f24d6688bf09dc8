"""The socket that every page of a player opens: their turns, their inbox, their place in the queue.

It sends counts and ids, and the page asks for whatever it then needs to show.
"""

import asyncio
import json
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Self
from urllib.parse import parse_qs

from django.db import OperationalError
from django.db.models import Count, Max

from games.lobby import queue
from games.lobby.models import Ticket
from games.matches.models import Seat
from games.notifications import inbox, open_pages
from games.players.models import Presence
from games.rules.events import Json
from games.rules.phrase import gettext_noop
from games.site.broadcast import Payload
from games.site.refusals import UnauthenticatedError
from games.site.sockets.base import Socket
from games.site.sockets.reader import Reader

LOBBY_PAUSE = 1  # seconds: a busy lobby is news no more often than this

_LOOK_AGAIN: Payload = {}
_LOBBY: Payload = {"lobby": True}
_REPEAT: Payload = {"repeat": True}


@dataclass
class Waiting:
    """What waits for one player."""

    matches: set[str] = field(default_factory=set)  # at which it is their turn
    unread: int = 0
    latest: int | None = None  # the id of the newest unread notice
    ticket: str | None = None  # the status of their live ticket

    def as_json(self) -> Json:
        return vars(self) | {"turns": len(self.matches), "matches": sorted(self.matches)}


class PlayerSocket(Socket):
    waiting: Waiting
    _sent = ""
    _lobby_changes = 0
    _lobby_is_news = False

    def read_address(self) -> None:
        query = parse_qs(self.scope["query_string"].decode("latin1"))
        self._follows_lobby = "lobby" in query.get("follow", [])

    def admits_an_outsider(self) -> bool:
        return self.caller.user is not None

    async def begin(self) -> None:
        if not (self.caller.user or self._follows_lobby):
            raise UnauthenticatedError(gettext_noop("sign in, or send a token, to play"))
        self.waiting = Waiting()
        self._listen(open_pages.LOBBY, self._hear_lobby)
        self._listen(open_pages.topic_of(self.caller.user_id), self.hear)
        await self.pushed(_LOOK_AGAIN)

    async def received(self, body: Json) -> None:
        """Any message is answered with the counts, so a client can tell that the line is alive."""
        self.hear(_REPEAT)

    async def pushed(self, push: Payload) -> None:
        user_id = self.caller.user_id
        if "match" in push:  # this comes at every move, so it must cost no query
            change = self.waiting.matches.add if push["to_act"] else self.waiting.matches.discard
            change(push["match"])
        elif push is not _LOBBY and push is not _REPEAT and user_id:
            self.waiting = (await self.reader.ask(_waiting_for, [user_id]))[user_id]
        message = self.waiting.as_json()
        if self._follows_lobby or self.waiting.ticket:
            message["lobby"] = self._lobby_changes
        if (text := json.dumps(message)) != self._sent or push is _REPEAT:
            await self.send(text)
            self._sent = text

    def _hear_lobby(self, push: Payload) -> None:
        if (self._follows_lobby or self.waiting.ticket) and not self._lobby_is_news:
            self._lobby_is_news = True
            asyncio.get_running_loop().call_later(LOBBY_PAUSE, self._count_lobby_change)

    def _count_lobby_change(self) -> None:
        """Counts it here, since a full queue drops the push. Any other push then tells of it."""
        self._lobby_is_news = False
        self._lobby_changes += 1
        self.hear(_LOBBY)

    @classmethod
    async def greet(cls, reader: Reader, sockets: Sequence[Self]) -> None:
        await reader.ask(_note_life, sockets)

    @classmethod
    async def beat(cls, reader: Reader, sockets: Sequence[Self]) -> None:
        user_ids = {socket.caller.user_id for socket in sockets if socket.caller.user_id}
        waiting = await reader.ask(_waiting_for, user_ids)
        for socket in sockets:
            if socket.caller.user_id and waiting[socket.caller.user_id] != socket.waiting:
                socket.hear(_LOOK_AGAIN)  # a push was lost
        await reader.ask(_note_life, sockets)


def _waiting_for(user_ids: Collection[int]) -> dict[int, Waiting]:
    waiting = {user_id: Waiting() for user_id in user_ids}
    turns = Seat.objects.held_by(*user_ids).to_act()
    for user_id, keeper_id, match_id in turns.values_list("user", "keeper", "match"):
        waiting[user_id or keeper_id].matches.add(match_id)
    unread = inbox.unread_of(user_ids).values_list("user")
    for user_id, count, latest in unread.annotate(Count("pk"), Max("pk")):
        waiting[user_id].unread, waiting[user_id].latest = count, latest
    for ticket in Ticket.objects.live().current().filter(user__in=user_ids):
        waiting[ticket.user_id].ticket = ticket.status
    return waiting


def _note_life(sockets: Sequence[PlayerSocket]) -> None:
    """An open page keeps its player online, and in the live queue."""
    users = [socket.caller.user for socket in sockets if socket.caller.user]
    queued = [each.caller.user for each in sockets if each.caller.user and each.waiting.ticket]
    with suppress(OperationalError):  # on a full disk, the counts must go on without this
        if queued:
            queue.keep_alive(*queued)
        if Presence.objects.renew(user.pk for user in users if not user.is_bot):
            open_pages.lobby_changed()
