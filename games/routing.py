from channels.generic.websocket import AsyncWebsocketConsumer
from channels.routing import URLRouter
from django.urls import re_path

from games.matches.consumers import MatchSocket
from games.notifications.consumers import PlayerSocket


class NoSuchSocket(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        await self.close()


_routes = {
    r"^ws/v1/matches/(?P<match_id>[^/]+)/?$": MatchSocket,
    r"^ws/v1/me/?$": PlayerSocket,
    "": NoSuchSocket,
}
sockets = URLRouter([re_path(path, socket.as_asgi()) for path, socket in _routes.items()])  # type: ignore[arg-type,misc]
