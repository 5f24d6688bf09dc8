"""The database and the cache."""

from typing import Any

from django.core.exceptions import ImproperlyConfigured
from environ import Env

from config.environment import DATA_DIR, address, number

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Hosted databases put these in their addresses for other clients. PostgreSQL's own refuses them.
_NOT_FOR_US = ("pgbouncer", "connection_limit", "pool_timeout")

with address("DATABASE_URL", "postgres://user:password@host/tapete") as _url:
    _database: dict[str, Any] = Env.db_url_config(_url or "sqlite:///tapete.sqlite3")
if _database.get("ENGINE") == "django.db.backends.sqlite3":
    _database["ENGINE"] = "config.sqlite3"
    _database["CONN_MAX_AGE"] = None  # a new one would read the whole schema again
    _database["NAME"] = DATA_DIR / _database["NAME"]
    _database["OPTIONS"] = {
        # A deferred transaction fails at once when it turns into a write; this one waits.
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
    }
elif _database.get("ENGINE") == "django.db.backends.postgresql":
    _database["CONN_HEALTH_CHECKS"] = True
    # Through PgBouncer nothing outlasts a transaction, and these cursors would.
    _database["DISABLE_SERVER_SIDE_CURSORS"] = True
    _database["OPTIONS"] = {
        "connect_timeout": 5,
        "pool": {
            "min_size": 1,
            # The writer, the reader and `Changes` keep one each. Requests and jobs share the rest.
            "max_size": number("TAPETE_DATABASE_POOL", default=20),
            "timeout": 4,
            # The pool doubles its pause after each failure. Giving up early makes the next
            # caller start afresh, so the site is back as soon as PostgreSQL is.
            "reconnect_timeout": 1,
        },
        **{k: v for k, v in _database.get("OPTIONS", {}).items() if k not in _NOT_FOR_US},
    }
else:
    raise ImproperlyConfigured(
        "DATABASE_URL must look like postgres://user:password@host/tapete. Unset it for SQLite."
    )
DATABASES = {"default": _database}

with address("REDIS_URL", "redis://user:password@host:6379/0") as REDIS_URL:
    if REDIS_URL:
        from redis import ConnectionPool

        ConnectionPool.from_url(REDIS_URL).make_connection()  # it connects only when used
CACHES: dict[str, dict[str, Any]] = {
    "default": (
        {"BACKEND": "config.cache.SharedCache", "LOCATION": REDIS_URL, "KEY_PREFIX": "tapete"}
        if REDIS_URL
        else {
            "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
            # At the default of 300, a busy minute would push out the rate limits' counts.
            "OPTIONS": {"MAX_ENTRIES": 100_000},
        }
    ),
    "local": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", "LOCATION": "local"},
    # Parts of pages. Each key names all that its part shows, so no process need tell another.
    "template_fragments": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "LOCATION": "fragments",
        "OPTIONS": {"MAX_ENTRIES": 5000},
    },
}
