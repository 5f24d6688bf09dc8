"""How many round trips pass between following a link to a table and seeing one's cards.

python -m benchmarks.first_card [--runs 3] [--latency 300] [--against FOLDER]

FOLDER is another version's source. The browser reaches the site through a relay that holds every
byte back, sockets' too, and takes a round trip to open a connection, as TCP does.
"""

import asyncio
import shutil
import time
from argparse import ArgumentParser
from contextlib import suppress
from pathlib import Path
from statistics import median
from threading import Thread

from playwright.sync_api import Browser, BrowserContext, sync_playwright

from tests.browser.table.players import call, view_of
from tests.server import MANAGE, Server, site_of, wait_until

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
PASSWORD = "a long walk to Cadiz"
TURNS = 5  # that the player has had, so that the table has a past

# From the start of navigation until a frame has been painted with the picture of a card.
FIRST_CARD = """
window.firstCard = new Promise((resolve) => {
  (function look() {
    const drawn = document.querySelector(".home .playing-card use")?.getBBox().width;
    if (drawn) setTimeout(() => resolve(performance.now()));
    else requestAnimationFrame(look);
  })();
});
"""
REQUESTS = """(at) =>
  1 + performance.getEntriesByType("resource").filter((each) => each.startTime < at).length"""


class Relay:
    def __init__(self, port: int, round_trip: float) -> None:
        self.port, self.round_trip = port, round_trip
        self.ends: list[asyncio.StreamWriter] = []
        self.loop = asyncio.new_event_loop()
        Thread(target=self.loop.run_forever, daemon=True).start()
        listening = asyncio.start_server(self._join, "127.0.0.1", 0)
        self.server = asyncio.run_coroutine_threadsafe(listening, self.loop).result()
        self.url = f"http://127.0.0.1:{self.server.sockets[0].getsockname()[1]}"

    def hang_up(self) -> None:
        while self.ends:
            self.loop.call_soon_threadsafe(self.ends.pop().close)
        time.sleep(2 * self.round_trip)

    async def _join(self, asked: asyncio.StreamReader, browser: asyncio.StreamWriter) -> None:
        self.ends.append(browser)
        await asyncio.sleep(self.round_trip)
        answered, site = await asyncio.open_connection("127.0.0.1", self.port)
        await asyncio.gather(self._carry(asked, site), self._carry(answered, browser))

    async def _carry(self, source: asyncio.StreamReader, end: asyncio.StreamWriter) -> None:
        with suppress(ConnectionError):
            while data := await source.read(1 << 16):
                self.loop.call_later(self.round_trip / 2, end.write, data)
        self.loop.call_later(self.round_trip / 2, end.close)


def seated(browser: Browser, server: Server, game: str) -> tuple[BrowserContext, str]:
    """A player whose turn it is, at a table of four."""
    page = browser.new_context(base_url=server.url).new_page()
    page.goto("/accounts/signup/")
    for field, text in {
        "username": f"{game}_fan",
        "email": f"{game}@example.org",
        "password1": PASSWORD,
    }.items():
        page.fill(f"[name={field}]", text)
    with page.expect_navigation():
        page.keyboard.press("Enter")
    match_id = call(page, "/matches", game=game, seats=4, bots=["plain"] * 3)["id"]
    for turn in range(TURNS + 1):
        view = wait_until(lambda: (view := view_of(page, match_id))["legal"] and view)
        if turn < TURNS:
            call(page, f"/matches/{match_id}/moves", seq=view["seq"], **view["legal"][0])
    page.close()
    return page.context, match_id


def visit(context: BrowserContext, relay: Relay, match_id: str) -> tuple[float, int]:
    """Round trips and requests, beginning with no connection open."""
    relay.hang_up()
    page = context.new_page()
    page.add_init_script(FIRST_CARD)
    page.goto(f"{relay.url}/m/{match_id}/", wait_until="commit")
    milliseconds = page.evaluate("() => window.firstCard")
    requests = page.evaluate(REQUESTS, milliseconds)
    page.wait_for_load_state("networkidle")
    page.close()
    return milliseconds / 1000 / relay.round_trip, requests


def measure(browser: Browser, manage_py: Path, runs: int, round_trip: float) -> None:
    with site_of(manage_py) as server:
        relay = Relay(server.port, round_trip)
        for game in ("president", "drunkard"):
            player, match_id = seated(browser, server, game)
            cookies, cold, warm = player.storage_state(), [], []
            for _ in range(runs):
                with browser.new_context(storage_state=cookies, **PHONE) as phone:
                    cold.append(visit(phone, relay, match_id))
                    warm.append(visit(phone, relay, match_id))
            trips = (f"{median(each for each, _ in visits):5.1f}" for visits in (cold, warm))
            print(f"{manage_py.parent.name:12} {game:10} {cold[-1][1]:8}", *trips, flush=True)
        relay.hang_up()


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--latency", type=int, default=300, help="of a round trip, in ms")
    parser.add_argument("--against", type=Path)
    arguments = parser.parse_args()
    others = [arguments.against.resolve() / "manage.py"] if arguments.against else []
    with sync_playwright() as playwright:
        program = shutil.which("chromium-headless-shell") or shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=program)
        print("version      game       requests  cold  warm")
        for manage_py in [*others, MANAGE]:
            measure(browser, manage_py, arguments.runs, arguments.latency / 1000)


if __name__ == "__main__":
    main()
