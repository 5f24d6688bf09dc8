"""A throwaway site of real processes."""

import json
import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from games.loadtest.programs import (
    LoadTestError,
    Postgres,
    Program,
    Redis,
    free_port,
    postgres_and_redis,
    scratch_folder,
)

TAPETE = [sys.executable, "-m", "config"]
_NEVER_INHERITED = ("TAPETE_", "DATABASE_URL", "REDIS_URL", "EMAIL_URL", "DJANGO_")


class Worker(Program):
    def start(self) -> None:
        self.log.write_text("")
        super().start()

    def is_ready(self) -> bool:
        return "The worker is running" in self.log.read_text()


class Site:
    postgres: Postgres
    redis: Redis
    worker: Worker

    def __init__(self, folder: Path, **settings: str) -> None:
        self.folder = folder
        self.servers: list[Program] = []
        # A load test must never reach the real site of whoever runs it.
        self.env = {k: v for k, v in os.environ.items() if not k.startswith(_NEVER_INHERITED)} | {
            "TAPETE_DATA_DIR": str(folder),
            "TAPETE_RATE_LIMITS": "off",
            "TAPETE_AUTO_REVIEWS": "off",
            "TAPETE_HOUSE_ENTRANTS": "off",
            "TAPETE_BOT_PACE": "0.05",
            **settings,
        }

    @property
    def ports(self) -> list[int]:
        return [server.port for server in self.servers if server.port]

    def new_server(self, *options: str) -> Program:
        port = free_port()
        command = [*TAPETE, "serve", "--port", str(port), *options]
        self.servers.append(Program(command, self.folder / f"server-{port}.log", port, self.env))
        return self.servers[-1]

    def manage(self, *arguments: str) -> str:
        done = subprocess.run(
            [*TAPETE, *arguments], env=self.env, cwd=self.folder, capture_output=True, text=True
        )
        if done.returncode:
            raise LoadTestError(f"`{arguments[0]}` failed:\n{done.stdout}{done.stderr}")
        return done.stdout

    def last_words(self) -> str:
        """Gives the end of each process's log, which is about to be thrown away."""
        logs = sorted(self.folder.glob("*.log"))
        return "".join(f"\n--- {log.name}\n{log.read_text()[-2000:]}" for log in logs)

    def call(self, function: Callable[..., object], *arguments: object) -> Any:
        """Runs a function in a process that has this site's database. It answers in JSON."""
        name = function.__name__
        code = f"import json; from {function.__module__} import {name}; "
        code += f"print(json.dumps({name}(*{arguments!r})))"
        return json.loads(self.manage("shell", "--no-imports", "-c", code).splitlines()[-1])


@contextmanager
def sqlite_site(**settings: str) -> Iterator[Site]:
    """Runs the default site: one process with the worker inside."""
    with scratch_folder() as folder, (site := Site(folder, **settings)).new_server():
        yield site


@contextmanager
def postgres_site(servers: int, **settings: str) -> Iterator[Site]:
    """Runs that many `serve --no-worker` and one `worker`, on PostgreSQL and Redis."""
    with ExitStack() as running:
        site = Site(running.enter_context(scratch_folder()), **settings)
        site.postgres, site.redis = running.enter_context(postgres_and_redis())
        site.env |= {"DATABASE_URL": site.postgres.url, "REDIS_URL": site.redis.url}
        for _ in range(servers):
            running.enter_context(site.new_server("--no-worker"))
        worker = Worker([*TAPETE, "worker"], site.folder / "worker.log", env=site.env)
        site.worker = running.enter_context(worker)
        yield site
