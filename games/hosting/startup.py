"""What a process makes sure of before it starts work."""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from django.conf import settings
from django.core.files import locks
from django.core.management import BaseCommand, CommandError, call_command
from django.db import DatabaseError, OperationalError, ProgrammingError, connection
from django.db.migrations.executor import MigrationExecutor
from redis import AuthenticationError, RedisError, ResponseError

from accounts import keys
from games.hosting import backups, own_backups
from games.notifications.models import PushKey
from games.site.broadcast import relay

MIGRATION_LOCK = int.from_bytes(b"tapete")  # any number that is ours, for PostgreSQL
FILES_ON_MACOS = 10240  # its OPEN_MAX; it names no limit, but refuses an infinite one
DAMAGED = ("SQLITE_CORRUPT", "SQLITE_NOTADB")
SHORTEST_SECRET_KEY = 50
SMALLEST_POOL = 12  # a job of the worker holds a connection only while it has work

logger = logging.getLogger(__name__)


class StartingCommand(BaseCommand):
    """A command that calls `migrate`, which explains a database that cannot be used."""

    def get_check_kwargs(self, options: Any) -> dict[Any, Any]:
        """From Django 6.1 on, the checks would open the database first, and end in a traceback."""
        return super().get_check_kwargs(options) | {"databases": []}


def prepare(*, as_worker: bool = False) -> None:
    if found := list(faults(as_worker=as_worker)):
        raise CommandError("\n".join(found))
    allow_many_open_files()
    migrate()
    keys.adopt()
    PushKey.of_site()
    if settings.REDIS_URL:
        try_redis()


def try_redis() -> None:
    try:
        relay.try_rights(settings.REDIS_URL)
    except AuthenticationError as error:
        raise CommandError("Redis refuses the user or the password in REDIS_URL.") from error
    except ResponseError as error:
        raise CommandError(
            f"Redis refuses what the site needs: {error}\nGive the user in REDIS_URL its keys "
            "and its channel: ACL SETUSER name ~tapete:* &tapete:* +@all -@dangerous"
        ) from error
    except RedisError:
        # Not fatal: a server that restarts while Redis is down must still come up.
        logger.warning("Redis does not answer. Tables will lag until it does: check REDIS_URL.")


def faults(*, as_worker: bool) -> Iterator[str]:
    """Yields each reason why these settings cannot work, with its remedy."""
    local = settings.ALLOWED_HOSTS == settings.LOOPBACK_HOSTS
    if as_worker and not settings.REDIS_URL:
        yield (
            "A separate worker needs Redis to reach the players' sockets. Set REDIS_URL for every "
            "process, or run `tapete serve` alone, which has a worker inside."
        )
    if settings.PUBLIC_SITE and not settings.EMAIL_URL:
        yield (
            "A public site must send mail, or nobody could verify an address and sign in. "
            "Set EMAIL_URL, such as smtp+tls://user:password@mail.example.org:587"
        )
    if not (local or settings.PUBLIC_SITE or settings.PRIVATE_NETWORK):
        yield (
            "With an http:// TAPETE_SITE_URL, passwords cross the network in the clear. Use "
            "https://, or set TAPETE_PRIVATE_NETWORK=on if the network is your own."
        )
    if "*" in settings.ALLOWED_HOSTS and settings.EMAIL_URL:
        yield (
            "Links in mail need the site's address. Set TAPETE_SITE_URL to the one that players "
            "open, such as http://cards.lan:8000"
        )
    pool = settings.DATABASES["default"]["OPTIONS"].get("pool")
    if pool and pool["max_size"] < SMALLEST_POOL:
        yield (
            f"TAPETE_DATABASE_POOL must be at least {SMALLEST_POOL}: moves, requests and the "
            "worker's jobs all need connections."
        )
    if settings.DEBUG and not local:
        yield "TAPETE_DEBUG would show visitors secrets and hidden cards. Use it only on loopback."
    if settings.PUBLIC_SITE and len(settings.SECRET_KEY) < SHORTEST_SECRET_KEY:
        yield "TAPETE_SECRET_KEY is too short. Make one with `openssl rand -hex 32`."


def migrate() -> None:
    """Brings the database up to date. Processes that start together take turns."""
    try:
        with _migration_lock():
            executor = MigrationExecutor(connection)
            if backups.is_of_a_later_release(executor.loader):
                raise CommandError(
                    "A newer release of Tapete has written this database, and this one could "
                    "damage it.\nInstall the newer release again. Or, to go back, restore a backup "
                    "from before the upgrade into an empty database. On SQLite, look for "
                    f"before-upgrade-*.tapete in {own_backups.folder()}."
                )
            if executor.migration_plan(executor.loader.graph.leaf_nodes()):
                if not backups.has_site():
                    logger.info("Setting up a new database. This takes a few seconds, only once.")
                elif connection.vendor == "sqlite":
                    _back_up_first(len(executor.loader.applied_migrations))
                else:
                    logger.warning("Upgrading the database.")
                call_command("migrate", verbosity=0)
    except (OperationalError, ProgrammingError) as error:
        hint = (
            f"Check that {settings.DATA_DIR} is writable and has room."
            if connection.vendor == "sqlite"
            else "Check that PostgreSQL is running, and DATABASE_URL."
        )
        raise CommandError(f"The database cannot be used: {error}\n{hint}") from error
    except DatabaseError as error:
        if getattr(error.__cause__, "sqlite_errorname", "") not in DAMAGED:
            raise
        raise CommandError(
            f"The database is damaged: {error}\nStop the site, move tapete.sqlite3* out of "
            f"{settings.DATA_DIR}, and restore the latest backup in {own_backups.folder()}."
        ) from error


def _back_up_first(migrations_applied: int) -> None:
    try:
        copy = own_backups.before_upgrade(migrations_applied)
    except backups.BackupError as error:
        raise CommandError(
            f"The database was not upgraded, since no backup could be made first. {error}\n"
            "Mend that. Or back up to another disk with `tapete backup`, then run `tapete migrate`."
        ) from error
    logger.warning("Upgrading the database. It is kept as it was in %s", copy)


def allow_many_open_files() -> None:
    """Raises the limit on open files. Each socket is one, and the usual allowance is 1,024."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = max(allowed, FILES_ON_MACOS) if most == resource.RLIM_INFINITY else most
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))


def close_database() -> None:
    connection.close()
    if pool := getattr(connection, "pool", None):
        pool.close(timeout=1)


@contextmanager
def _migration_lock() -> Iterator[None]:
    if connection.vendor == "sqlite":
        with (settings.DATA_DIR / "migrate.lock").open("w") as file:
            locks.lock(file, locks.LOCK_EX)
            yield
        return
    # Its own connection, outside the pool, because failing to open it says why, where the pool
    # would only time out. The lock is a transaction's: PgBouncer keeps nothing longer.
    driver = connection.Database  # type: ignore[attr-defined]
    with (
        connection.wrap_database_errors,
        driver.connect(**connection.get_connection_params()) as holder,
    ):
        holder.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
        holder.execute("SELECT pg_advisory_xact_lock(%s)", [MIGRATION_LOCK])
        yield
