"""A crowd of slow requests keeps to its own lane, and past its bounds is told to come back."""

import asyncio
import re
import threading

import pytest
from asgiref.sync import sync_to_async

from games.hosting import lanes
from tests.server import PATIENCE
from tests.test_every_route import routes


def served_by(site):
    state = {"lanes": lanes.Lanes()}
    return lambda scope, send=None: lanes.in_lanes(site)(scope | {"state": state}, None, send)


def test_each_path_that_a_lane_names_is_one_of_the_sites():
    paths = [text % dict.fromkeys(names, "1") for text, names in routes()]
    paths += ["static/file.js", "accounts/oidc/club/login/"]  # a site need have no provider
    requests = [f"{method} /{path}" for method in ("GET", "POST", "PUT") for path in paths]
    for name, lane in lanes.LANES.items():
        for pattern in alternatives_in(lane.pattern):
            fitting = [each.split() for each in requests if re.match(pattern, each)]
            assert name in {lanes.lane_of(*each) for each in fitting}, pattern


def alternatives_in(pattern):
    """Writes "a(b|c)" as "ab" and "ac"."""
    if not (group := re.search(r"\(([^()]*)\)", pattern)):
        return {pattern}
    spelt = (pattern.replace(group[0], each, 1) for each in group[1].split("|"))
    return set().union(*map(alternatives_in, spelt))


def test_a_lane_keeps_its_thread_from_one_request_to_the_next():
    threads = []

    async def site(scope, receive, send):
        await sync_to_async(lambda: threads.append(threading.current_thread()))()

    async def visit(*paths):
        serve = served_by(site)
        for path in paths:
            await serve({"method": "GET", "path": path})

    asyncio.run(visit("/", "/archive/", "/readyz"))
    assert threads[0] is threads[1] is not threads[2]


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

        serve = served_by(site)

        def start(request, sent):
            method, path = request.split()
            scope = {"method": method, "path": path, "headers": [(b"accept-language", b"es")]}
            send = lambda message: asyncio.sleep(0, sent.append(message))  # noqa: E731
            return asyncio.create_task(serve(scope, send))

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
        tasks = list(map(asyncio.create_task, map(served_by(site), scopes)))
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
        await asyncio.gather(*map(served_by(site), scopes))

    asyncio.run(send_all(*["queue"] * 50, "queue/accept"))
    assert len(served) == 51
    assert served.index("/api/v1/queue/accept") < 3
