"""Daphne, as the site runs it. Importing this installs Twisted's reactor."""

import asyncio
import gc
import logging
import os
import sys
import threading
import time
from collections.abc import Callable
from typing import Any

from channels.routing import get_default_application
from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server, twisted_loop
from twisted.internet.defer import Deferred

from games.hosting.protocols import LINGER, BoundedHTTPFactory, BoundedSocket
from games.hosting.services import Services
from games.site import limits

BACKLOG = 1024  # after a restart every browser comes back at once
GRACE = 5  # seconds for requests under way to finish
LAST_WAIT = 2  # seconds for Python to exit by itself
RESTARTING = 1012

logger = logging.getLogger(__name__)


class SiteServer(Server):  # type: ignore[misc]
    loop: asyncio.AbstractEventLoop = twisted_loop

    def __init__(
        self, host: str, port: int, services: Services, on_ready: Callable[[], object]
    ) -> None:
        self._services, application = services, get_default_application()
        [endpoint] = build_endpoint_description_strings(host=host, port=port)
        super().__init__(
            lambda scope, receive, send: application(scope | {"state": services}, receive, send),
            endpoints=[f"{endpoint}:backlog={BACKLOG}"],
            ready_callable=on_ready,
            websocket_timeout=-1,
            websocket_handshake_timeout=20,  # they queue, when all come back at once
            websocket_max_message_size=limits.FRAME_SIZE,
            websocket_max_frame_size=limits.FRAME_SIZE,
            server_name="tapete",
        )

    def run(self) -> None:
        gc.freeze()  # all that is loaded by now lives for ever
        # A move gives up the GIL at each query and each push, and waits this long to get it back.
        sys.setswitchinterval(0.002)
        super().run()

    def exit_soon(self) -> None:
        """Python would wait for ever for a request's thread, and that for the stopped event loop.

        Such a request has had no answer, and what it has not committed rolls back.
        """
        timer = threading.Timer(LAST_WAIT, os._exit, [0])
        timer.daemon = True
        timer.start()

    def listen_success(self, port: Any) -> None:
        """Daphne takes no protocols as arguments; this is after it made its own, before any use."""
        super().listen_success(port)
        self._port, port.factory = port, BoundedHTTPFactory(self)
        port.factory.doStart()
        self.ws_factory.protocol = BoundedSocket
        # A socket that is closed says why. Autobahn would reset it within a second, or at once,
        # since it rounds that time down, and a slow client would then lose the reason.
        self.ws_factory.setProtocolOptions(failByDrop=False, closeHandshakeTimeout=LINGER)
        self._pulse = self.loop.create_task(self._services["pulse"].run())
        self._heartbeat = self.loop.create_task(self._services["heartbeat"].run())

    def kill_all_applications(self) -> Deferred[None]:
        """Runs on SIGTERM and SIGINT. Daphne's own would cut every request short."""
        return Deferred.fromFuture(asyncio.ensure_future(self._wind_down()))

    async def _wind_down(self) -> None:
        logger.info("Stopping")
        self._pulse.cancel()
        self._heartbeat.cancel()
        self._port.stopListening()
        last_beat = asyncio.create_task(self._services["pulse"].stop())
        give_up = time.monotonic() + GRACE
        while (running := self._applications()) and time.monotonic() < give_up:
            for protocol in running:
                if isinstance(protocol, BoundedSocket) and protocol.state == protocol.STATE_OPEN:
                    protocol.closeHandshakeTimeout = 1  # a silent client holds up no restart
                    protocol.serverClose(RESTARTING)
            await asyncio.wait(running.values(), timeout=0.1)
        await asyncio.wait([last_beat], timeout=max(0, give_up - time.monotonic()))

    def _applications(self) -> dict[Any, asyncio.Future[None]]:
        return {
            protocol: task
            for protocol, details in self.connections.items()
            if (task := details.get("application_instance")) and not task.done()
        }
