"""Two habits of Daphne's that the application has to be kept from."""

import asyncio

from asgiref.typing import ASGI3Application, ASGIReceiveCallable, ASGISendCallable, Scope


def at_the_root(application: ASGI3Application) -> ASGI3Application:
    """Daphne lets any client set the prefix of every link, by the header `Daphne-Root-Path`.

    A prefix can name another host, which a password-reset mail would then link to.
    """

    async def wrapped(scope: Scope, receive: ASGIReceiveCallable, send: ASGISendCallable) -> None:
        if scope["type"] != "lifespan":
            scope["root_path"] = ""
        await application(scope, receive, send)

    return wrapped


def to_the_end(application: ASGI3Application) -> ASGI3Application:
    """Daphne cancels a request 10 s after its client has gone, even if the view is still running.

    Django would then skip `request_finished`, and the pool would lose that connection for good.
    """

    async def wrapped(scope: Scope, receive: ASGIReceiveCallable, send: ASGISendCallable) -> None:
        await asyncio.shield(application(scope, receive, send))

    return wrapped
