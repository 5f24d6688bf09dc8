"""Whether many tables of hard bots keep their pace, or delay a person's move or a deadline.

python -m benchmarks.bot_tables [--tables 200] [--reviews]
"""

import asyncio
import json
import re
import time
from argparse import ArgumentParser
from collections import Counter
from collections.abc import AsyncIterator
from datetime import datetime
from math import ceil
from statistics import median

import httpx
from websockets.asyncio.client import ClientConnection, connect

from games.loadtest.programs import scratch_folder
from games.loadtest.site import Site
from games.rules.events import Json

SECONDS = 12
METRICS_TOKEN = "benchmark"
DEADLINES = 20
REVIEWED = 3  # matches
LONG = {"game": "president", "options": {"hands": 30}}


class Players:
    def __init__(self, site: Site) -> None:
        self.host = f"127.0.0.1:{site.ports[0]}"
        tokens = site.manage("token", "ana", "boris", "--create").split()
        self.ana, self.boris = ({"Authorization": f"Bearer {token}"} for token in tokens)
        self.http = httpx.AsyncClient(base_url=f"http://{self.host}/api/v1", timeout=60)

    async def post(self, path: str, who: dict[str, str], **body: object) -> Json:
        return dict((await self.http.post(path, headers=who, json=body)).raise_for_status().json())

    def socket(self, view: Json, who: dict[str, str]) -> connect:
        address = f"ws://{self.host}/ws/v1/matches/{view['id']}"
        return connect(address, additional_headers=who, proxy=None, open_timeout=60)

    async def two_people(self, **plan: object) -> Json:
        view = await self.post("/matches", self.ana, seats=2, **LONG, **plan)
        return await self.post(f"/matches/{view['id']}/join", self.boris)

    async def play_against_bots(self, pauses: list[float]) -> None:
        """Answers at once, so the bots never rest. Notes how long each of their moves took."""
        view = await self.post("/matches", self.ana, seats=4, bots=["hard"] * 3, **LONG)
        before = None
        async with self.socket(view, self.ana) as socket:
            async for message in changes(socket):
                view = message["view"]
                for event in message["events"]:
                    at = datetime.fromisoformat(event["at"])
                    is_bots = event["type"] in ("play", "pass") and event["seat"] != view["seat"]
                    if is_bots and before and at > before:
                        pauses.append((at - before).total_seconds())
                    before = at
                if view["legal"]:
                    await socket.send(json.dumps(view["legal"][0] | {"seq": view["seq"]}))

    async def leave_reviews(self) -> list[str]:
        """Plays a few long matches to their end, which gives the coach minutes of work."""
        finished = []
        for _ in range(REVIEWED):
            view = await self.two_people()
            async with self.socket(view, self.ana) as one, self.socket(view, self.boris) as other:
                while True:
                    views = {each: (await anext(changes(each)))["view"] for each in (one, other)}
                    if not (movers := [pair for pair in views.items() if pair[1]["legal"]]):
                        break
                    mover, view = movers[0]
                    await mover.send(json.dumps(view["legal"][0] | {"seq": view["seq"]}))
            finished.append(view["id"])
        return finished

    async def reviews_working(self, match_ids: list[str]) -> int:
        paths = [(f"/matches/{i}/review", who) for i in match_ids for who in (self.ana, self.boris)]
        answers = [await self.http.get(path, headers=who) for path, who in paths]
        return sum(answer.json()["status"] == "working" for answer in answers)

    async def move_times(self) -> list[float]:
        view, waits, until = await self.two_people(), [], time.perf_counter() + SECONDS
        async with self.socket(view, self.ana) as one, self.socket(view, self.boris) as other:
            views = {each: (await anext(changes(each)))["view"] for each in (one, other)}
            while (began := time.perf_counter()) < until:
                mover, view = next(pair for pair in views.items() if pair[1]["legal"])
                await mover.send(json.dumps(view["legal"][0] | {"seq": view["seq"]}))
                views = {each: (await anext(changes(each)))["view"] for each in views}
                waits.append(time.perf_counter() - began)
                await asyncio.sleep(0.05)
        return waits

    async def lateness_of_a_deadline(self, wait: float) -> float:
        await asyncio.sleep(wait)
        view = await self.two_people(turn_seconds=5)
        async with self.socket(view, self.ana) as socket:
            events = (event async for each in changes(socket) for event in each["events"])
            missed = await anext(event async for event in events if event.get("timeout"))
        due, acted = map(datetime.fromisoformat, (view["deadline"], missed["at"]))
        return (acted - due).total_seconds()

    async def thoughts(self) -> Counter[str]:
        asking = {"Authorization": f"Bearer {METRICS_TOKEN}"}
        text = (await self.http.get(f"http://{self.host}/metrics", headers=asking)).text
        found = re.findall(r'tapete_bot_thoughts_total{effort="(\w+)"} (\d+)', text)
        return Counter({effort: int(count) for effort, count in found})

    async def report(self, title: str) -> None:
        waits = await self.move_times()
        late = await asyncio.gather(*(self.lateness_of_a_deadline(n / 7) for n in range(DEADLINES)))
        print(f"{title}: a move takes {spread(waits)}; a deadline is met after {spread(late)}")


async def changes(socket: ClientConnection) -> AsyncIterator[Json]:
    async for text in socket:
        if "view" in (message := json.loads(text)):
            yield message


def spread(seconds: list[float]) -> str:
    high = sorted(seconds)[ceil(0.99 * len(seconds)) - 1]
    return f"{1000 * median(seconds):.0f} ms (p99 {1000 * high:.0f} ms, of {len(seconds)})"


async def measure(site: Site, how_many: int, *, reviews: bool) -> None:
    players = Players(site)
    reviewed = await players.leave_reviews() if reviews else []
    await players.report("No bots")
    pauses: list[float] = []
    tables = []
    for _ in range(how_many):
        tables.append(asyncio.create_task(players.play_against_bots(pauses)))
        await asyncio.sleep(0.05)
    await asyncio.sleep(2)
    before = await players.thoughts()
    pauses.clear()
    began = time.perf_counter()
    await players.report(f"{how_many} bot tables")
    rate = len(pauses) / (time.perf_counter() - began)
    if pauses:
        print(f"The bots made {rate:.0f} moves a second, each after {spread(pauses)}")
    thoughts = await players.thoughts() - before
    print(f"Of their {thoughts.total()} choices, {thoughts['hurried']} were hurried")
    if reviews:
        print(f"Reviews still under way: {await players.reviews_working(reviewed)}")
    for table in tables:
        if not table.cancel():
            table.result()  # it ended early, which can only be an error


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=200)
    parser.add_argument("--reviews", action="store_true", help="keep the coach busy meanwhile")
    given = parser.parse_args()
    with scratch_folder() as folder:
        site = Site(folder, TAPETE_METRICS_TOKEN=METRICS_TOKEN, TAPETE_AUTO_REVIEWS="on")
        del site.env["TAPETE_BOT_PACE"]  # the pace that people meet
        with site.new_server():
            asyncio.run(measure(site, given.tables, reviews=given.reviews))
