"""The database and the cache."""

from typing import Any

from django.core.exceptions import ImproperlyConfigured
from environ import Env

from config.environment import DATA_DIR, number, text

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

_database: dict[str, Any] = Env.db_url_config(text("DATABASE_URL") or "sqlite:///tapete.sqlite3")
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
    _database["OPTIONS"] = {
        "connect_timeout": 5,
        "pool": {
            "min_size": 1,
            # The writer and each of the worker's jobs keep one; requests share the rest.
            "max_size": int(number("TAPETE_DATABASE_POOL", default=20)),
            "timeout": 4,
            # The pool doubles its pause after each failure. Giving up early makes the next
            # caller start afresh, so the site is back as soon as PostgreSQL is.
            "reconnect_timeout": 1,
        },
        **_database.get("OPTIONS", {}),
    }
else:
    raise ImproperlyConfigured(
        "DATABASE_URL must look like postgres://user:password@host/tapete. Unset it for SQLite."
    )
DATABASES = {"default": _database}

REDIS_URL = text("REDIS_URL")
if REDIS_URL and not REDIS_URL.startswith(("redis://", "rediss://", "unix://")):
    raise ImproperlyConfigured("REDIS_URL must look like redis://127.0.0.1:6379/0.")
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
    # Parts of pages. Each key names all that its part shows, so no process need tell another.
    "template_fragments": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "LOCATION": "fragments",
        "OPTIONS": {"MAX_ENTRIES": 5000},
    },
}
