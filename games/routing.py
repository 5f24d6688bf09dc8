"""The addresses of the WebSockets."""

from typing import Any

from channels.routing import URLRouter
from django.urls import re_path

from games.matches.consumers import MatchSocket
from games.notifications.consumers import PlayerSocket


async def no_such_socket(scope: Any, receive: Any, send: Any) -> None:
    await receive()
    await send({"type": "websocket.close"})


_routes = {
    r"^ws/v1/matches/(?P<match_id>[^/]+)/?$": MatchSocket.application,
    r"^ws/v1/me/?$": PlayerSocket.application,
    "": no_such_socket,
}
sockets = URLRouter([re_path(path, socket) for path, socket in _routes.items()])  # type: ignore[arg-type,misc]
