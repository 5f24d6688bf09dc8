"""What three shortcuts of ours buy over Django's own way, in CPU time: the best of many turns."""

import time
from collections.abc import Callable, Iterable
from functools import partial
from inspect import unwrap
from pathlib import Path
from unittest.mock import patch

from django.conf import settings
from django.core.management import call_command
from django.test import Client, override_settings

from benchmarks.in_process import throwaway_site

TURNS, CALLS = 30, 50
TABLES = 16  # under load, the writer takes many moves in one batch
GZIP = "django.middleware.gzip.GZipMiddleware"


def race(count: int, **ways: Callable[[], object]) -> str:
    best = dict.fromkeys(ways, float("inf"))
    for _ in range(TURNS):
        for name, way in ways.items():
            began = time.process_time()
            way()
            best[name] = min(best[name], time.process_time() - began)
    return ", ".join(f"{name} {1000 * seconds / count:.2f} ms" for name, seconds in best.items())


def loading_seats() -> None:
    from accounts.models import User
    from games.lobby.creation import Player, create_match
    from games.matches import store
    from games.matches.models import Match
    from games.site import plain_sql

    players = [Player(User.objects.create(username=f"player{n}")) for n in range(4)]
    ids = [create_match(Match(game="president", size=4), players).match.pk for _ in range(TABLES)]

    def from_db() -> None:
        with patch.object(plain_sql, "revive", lambda model, *row: model.from_db("default", *row)):
            store._seats_at(ids)

    print("A table's seats:", race(TABLES, revive=partial(store._seats_at, ids), from_db=from_db))


def asking_for_a_token() -> None:
    from accounts import models

    models.ApiToken.objects.issue(models.User.objects.create(username="caller"), "benchmark")
    digest = models.ApiToken.objects.get().digest
    ways = {"prepared": models._tokens_with, "built": unwrap(models._tokens_with)}

    def ask(way: Callable[[str], Iterable[object]]) -> object:
        return [list(way(digest)) for _ in range(CALLS)]

    print("A token:", race(CALLS, **{name: partial(ask, way) for name, way in ways.items()}))


def serving_files() -> None:
    from config import static

    root = Path(__file__).parents[1] / "games/static"
    files = [path for path in root.rglob("*") if path.suffix in (".css", ".js", ".svg")]
    headers = {"Host": "127.0.0.1", "Accept-Encoding": "gzip"}

    def fetch(client: Client) -> int:
        return sum(len(client.get(f"/static/{path.relative_to(root)}").content) for path in files)

    def by_django() -> int:
        with patch.object(static, "_compress", lambda request, response: None):
            return fetch(gzipping)

    ours, gzipping = partial(fetch, Client(headers=headers)), Client(headers=headers)
    with override_settings(MIDDLEWARE=[GZIP, *settings.MIDDLEWARE]):
        size = by_django()  # a client keeps the middleware of its first request
    plain = sum(path.stat().st_size for path in files)
    print(f"{len(files)} files, in bytes: {plain} plain, {ours()} ours, {size} by Django")
    print("A request for one:", race(len(files), ours=ours, GZipMiddleware=by_django))


if __name__ == "__main__":
    with throwaway_site(DATABASE_URL=""):
        call_command("migrate", verbosity=0)
        loading_seats()
        asking_for_a_token()
        serving_files()
