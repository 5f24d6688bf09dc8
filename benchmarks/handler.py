"""What `config/handler.py` buys over Django's own handler, in CPU time: the best of many turns."""

import asyncio
import logging
import time
from typing import Any

from django.core.handlers.asgi import ASGIHandler
from django.core.management import call_command

from benchmarks.in_process import throwaway_site
from config.handler import OneThreadHandler

TURNS, CALLS = 15, 20


async def get(application: Any, path: str, state: dict[str, Any]) -> None:
    received, sent = asyncio.Queue(), asyncio.Queue()
    received.put_nowait({"type": "http.request"})
    scope = {"type": "http", "method": "GET", "path": path, "headers": [(b"host", b"127.0.0.1")]}
    await application(scope | {"state": state}, received.get, sent.put)
    assert sent.get_nowait()["status"] == 200, path


async def race(match_id: str) -> None:
    from games.hosting.lanes import Lanes, in_lanes

    handlers = {"ours": in_lanes(OneThreadHandler()), "Django's": in_lanes(ASGIHandler())}
    state = {"lanes": Lanes()}
    paths = {
        "A view, by the API": f"/api/v1/matches/{match_id}",
        "A table's page": f"/m/{match_id}/",
        "The front page": "/",
    }
    for what, path in paths.items():
        best = dict.fromkeys(handlers, float("inf"))
        for _ in range(TURNS):
            for name, handler in handlers.items():
                began = time.process_time()
                for _ in range(CALLS):
                    await get(handler, path, state)
                best[name] = min(best[name], 1000 * (time.process_time() - began) / CALLS)
        print(f"{what}:", ", ".join(f"{name} {cost:.1f} ms" for name, cost in best.items()))


if __name__ == "__main__":
    with throwaway_site(DATABASE_URL=""):
        from games.loadtest import stock

        logging.disable(logging.INFO)
        call_command("migrate", verbosity=0)
        asyncio.run(race(stock.tables(1)[0]["id"]))
