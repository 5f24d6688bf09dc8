"""Programs run for a while on free loopback ports: the base, PostgreSQL and Redis."""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Self

PATIENCE = 120  # seconds; only a failure waits this long


class LoadTestError(Exception):
    """A load test could not be run, or found a fault."""


def against(what: str, figure: float, target: float) -> str:
    verdict = "meets" if figure <= target else "MISSES"
    return f"{what}: {figure:.2f} ({verdict} the target of {target})"


def free_port() -> int:
    """Picks one below those that the system hands out.

    A server takes seconds to start, and another program could be given such a port meanwhile.
    """
    while True:
        port = secrets.choice(range(11_000, 32_000))
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port


class Program:
    """A child process that can be stopped and started again, with its output kept in `log`."""

    stop_signal = signal.SIGTERM
    user: str | None = None

    def __init__(
        self,
        command: Sequence[str | Path],
        log: Path,
        port: int | None = None,
        env: Mapping[str, str] | None = None,
    ) -> None:
        self.command, self.log, self.port, self.env = command, log, port, env

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *error: object) -> None:
        self.stop()

    def start(self) -> None:
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                self.command,
                env=self.env,
                cwd=self.log.parent,
                user=self.user,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        give_up = time.monotonic() + PATIENCE
        while not self.is_ready():
            if self.process.poll() is not None or time.monotonic() > give_up:
                self.kill()
                raise LoadTestError(
                    f"{self.log.stem} did not start:\n{self.log.read_text()[-2000:]}"
                )
            time.sleep(0.05)

    def is_ready(self) -> bool:
        with socket.socket() as probe:
            return self.port is None or probe.connect_ex(("127.0.0.1", self.port)) == 0

    def kilobytes(self) -> float:
        resident = Path(f"/proc/{self.process.pid}/statm").read_text().split()[1]
        return int(resident) * os.sysconf("SC_PAGE_SIZE") / 1024

    def cpu_seconds(self, *, with_children: bool = False) -> float:
        """Children count only once they have ended."""
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()
        return sum(map(int, fields[11 : 15 if with_children else 13])) / os.sysconf("SC_CLK_TCK")

    def stop(self) -> None:
        self.process.send_signal(self.stop_signal)
        try:
            self.process.wait(PATIENCE)
        except subprocess.TimeoutExpired:
            self.kill()

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()


class Redis(Program):
    def __init__(self, folder: Path) -> None:
        port = free_port()
        options = ["--bind", "127.0.0.1", "--port", str(port), "--save", ""]
        super().__init__([find("redis-server"), *options], folder / "redis.log", port)
        self.url = f"redis://127.0.0.1:{port}/0"


class Postgres(Program):
    stop_signal = signal.SIGQUIT  # as good as a crash: it recovers from its own log

    def __init__(self, folder: Path) -> None:
        if os.geteuid() == 0:  # it refuses to run as root
            self.user = "nobody"
            shutil.chown(folder, self.user)
        data, port = folder / "data", free_port()
        subprocess.run(
            [find("initdb"), data, "-Utapete", "-Atrust", "-EUTF8", "--no-locale", "--no-sync"],
            cwd=folder,
            user=self.user,
            stdout=subprocess.DEVNULL,
            check=True,
        )
        options = ["-h", "127.0.0.1", "-p", str(port), "-k", ""]
        super().__init__([find("postgres"), "-D", data, *options], folder / "postgres.log", port)
        self.url = f"postgres://tapete@127.0.0.1:{port}/postgres"

    def is_ready(self) -> bool:
        import psycopg  # it needs libpq, which a SQLite site may lack

        try:
            psycopg.connect(self.url).close()
        except psycopg.OperationalError:
            return False
        return True


def stop_children_on_sigterm() -> None:
    """Makes it unwind like Ctrl-C, so that each `with` stops its program."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)


def find(name: str) -> str:
    # Debian keeps PostgreSQL's programs, and nginx, off an ordinary user's PATH.
    folders = [*sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True), "/usr/sbin"]
    path = os.pathsep.join([os.environ.get("PATH", ""), *map(str, folders)])
    if found := shutil.which(name, path=path):
        return found
    raise LoadTestError(f"{name} is not installed.")


@contextmanager
def scratch_folder() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="tapete-load-", ignore_cleanup_errors=True) as name:
        yield Path(name)


@contextmanager
def postgres_and_redis() -> Iterator[tuple[Postgres, Redis]]:
    with scratch_folder() as folder, Postgres(folder) as postgres, Redis(folder) as redis:
        yield postgres, redis
