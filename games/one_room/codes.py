"""The short codes that open a table's big screen on a TV, where a link is too long to type."""

from django.core.cache import cache
from django.utils.crypto import get_random_string

from accounts.models import User
from games.rules.phrase import gettext_noop
from games.site import limits
from games.site.refusals import NotFoundError

LENGTH, LETTERS = 6, "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # nearly 900 million, with no look-alikes
LASTS_FOR = 600  # seconds


def issue(user: User, path: str) -> str:
    limits.spend("screen_code", user)
    while not cache.add(f"screen:{(code := get_random_string(LENGTH, LETTERS))}", path, LASTS_FOR):
        pass
    return code


def redeem(typed: str, who: object) -> str:
    """Gives the path that a code stands for, once."""
    limits.spend("screen_guess", who)
    code = "".join(each for each in typed.upper() if each in LETTERS)[: LENGTH + 1]
    path: str | None = cache.get(f"screen:{code}")
    if path is None:
        raise NotFoundError(
            gettext_noop("that code is wrong, or too old: ask for a new one at the table")
        )
    cache.delete(f"screen:{code}")
    return path
