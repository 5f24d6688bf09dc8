"""A real `tapete serve` in its own process, with its own data."""

import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from functools import cache
from hashlib import sha256
from pathlib import Path

import django
import httpx
import psycopg
from django.core.files import locks
from websockets.sync.client import connect

from games.loadtest.programs import free_port

ROOT = Path(__file__).parents[1]
MANAGE = ROOT / "manage.py"
# Django's checks are half the time of these commands, and `serve` runs the same ones.
UNCHECKED = {"backup", "migrate", "restore", "token", "verify"}
PATIENCE = 60  # seconds; only a failing test ever waits this long


def wait_until(condition, what="the condition"):
    give_up = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < give_up, f"gave up waiting for {what}"
        time.sleep(0.05)
    return result


def _own_database(port):
    """A new database where the suite runs on PostgreSQL; otherwise "", which means SQLite."""
    if not (url := os.environ.get("DATABASE_URL")):
        return ""
    name = f"site_{os.getpid()}_{port}"
    with psycopg.connect(url, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name}")
    return f"{url.rpartition('/')[0]}/{name}"


@cache
def migrated_database():
    """An empty site's SQLite file. It is kept until a migration or a library changes."""
    sources = [*sorted(ROOT.glob("*/migrations/*.py")), ROOT / "requirements/dev.txt"]
    version = sha256(b"".join(map(Path.read_bytes, sources)) + django.__version__.encode())
    folder = ROOT / ".pytest_cache/databases"
    folder.mkdir(parents=True, exist_ok=True)
    database = folder / f"{version.hexdigest()[:16]}.sqlite3"
    with (folder / "lock").open("w") as lock:
        locks.lock(lock, locks.LOCK_EX)
        if not database.exists():
            with tempfile.TemporaryDirectory(dir=folder) as draft:
                Server(draft, DATABASE_URL="").manage("migrate")
                Path(draft, "tapete.sqlite3").replace(database)
    return database


class Server:
    manage_py = MANAGE

    def __init__(self, folder, *arguments, **variables):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = Path(folder, f"server-{self.port}.log")
        self.arguments = arguments
        self.env = {
            **os.environ,
            "REDIS_URL": "",
            "DJANGO_SETTINGS_MODULE": "config.settings",
            "PYTHONDONTWRITEBYTECODE": "",  # many short processes would each compile the site
            "PYTHONUNBUFFERED": "1",
            "TAPETE_DATA_DIR": str(folder),
            "TAPETE_RATE_LIMITS": "off",
            "TAPETE_AUTO_REVIEWS": "off",
            "TAPETE_HOUSE_ENTRANTS": "off",
            "TAPETE_BOT_PACE": "0.01",
            **variables,
        }
        if "DATABASE_URL" not in variables:
            self.env["DATABASE_URL"] = _own_database(self.port)

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.kill()

    def start(self):
        database = Path(self.env["TAPETE_DATA_DIR"], "tapete.sqlite3")
        is_new = database.parent.exists() and not (self.env["DATABASE_URL"] or database.exists())
        if is_new and self.manage_py == MANAGE:
            shutil.copy(migrated_database(), database)
        arguments = ["serve", "--port", str(self.port), *self.arguments]
        command = [sys.executable, self.manage_py, *arguments]
        with self.log.open("a") as log:
            self.process = subprocess.Popen(command, env=self.env, stdout=log, stderr=log)
        try:
            wait_until(self._listens, "the server to listen")
        except BaseException:
            self.kill()
            raise

    def kill(self):
        """As `kill -9` would."""
        self.process.kill()
        self.process.wait()

    def manage(self, *arguments):
        quickly = ["--skip-checks"] if arguments[0] in UNCHECKED else []
        command = [sys.executable, self.manage_py, *arguments, *quickly]
        done = subprocess.run(command, env=self.env, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def players(self, *names):
        tokens = self.manage("token", *names, "--create").split()
        return [RemotePlayer(self, name, token) for name, token in zip(names, tokens, strict=True)]

    def _listens(self):
        assert self.process.poll() is None, self.log.read_text()
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0


@contextmanager
def site_of(manage_py):
    """For a benchmark: a new site, run from this version's source or another's."""
    with tempfile.TemporaryDirectory() as folder:
        server = Server(folder)
        server.manage_py = manage_py
        server.manage("migrate")
        with server:
            yield server


class RemotePlayer:
    """An outside program with a token."""

    def __init__(self, server, name, token):
        self.server, self.name, self.token = server, name, token
        self.headers = {"Authorization": f"Bearer {token}"}
        self.http = httpx.Client(
            base_url=f"{server.url}/api/v1", headers=self.headers, timeout=PATIENCE, verify=False
        )

    def get(self, path):
        return self.http.get(path).raise_for_status().json()

    def post(self, path, **body):
        return self.http.post(path, json=body).raise_for_status().json()

    def socket(self, match_id, after=0):
        address = f"ws://127.0.0.1:{self.server.port}/ws/v1/matches/{match_id}?after={after}"
        return connect(address, additional_headers=self.headers, proxy=None, max_size=None)


def receive(connection, key="view"):
    """The next message that has `key`, passing over heartbeats and the like."""
    give_up = time.monotonic() + PATIENCE
    while key not in (message := json.loads(connection.recv(give_up - time.monotonic()))):
        assert "error" not in message, message
    return message


def seated(players, game="drunkard", **plan):
    """The match's id, and the players in seat order."""
    view = players[0].post("/matches", game=game, seats=len(players), **plan)
    for player in players[1:]:
        view = player.post(f"/matches/{view['id']}/join")
    by_name = {player.name: player for player in players}
    return view["id"], [by_name[each["name"]] for each in view["players"]]


def move(player, match_id):
    view = player.get(f"/matches/{match_id}")
    if view["legal"]:
        return player.post(f"/matches/{match_id}/moves", seq=view["seq"], **view["legal"][0])
    return view
