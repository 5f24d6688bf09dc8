"""The client's real address, behind proxies."""

from asgiref.typing import ASGI3Application, ASGIReceiveCallable, ASGISendCallable, Scope


def behind_proxies(application: ASGI3Application, count: int) -> ASGI3Application:
    """Pages, allauth and sockets all take the address from the scope, so it is put right once.

    Each proxy appends the address that it heard from. Whatever stands before the last `count`
    entries was written by the client, and is not believed.
    """

    async def wrapped(scope: Scope, receive: ASGIReceiveCallable, send: ASGISendCallable) -> None:
        if scope["type"] != "lifespan":
            lines = [value for name, value in scope["headers"] if name == b"x-forwarded-for"]
            hops = b",".join(lines).decode("latin1").split(",")
            if lines and len(hops) >= count:
                scope["client"] = (hops[-count].strip(), 0)
        await application(scope, receive, send)

    return wrapped if count > 0 else application
