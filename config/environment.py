"""What kind of site this is. The other settings modules build on these values."""

import os
from pathlib import Path
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path


def text(name: str) -> str:
    """Empty if it is unset. django-environ would read a leading "$" as naming another variable."""
    return os.environ.get(name, "").strip()


def one_of(name: str, *choices: str) -> str:
    """The first is the default."""
    given = text(name).lower() or choices[0]
    if given not in choices:
        raise ImproperlyConfigured(f"{name} is {given!r}. Set it to {' or '.join(choices)}.")
    return given


def switch(name: str, *, default: bool) -> bool:
    given = text(name).lower()
    if given not in ("", "on", "true", "yes", "1", "off", "false", "no", "0"):
        raise ImproperlyConfigured(f"{name} is {given!r}. Set it to on or off.")
    return given in ("on", "true", "yes", "1") if given else default


def number(name: str, *, default: float) -> float:
    given = text(name)
    if given and not given.replace(".", "", 1).isdecimal():
        raise ImproperlyConfigured(f"{name} is {given!r}. Set it to a number, such as {default}.")
    return float(given or default)


DATA_DIR = Path(text("TAPETE_DATA_DIR") or user_data_path("tapete", appauthor=False))
DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
DEBUG = switch("TAPETE_DEBUG", default=False)

SITE_URL = text("TAPETE_SITE_URL").rstrip("/").lower()
_site = urlsplit(SITE_URL)
if SITE_URL and not (_site.scheme in ("http", "https") and _site.hostname and not _site.path):
    raise ImproperlyConfigured(
        f"TAPETE_SITE_URL is {SITE_URL!r}. Give a scheme and a host, with no path, "
        "such as https://cards.example.org"
    )
# As a browser writes an origin: without the scheme's own port.
SITE_URL = SITE_URL.removesuffix(":443" if _site.scheme == "https" else ":80")
SITE_HOST = _site.hostname or ""
PUBLIC_SITE = _site.scheme == "https"
PRIVATE_NETWORK = switch("TAPETE_PRIVATE_NETWORK", default=False)  # plain HTTP and no mail
LOCAL_URL = "http://127.0.0.1:8000"  # for links where there is no SITE_URL; `serve` corrects it

RATE_LIMITS = switch("TAPETE_RATE_LIMITS", default=True)
HOUSE_ENTRANTS = switch("TAPETE_HOUSE_ENTRANTS", default=True)  # bots in the daily deals
BOT_PACE = number("TAPETE_BOT_PACE", default=0.9)  # seconds a move, on average
