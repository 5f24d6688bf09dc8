"""A crowd of slow requests keeps to its own lane, and past its bounds is told to come back."""

import asyncio
from dataclasses import replace

import pytest

from games.hosting import lanes
from tests.server import PATIENCE


@pytest.fixture(autouse=True)
def _own_lanes(monkeypatch):
    for name, lane in list(lanes.LANES.items()):  # a queue belongs to one event loop
        monkeypatch.setitem(lanes.LANES, name, replace(lane, _free=asyncio.LifoQueue()))


@pytest.fixture
def crowded(monkeypatch):
    """Gives the answers to some requests, sent while one page holds the only thread."""
    monkeypatch.setitem(lanes.LANES, "pages", lanes.Lane("", threads=1, most_waiting=1))

    async def send_all(requests):
        done, answers = asyncio.Event(), [[] for _ in requests]

        async def site(scope, receive, send):
            if scope["path"] == "/slow/":
                await done.wait()
            await send({"status": 200})

        def start(request, sent):
            method, path = request.split()
            scope = {"method": method, "path": path, "headers": [(b"accept-language", b"es")]}
            send = lambda message: asyncio.sleep(0, sent.append(message))  # noqa: E731
            return asyncio.create_task(lanes.in_lanes(site)(scope, None, send))

        tasks = [start("GET /slow/", []), *map(start, requests, answers)]
        await asyncio.wait(tasks[2:])
        early = [list(each) for each in answers]
        done.set()
        await asyncio.gather(*tasks)
        return early, answers

    return lambda *requests: asyncio.run(send_all(requests))


def test_a_move_passes_pages_that_wait_and_a_page_too_many_is_told_to_try_again(crowded):
    early, late = crowded("GET /", "POST /api/v1/matches/abc/moves", "GET /", "GET /api/v1/me")
    waiter, move, page, route = early
    assert (waiter, late[0], move) == ([], [{"status": 200}], [{"status": 200}])
    assert (page[0]["status"], route[0]["status"]) == (503, 503)
    assert {(b"retry-after", b"3"), (b"refresh", b"3")} <= set(page[0]["headers"])
    assert b'lang="es"' in page[1]["body"]
    assert b'"code": "unavailable"' in route[1]["body"]


def test_a_silent_provider_holds_up_no_page_and_no_password():
    served = []

    async def site(scope, receive, send):
        if "/oidc/" in scope["path"]:
            await asyncio.Event().wait()
        served.append(scope["path"])

    async def send_all(*requests):
        scopes = [dict(zip(("method", "path"), each.split(), strict=True)) for each in requests]
        tasks = [asyncio.create_task(lanes.in_lanes(site)(scope, None, None)) for scope in scopes]
        await asyncio.wait(tasks[-2:], timeout=PATIENCE)

    stuck = ["POST /accounts/oidc/club/login/", "GET /accounts/oidc/club/login/callback/"] * 5
    asyncio.run(send_all(*stuck, "POST /accounts/login/", "GET /"))
    assert served == ["/accounts/login/", "/"]


def test_a_crowd_at_the_queues_door_does_not_hold_up_those_inside():
    served = []

    async def site(scope, receive, send):
        await asyncio.sleep(0)
        served.append(scope["path"])

    async def send_all(*paths):
        scopes = [{"method": "POST", "path": f"/api/v1/{path}"} for path in paths]
        await asyncio.gather(*(lanes.in_lanes(site)(scope, None, None) for scope in scopes))

    asyncio.run(send_all(*["queue"] * 50, "queue/accept"))
    assert len(served) == 51
    assert served.index("/api/v1/queue/accept") < 3
