"""Daphne's protocols, with a bound on all that a client can make them hold."""

# ruff: noqa: N802, N803 (the names are Twisted's)

import json
from functools import partial
from typing import Any, cast

from daphne.http_protocol import HTTPFactory, WebRequest
from daphne.ws_protocol import WebSocketProtocol
from twisted.python.failure import Failure
from twisted.web.http import HTTPChannel

from games.site import limits
from games.site.refusals import error_body, message_of

MOST_UNHANDLED_MESSAGES = 16
LINGER = 5  # seconds; closing on a client that is still sending would lose it the answer


class BoundedChannel(HTTPChannel):
    """Twisted stores a whole body, of any size, before the application hears of the request."""

    _most, _received, _refused = limits.REQUEST_SIZE, 0, False

    def allHeadersReceived(self) -> None:
        [kind] = self.requests[-1].requestHeaders.getRawHeaders(b"Content-Type", [b""])[:1]
        self._most = limits.UPLOAD_SIZE if kind.startswith(b"multipart/") else limits.REQUEST_SIZE
        if self._for_api:
            self._most = limits.API_REQUEST_SIZE
        self._received = 0
        if (self.length or 0) > self._most:
            self._refuse()
        else:
            super().allHeadersReceived()  # type: ignore[no-untyped-call]

    def rawDataReceived(self, data: bytes) -> None:
        if self.length is None and not self._refused:  # chunked, so of no stated length
            self._received += len(data)
            if self._received > self._most:
                self._refuse()
        if not self._refused:
            super().rawDataReceived(data)

    def allContentReceived(self) -> None:
        request = self.requests[-1]
        super().allContentReceived()  # type: ignore[no-untyped-call]
        if request.transport is None:  # it became a socket, and would stay in a cycle with us
            self.requests.clear()

    @property
    def _for_api(self) -> bool:
        return cast(bytes, self._path).startswith(b"/api/")

    def _refuse(self) -> None:
        self._refused, refusal = True, limits.too_large(self._most)
        if self._for_api:
            kind, body = b"application/json", json.dumps(error_body(refusal)).encode()
        else:
            kind, body = b"text/plain; charset=utf-8", message_of(refusal).encode()
        self.write(  # type: ignore[no-untyped-call]
            b"HTTP/1.1 413 Content Too Large\r\nConnection: close\r\n"
            b"Content-Type: %b\r\nContent-Length: %d\r\n\r\n%b" % (kind, len(body), body)
        )
        self.callLater(LINGER, self.forceAbortClient)  # type: ignore[no-untyped-call]


class BoundedHTTPFactory(HTTPFactory):  # type: ignore[misc]
    protocol = BoundedChannel

    def buildProtocol(self, address: Any) -> Any:
        channel = super().buildProtocol(address)
        # Django reads forms itself. Twisted would do it first, while every socket waited.
        channel.requestFactory = partial(WebRequest, parsePOSTFormSubmission=False)
        return channel


class BoundedSocket(WebSocketProtocol):  # type: ignore[misc]
    """Stops reading from a client that talks too fast, and drops one that does not listen."""

    _unread: int | None = None  # bytes written since the network stopped taking them
    _reading = True
    CONFIG_ATTRS = ()  # Autobahn would pretty-print each socket's options, for a debug message

    def connectionMade(self) -> None:
        for name in WebSocketProtocol.CONFIG_ATTRS:
            setattr(self, name, getattr(self.factory, name))
        super().connectionMade()
        self.transport.unregisterProducer()  # the HTTP channel, which can now be freed
        self.transport.registerProducer(self, True)

    def connectionLost(self, reason: Failure) -> None:
        """Autobahn leaves a cycle, and among thousands of sockets a full collection is rare."""
        super().connectionLost(reason)
        self.is_closed.result = None

    def pauseProducing(self) -> None:
        """`sendData` knows already."""

    def resumeProducing(self) -> None:
        self._unread = None

    def stopProducing(self) -> None:
        self._unread = None

    def sendMessage(self, payload: bytes, isBinary: bool = False) -> None:
        """Autobahn's own would hold a long match's log to the limit on what a client may send."""
        if self.state == self.STATE_OPEN:
            opcode = self.MESSAGE_TYPE_BINARY if isBinary else self.MESSAGE_TYPE_TEXT
            self.sendFrame(opcode, payload)

    def sendData(self, data: bytes, *options: Any, **named_options: Any) -> None:
        """Autobahn's own spends longer on a debug message than on the write."""
        if self._unread is None:
            if not (data := self._left_after_sending(data)):
                return
            # From here all goes through Twisted's buffer, in order, until it says that it is empty.
            self._unread, self.transport.producerPaused = 0, True
        else:
            self._unread += len(data)
        if self._unread > limits.UNREAD_SIZE:
            self.dropConnection()
        else:
            self.transport.write(data)

    def _left_after_sending(self, data: bytes) -> bytes:
        """Twisted would first ask whether the network is ready, which costs more than trying."""
        sent = self.transport.writeSomeData(data) if self.transport.connected else 0
        return data[sent:] if isinstance(sent, int) else data  # an error, which it will meet again

    def dropConnection(self, abort: bool = False) -> None:
        super().dropConnection(abort or self._unread is not None)

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        super().onMessage(payload, isBinary)
        if self._reading and self.application_queue.qsize() > MOST_UNHANDLED_MESSAGES:
            self._reading = False
            self.transport.pauseProducing()
            self._read_on_when_caught_up()

    def handle_reply(self, message: dict[str, Any]) -> None:
        # The application hears of a close only at its end. Until then, Autobahn would raise.
        if self.state not in (self.STATE_CLOSING, self.STATE_CLOSED):
            super().handle_reply(message)

    def serverClose(self, code: int | None = None) -> None:
        # `sendClose` would refuse the standard codes for a restart and for "try again later".
        self.sendCloseFrame(code=code or 1000)

    def _read_on_when_caught_up(self) -> None:
        if self.state == self.STATE_CLOSED:
            return
        if self.application_queue.empty():
            self._reading = True
            self.transport.resumeProducing()
        else:
            self.factory.reactor.callLater(0.02, self._read_on_when_caught_up)
