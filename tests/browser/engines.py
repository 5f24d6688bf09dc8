"""Firefox and WebKit as Debian has them, which Playwright cannot drive.

Firefox speaks WebDriver BiDi by itself, and WebKitGTK has a driver for classic WebDriver.
"""

import json
import os
import shutil
import signal
import socket
import subprocess
from contextlib import contextmanager
from itertools import count

import httpx
from websockets.sync.client import connect

from games.loadtest.programs import free_port
from tests.conftest import missing
from tests.server import PATIENCE, wait_until

CLUB_HOST = "club.test"  # loopback, under a name that Firefox does not count as secure
FIREFOX_PREFERENCES = {
    "network.dns.localDomains": CLUB_HOST,
    "network.dns.disabled": True,  # for every other name, so that it calls nobody
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "ui.prefersReducedMotion": 1,
}

_FIND = """([selector, words]) => {
  const found = [...document.querySelectorAll(selector)].find(
    (each) => each.getClientRects().length && !each.disabled && each.textContent.includes(words),
  );
  if (!found || found.closest("[inert]") || document.readyState !== "complete") return null;
  found.scrollIntoView({ block: "nearest" });
  const { left, top, width } = found.getBoundingClientRect();
  const [x, y] = [left + Math.min(12, width / 2), top + 12].map(Math.round); // a card's corner
  return found.contains(document.elementFromPoint(x, y)) ? { x, y } : null;
}"""


class PageError(Exception):
    pass


class Window:
    def evaluate(self, function, argument=None):
        return json.loads(
            self._run(f"JSON.stringify(({function})({json.dumps(argument)}) ?? null)")
        )

    def find(self, selector, words=""):
        """Where to click on it, once it is in sight."""

        def point():
            try:
                return self.evaluate(_FIND, [selector, words])
            except PageError:  # between two pages
                return None

        return wait_until(point, f"{selector} {words}")

    def click(self, selector, words=""):
        steps = [
            {"type": "pointerMove", **self.find(selector, words)},
            {"type": "pointerDown", "button": 0},
            {"type": "pointerUp", "button": 0},
        ]
        self._perform([{"type": "pointer", "id": "mouse", "actions": steps}])


class Firefox(Window):
    host = CLUB_HOST

    def __init__(self, connection):
        self.connection, self.numbers = connection, count()
        self._ask("session.new", capabilities={})
        self.context = self._ask("browsingContext.getTree")["contexts"][0]["context"]

    def open(self, url):
        self._ask("browsingContext.navigate", context=self.context, url=url, wait="complete")

    def reload(self):
        self._ask("browsingContext.reload", context=self.context, wait="complete")

    def _run(self, expression):
        target = {"context": self.context}
        done = self._ask(
            "script.evaluate", expression=expression, target=target, awaitPromise=False
        )
        if done["type"] != "success":
            raise PageError(done)
        return done["result"]["value"]

    def _perform(self, actions):
        self._ask("input.performActions", context=self.context, actions=actions)

    def _ask(self, method, **params):
        self.connection.send(
            json.dumps({"id": next(self.numbers), "method": method, "params": params})
        )
        answer = json.loads(self.connection.recv(PATIENCE))
        if "error" in answer:
            raise PageError(answer)
        return answer["result"]


class WebKit(Window):
    host = "127.0.0.1"

    def __init__(self, http):
        self.http, self.session = http, "/session"
        self.session += "/" + self._ask("", capabilities={})["sessionId"]

    def open(self, url):
        self._ask("/url", url=url)

    def reload(self):
        self._ask("/refresh")

    def _run(self, expression):
        return self._ask("/execute/sync", script=f"return {expression}", args=[])

    def _perform(self, actions):
        self._ask("/actions", actions=actions)

    def _ask(self, path, **body):
        answer = self.http.post(self.session + path, json=body)
        if answer.is_error:
            raise PageError(answer.text)
        return answer.json()["value"]


@contextmanager
def firefox(home):
    port = free_port()
    lines = (
        f'user_pref("{name}", {json.dumps(value)});' for name, value in FIREFOX_PREFERENCES.items()
    )
    (home / "user.js").write_text("\n".join(lines))
    command = [_program("firefox-esr", "firefox"), "--headless", "--profile", home]
    with (
        _running([*command, f"--remote-debugging-port={port}"], home, port),
        connect(f"ws://127.0.0.1:{port}/session", proxy=None, max_size=None) as connection,
    ):
        yield Firefox(connection)


@contextmanager
def webkit(home):
    port = free_port()
    settings = home / ".config/gtk-3.0/settings.ini"
    settings.parent.mkdir(parents=True)
    settings.write_text("[Settings]\ngtk-enable-animations=0")  # its way of asking for less motion
    screen = [_program("xvfb-run"), "--auto-servernum", "--server-args=-screen 0 1280x1024x24"]
    with (
        _running([*screen, _program("WebKitWebDriver"), f"--port={port}"], home, port),
        httpx.Client(
            base_url=f"http://127.0.0.1:{port}", timeout=PATIENCE, trust_env=False
        ) as http,
    ):
        yield WebKit(http)


def _program(*names):
    return next(filter(None, map(shutil.which, names)), None) or missing(names[0])


@contextmanager
def _running(command, home, port):
    def listens():
        assert process.poll() is None, log.read_text()
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    log = home / "browser.log"
    variables = {
        "PATH": os.environ["PATH"],
        "HOME": str(home),
        "TMPDIR": str(home),
        "LANG": "C.UTF-8",
        "WEBKIT_DISABLE_COMPOSITING_MODE": "1",  # there is no GPU, and imitating one is slow
    }
    with log.open("w") as output:
        process = subprocess.Popen(
            command, env=variables, stdout=output, stderr=output, start_new_session=True
        )
    try:
        wait_until(listens, "the browser to listen")
        yield
    finally:
        os.killpg(process.pid, signal.SIGTERM)  # with its screen and its helpers
        process.wait()
