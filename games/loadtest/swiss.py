"""A live Swiss whose entrants wait on their own sockets, and go to each table when called."""

import asyncio
import json
import time
from collections.abc import AsyncIterator
from contextlib import suppress
from random import Random

from django.db import transaction
from django.db.models import Max, Sum
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import InvalidHandshake

from games.loadtest import stock
from games.loadtest.client import call
from games.loadtest.programs import PATIENCE, LoadTestError
from games.loadtest.site import sqlite_site
from games.loadtest.tables import socket_to
from games.matches.models import Seat
from games.rules.events import Json
from games.tournaments import entering, organising, rounds
from games.tournaments.models import FEWEST_ENTRANTS, MOST_ENTRANTS, Tournament
from games.tournaments.plans import Plan

ROUNDS = 2
PLAN = Plan(
    name="Load",
    game="president",
    format="swiss",
    turn_seconds=5,
    rounds=ROUNDS,
    options={"hands": 1},
)
THINKING = (0.2, 1.0)  # seconds before a move
RETRY = 0.5  # seconds
TARGET = 5  # seconds


async def swiss(entrants: int, seconds: float) -> AsyncIterator[str]:
    if not FEWEST_ENTRANTS <= entrants <= MOST_ENTRANTS:
        raise LoadTestError(f"A tournament takes {FEWEST_ENTRANTS} to {MOST_ENTRANTS} entrants.")
    with sqlite_site() as site:
        [port], (tournament_id, tokens) = site.ports, site.call(entered, entrants)
        waiting = asyncio.Barrier(entrants + 1)
        async with asyncio.timeout(ROUNDS * PATIENCE), asyncio.TaskGroup() as group:
            players = [group.create_task(_attend(port, token, waiting)) for token in tokens]
            await waiting.wait()
            began = time.time()
            await _ask(port, tokens[0], "POST", f"tournaments/{tournament_id}/start")
        later, misses = site.call(outcome, tournament_id)
    arrivals = zip(*(player.result() for player in players), strict=True)
    for number, (due, times) in enumerate(zip([began, *later], arrivals, strict=True), 1):
        called, seated = (max(each) - due for each in zip(*times, strict=True))
        verdict = "meets" if called <= TARGET else "MISSES"
        yield (
            f"Round {number}: every table had started and called its players {called:.2f} s after"
            f" it was due ({verdict} the target of {TARGET}); all saw their cards by {seated:.2f} s"
        )
    yield f"Turns lost on a clock of {PLAN.turn_seconds} s: {misses}"


@transaction.atomic
def entered(count: int) -> tuple[str, list[str]]:
    """Makes a tournament with its entrants. The first of them organises it."""
    users = stock.new_users(count)
    tournament = organising.create(users[0], PLAN)
    for user in users:
        entering.join(tournament, user)
    return tournament.pk, list(map(stock.token_of, users))


def outcome(tournament_id: str) -> tuple[list[float], int]:
    """Says when each round after the first was due, and how many turns were lost in all."""
    earlier = Tournament.objects.get(pk=tournament_id).pairings.filter(round__lt=ROUNDS)
    ends = earlier.order_by("round").values_list("round").annotate(Max("match__ended_at"))
    due = [(ended + rounds.BREAK).timestamp() for _, ended in ends]
    return due, Seat.objects.aggregate(all=Sum("misses"))["all"]


async def _attend(port: int, token: str, waiting: asyncio.Barrier) -> list[tuple[float, float]]:
    """Says when this entrant was called to each of their tables, and when they first saw it."""
    arrivals, latest = list[tuple[float, float]](), None
    async with connect(
        f"ws://127.0.0.1:{port}/ws/v1/me",
        additional_headers={"Authorization": f"Bearer {token}"},
        proxy=None,
        max_queue=None,
        ping_interval=None,
        open_timeout=PATIENCE,
    ) as inbox:
        await inbox.recv()
        await waiting.wait()
        while len(arrivals) < ROUNDS:
            before, latest = latest, json.loads(await inbox.recv()).get("latest")
            if latest and latest != before:
                called = time.time()
                own = await _ask(port, token, "GET", "me/matches?status=playing")
                for view in own["matches"]:
                    arrivals.append((called, await _play(port, token, view["id"])))
    return arrivals


async def _play(port: int, token: str, match_id: str) -> float:
    random, arrived, answered = Random(token), 0.0, -1
    async with await _reach(port, token, match_id) as table:
        async for text in table:
            if not (view := json.loads(text).get("view")):
                continue
            arrived = arrived or time.time()
            if view["status"] != "playing":
                break
            if view["legal"] and view["seq"] > answered:
                answered = view["seq"]
                await asyncio.sleep(random.uniform(*THINKING))
                await table.send(json.dumps({**view["legal"][0], "seq": answered}))
    return arrived


async def _reach(port: int, token: str, match_id: str) -> ClientConnection:
    """A page tries again when a busy server drops its handshake. The wait counts all the same."""
    while True:
        with suppress(InvalidHandshake):
            return await socket_to(port, match_id, token, 0)
        await asyncio.sleep(RETRY)


async def _ask(port: int, token: str, method: str, route: str) -> Json:
    answer = (await asyncio.to_thread(call, port, token, method, route)).json()
    if "error" in answer:
        raise LoadTestError(f"Refused: {answer['error']}")
    return answer
