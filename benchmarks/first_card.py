"""How many round trips pass between following a link to a table and seeing one's cards.

python -m benchmarks.first_card [--runs 3] [--latency 300] [--plain] [--against FOLDER]

FOLDER is another version's source. The site runs behind deploy/nginx.conf, with TLS and HTTP/2, or
with --plain by itself. The browser reaches it through a relay that holds every byte back, sockets'
too, and takes a round trip to open a connection, as TCP does. The last column has no relay.
"""

import asyncio
import shutil
import time
from argparse import ArgumentParser
from base64 import b64encode
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from threading import Thread
from urllib.parse import urlsplit

from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from cryptography.x509 import load_pem_x509_certificate
from playwright.sync_api import Browser, BrowserContext, sync_playwright

from tests.browser.players import call, view_of
from tests.public_site import public_site
from tests.server import MANAGE, Server, site_of, wait_until

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
PASSWORD = "a long walk to Cadiz"
NEW_PLAYER = """
from accounts.models import User
user = User.objects.create_user("{name}", "{name}@example.org", "{password}")
user.emailaddress_set.create(email=user.email, primary=True, verified=True)
"""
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
    def __init__(self, site_url: str, round_trip: float) -> None:
        self.port, self.round_trip = urlsplit(site_url).port, round_trip
        self.ends: list[asyncio.StreamWriter] = []
        self.loop = asyncio.new_event_loop()
        Thread(target=self.loop.run_forever, daemon=True).start()
        listening = asyncio.start_server(self._join, "127.0.0.1", 0)
        self.server = asyncio.run_coroutine_threadsafe(listening, self.loop).result()
        self.url = f"{site_url.rpartition(':')[0]}:{self.server.sockets[0].getsockname()[1]}"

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


@contextmanager
def behind_nginx(manage_py: Path) -> Iterator[Server]:
    with TemporaryDirectory() as folder:
        empty = Server(folder)
        empty.manage_py = manage_py
        empty.manage("migrate")
        mail = f"filemail:///{folder}/mail"
        with public_site(Path(folder), manage_py=manage_py, EMAIL_URL=mail) as server:
            yield server


def key_of(server: Server) -> str:
    """Returns the hash by which Chromium is told to trust the server's certificate."""
    certificate = load_pem_x509_certificate((server.log.parent / "fullchain.pem").read_bytes())
    key = certificate.public_key().public_bytes(Encoding.DER, PublicFormat.SubjectPublicKeyInfo)
    return b64encode(sha256(key).digest()).decode()


def seated(browser: Browser, server: Server, game: str) -> tuple[BrowserContext, str]:
    """Seats a player at a table of four, and plays on until it is their turn."""
    page = browser.new_context(base_url=server.url, ignore_https_errors=True).new_page()
    page.context.set_extra_http_headers({"Origin": server.url})  # the API asks for it on https
    server.manage("shell", "-c", NEW_PLAYER.format(name=f"{game}_fan", password=PASSWORD))
    page.goto("/accounts/login/")
    for field, text in {"login": f"{game}_fan", "password": PASSWORD}.items():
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


def visit(context: BrowserContext, address: str) -> tuple[float, int]:
    """Returns the seconds and the requests until the first card."""
    page = context.new_page()
    page.add_init_script(FIRST_CARD)
    page.goto(address, wait_until="commit")
    milliseconds = page.evaluate("() => window.firstCard")
    requests = page.evaluate(REQUESTS, milliseconds)
    page.wait_for_load_state("networkidle")
    page.close()
    return milliseconds / 1000, requests


def measure(browser: Browser, relays: dict[Server, Relay], game: str, runs: int) -> None:
    """The versions take turns, so that a busy spell of the machine falls on both."""
    players = {server: seated(browser, server, game) for server in relays}
    figures = defaultdict(list)
    for _ in range(runs):
        for server, relay in relays.items():
            player, match_id = players[server]
            phone, trips = PHONE | {"storage_state": player.storage_state()}, []
            with browser.new_context(**phone) as far:
                for _cache in ("cold", "warm"):
                    relay.hang_up()
                    trips.append(visit(far, f"{relay.url}/m/{match_id}/")[0] / relay.round_trip)
            with browser.new_context(**phone) as near:
                seconds, requests = visit(near, f"{server.url}/m/{match_id}/")
            figures[server].append((requests, *trips, 1000 * seconds))
    for server, rows in figures.items():
        medians = map(median, zip(*rows, strict=True))
        row = "{:12} {:10} {:8.0f} {:5.1f} {:5.1f} {:9.0f} ms"
        print(row.format(server.manage_py.parent.name, game, *medians), flush=True)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--latency", type=int, default=300, help="of a round trip, in ms")
    parser.add_argument("--plain", action="store_true", help="HTTP/1.1, with no nginx")
    parser.add_argument("--against", type=Path)
    arguments = parser.parse_args()
    others = [arguments.against.resolve() / "manage.py"] if arguments.against else []
    with sync_playwright() as playwright, ExitStack() as running:
        program = shutil.which("chromium-headless-shell") or shutil.which("chromium")
        relays = {}
        for manage_py in [*others, MANAGE]:
            server = running.enter_context(
                (site_of if arguments.plain else behind_nginx)(manage_py)
            )
            relays[server] = Relay(server.url, arguments.latency / 1000)
            running.callback(relays[server].hang_up)
        # A browser caches nothing from a site whose certificate it doubts.
        keys = "" if arguments.plain else ",".join(map(key_of, relays))
        trusting = [f"--ignore-certificate-errors-spki-list={keys}"]
        browser = playwright.chromium.launch(executable_path=program, args=trusting)
        print("version      game       requests  cold  warm  loopback, cold")
        for game in ("president", "drunkard"):
            measure(browser, relays, game, arguments.runs)


if __name__ == "__main__":
    main()
