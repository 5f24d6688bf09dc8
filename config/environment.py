"""What kind of site this is. The other settings modules build on these values."""

import os
import re
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Annotated, Any, TypeVar
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path
from pydantic import Field, TypeAdapter, ValidationError
from yarl import URL

Number = TypeVar("Number", int, float)


def text(name: str) -> str:
    """Reads a variable as it is. django-environ would take a leading "$" to name another one."""
    return os.environ.get(name, "").strip()


def one_of(name: str, *choices: str) -> str:
    """Reads a variable that must be one of the choices. The first is the default."""
    given = text(name).lower() or choices[0]
    if given not in choices:
        raise ImproperlyConfigured(f"{name} is {given!r}. Set it to {' or '.join(choices)}.")
    return given


def switch(name: str, *, default: bool) -> bool:
    return bool(_parsed(name, bool, default, "on or off"))


def number(name: str, *, default: Number) -> Number:
    """Reads a number that is not negative, and that is whole if the default is."""
    kind: Any = Annotated[type(default), Field(ge=0, allow_inf_nan=False)]
    found: Number = _parsed(name, kind, default, f"a number, such as {default}")
    return found


def _parsed(name: str, kind: Any, default: object, hint: str) -> Any:
    try:
        return TypeAdapter(kind).validate_python(text(name) or default)
    except ValidationError:
        raise ImproperlyConfigured(f"{name} is {text(name)!r}. Set it to {hint}.") from None


@contextmanager
def address(name: str, example: str) -> Iterator[str]:
    """Reads an address that may hold a password, which a parser's own error would quote."""
    given = text(name)
    try:
        # A "/" in the password ends the host early, and leaves the "@" in the path.
        if given and not re.match(r"[\w+]+://(?![^/]+/[^?]*@)", given):
            raise ValueError
        yield given
    except (ImproperlyConfigured, TypeError, ValueError):
        raise ImproperlyConfigured(
            f"{name} must look like {example}, with the user and the password percent-encoded: "
            "%2F for /, %40 for @, %23 for # and %3F for ?."
        ) from None


def origin(given: str) -> str:
    """Writes an origin as a browser does, with its name in ASCII and no default port."""
    url = URL(given.rstrip("/"))
    host = url.raw_host or ""
    if (
        url.scheme not in ("http", "https")
        or not re.fullmatch(r"[a-z0-9.-]+|[0-9a-f.:]+", host)  # Django answers 400 to any other
        or url != url.origin()
    ):
        raise ValueError
    return str(url.with_host(host.removesuffix(".")))


def origins(name: str) -> list[str]:
    try:
        return [origin(each) for each in text(name).replace(",", " ").split()]
    except ValueError:
        raise ImproperlyConfigured(
            f"{name} must list origins with no path, such as https://service.example.org"
        ) from None


DATA_DIR = Path(text("TAPETE_DATA_DIR") or user_data_path("tapete", appauthor=False))
DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
DEBUG = switch("TAPETE_DEBUG", default=False)

try:
    SITE_URL = text("TAPETE_SITE_URL") and origin(text("TAPETE_SITE_URL"))
except ValueError:
    raise ImproperlyConfigured(
        "TAPETE_SITE_URL must be a scheme and a host, with no path and no underscore, "
        "such as https://cards.example.org"
    ) from None
_site = urlsplit(SITE_URL)
SITE_HOST = _site.hostname or ""
PUBLIC_SITE = _site.scheme == "https"
PRIVATE_NETWORK = switch("TAPETE_PRIVATE_NETWORK", default=False)  # plain HTTP and no mail
LOCAL_URL = "http://127.0.0.1:8000"  # for links where there is no SITE_URL; `serve` corrects it

RATE_LIMITS = switch("TAPETE_RATE_LIMITS", default=True)
AUTO_REVIEWS = switch("TAPETE_AUTO_REVIEWS", default=True)  # of every match, unasked
HOUSE_ENTRANTS = switch("TAPETE_HOUSE_ENTRANTS", default=True)  # bots in the daily deals
BOT_PACE = number("TAPETE_BOT_PACE", default=0.9)  # seconds a move, on average


def secret_key_in(folder: Path) -> str:
    """Gives the site's key, made on first use. Processes that start together agree on one."""
    path = folder / "secret-key"
    if not path.exists():
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft:
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.fsync(draft.fileno())
            with suppress(FileExistsError):
                os.link(draft.name, path)
    return path.read_text().strip()
