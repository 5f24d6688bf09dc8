from channels.generic.websocket import AsyncWebsocketConsumer
from channels.routing import URLRouter
from django.urls import re_path

from games.ws.socket import MatchSocket


class NoSuchSocket(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        await self.close()


_routes = {r"^ws/v1/matches/(?P<match_id>[^/]+)/?$": MatchSocket, "": NoSuchSocket}
sockets = URLRouter([re_path(path, socket.as_asgi()) for path, socket in _routes.items()])  # type: ignore[arg-type,misc]
