"""What is logged. Everything goes to standard error, through `config.logs`."""

from config.environment import DEBUG, SITE_URL, one_of

_level = one_of("TAPETE_LOG_LEVEL", "info", "debug", "warning", "error", "critical").upper()

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "discreet": {
            "class": "logging.Formatter" if DEBUG else "config.logs.DiscreetFormatter",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "discreet"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "accounts": {"level": _level},
        "games": {"level": _level},
        # On a laptop, a line a request would bury the mail that is printed to the console.
        "games.hosting.middleware": {"level": _level if SITE_URL else "WARNING"},
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR"},  # a refusal already has its request's line
        "daphne.server": {"level": "ERROR"},  # its warning of a slow request quotes the path
        "psycopg.pool": {"level": "ERROR"},  # it would warn at every try to reconnect
    },
}
