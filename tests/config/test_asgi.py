import asyncio
import threading
from types import SimpleNamespace

from django.core.signals import request_finished
from django.http import StreamingHttpResponse

from config.asgi import application, pages
from games.hosting import health
from games.hosting.lanes import Lanes
from tests.server import PATIENCE


def test_a_request_that_daphne_gives_up_on_still_gives_back_its_connection(db, monkeypatch):
    """Django returns a connection to the pool on `request_finished`, and at no other time."""
    entered, released, finished = (threading.Event() for _ in range(3))

    def wait_for_a_lock(pulse_silent_for):
        entered.set()
        released.wait(PATIENCE)
        return {"database": True}

    def note(**details):
        finished.set()

    async def abandon():
        received, sent = asyncio.Queue(), asyncio.Queue()
        received.put_nowait({"type": "http.request"})
        scope = {"type": "http", "method": "GET", "path": "/readyz", "headers": []}
        scope["state"] = {"lanes": Lanes(), "pulse": SimpleNamespace(seconds_silent=0)}
        request = asyncio.create_task(application(scope, received.get, sent.put))
        await asyncio.to_thread(entered.wait, PATIENCE)
        received.put_nowait({"type": "http.disconnect"})
        request.cancel()
        await asyncio.sleep(0)
        released.set()
        await asyncio.wait(asyncio.all_tasks() - {asyncio.current_task()}, timeout=PATIENCE)

    monkeypatch.setattr(health, "report", wait_for_a_lock)
    request_finished.connect(note)
    asyncio.run(abandon())
    assert finished.is_set()


def test_a_download_ends_when_its_client_goes(db, monkeypatch):
    finished = []

    async def endless():
        while True:
            yield b"more"
            await asyncio.sleep(0)

    def note(**details):
        finished.append(True)

    async def leave():
        received, sent = asyncio.Queue(), asyncio.Queue()
        received.put_nowait({"type": "http.request"})
        scope = {"type": "http", "method": "GET", "path": "/readyz", "headers": []}
        request = asyncio.create_task(pages(scope, received.get, sent.put))
        await sent.get()
        assert (await sent.get())["body"] == b"more"
        assert not finished
        received.put_nowait({"type": "http.disconnect"})
        await asyncio.wait_for(request, PATIENCE)

    monkeypatch.setattr(pages, "get_response", lambda request: StreamingHttpResponse(endless()))
    request_finished.connect(note)
    asyncio.run(leave())
    assert finished == [True]
