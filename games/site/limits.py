"""The limits on use, in one table. Each is far above what an honest player needs."""

import math
import time
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import IPv6Address, ip_address, ip_network

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest

from accounts.models import User
from games.rules.phrase import gettext_noop
from games.site.refusals import RateLimitedError, TooLargeError

MINUTE, HOUR, DAY = 60, 3600, 86400


@dataclass(frozen=True)
class Rate:
    times: int
    seconds: int


# Counted in the cache, which all processes share. allauth counts sign-ins and sign-ups itself.
RATES = {
    "announcement": Rate(20, HOUR),
    "api": Rate(1200, MINUTE),
    "chat": Rate(20, MINUTE),
    "claim": Rate(10, HOUR),  # to a seat
    "club": Rate(5, HOUR),
    "disturbance": Rate(10, DAY),  # letters and pushes that one person causes another
    "entry": Rate(60, HOUR),  # to a tournament or a club
    "export": Rate(10, HOUR),
    "guest": Rate(60, HOUR),
    "hint": Rate(60, MINUTE),
    "hook": Rate(10, HOUR),  # a group's chat connected, with its test
    "invitation": Rate(30, HOUR),
    "picture": Rate(60, MINUTE),  # drawn anew for a link's preview
    "puzzle": Rate(120, MINUTE),  # a move, a new start or a solution
    "push": Rate(60, HOUR),  # a device added, or a test
    "report": Rate(10, HOUR),
    "review": Rate(30, HOUR),
    "screen_code": Rate(60, HOUR),  # asked for
    "screen_guess": Rate(20, 10 * MINUTE),
    "series": Rate(60, HOUR),  # a change of its name, or of who plays next
    "position": Rate(30, HOUR),
    "socket": Rate(300, MINUTE),
    "table": Rate(120, HOUR),
    "tournament": Rate(20, HOUR),  # made or edited
    "upload": Rate(60, HOUR),
}
GUESTS_TOGETHER = 10  # the guests from one address share this many players' rates
MESSAGES = Rate(300, 10)  # on one socket

OPEN_TABLES = 20  # at which one player waits for others
SOCKETS_PER_PLAYER = 100  # on one server process, as is the next
SOCKETS_PER_ADDRESS = 200  # for spectators with no account: a whole club may share an address

# The rest hold even with TAPETE_RATE_LIMITS=off.
FOLLOWS = 300
RULE_SETS = 20  # that one player or club has saved
DEVICES = 10  # that get one player's pushes; one more replaces the oldest
CLUB_MEMBERS = 2000  # with those who ask to be

# In bytes.
UPLOAD_SIZE = 16 * 1024 * 1024  # a form with a file
REQUEST_SIZE = 1024 * 1024
API_REQUEST_SIZE = 64 * 1024
MESSAGE_SIZE = 4 * 1024
FRAME_SIZE = 128 * 1024  # beyond this a message is not even read, and its socket is closed
UNREAD_SIZE = 1024 * 1024  # what may pile up for a socket whose reader has stalled


def spend(name: str, who: object) -> None:
    """Counts one use by `who`: an account, its id, or an `address`. Refuses beyond the rate."""
    rate = RATES[name]
    if not settings.RATE_LIMITS:
        return
    _count(f"limit:{name}:{who.pk if isinstance(who, User) else who}", rate)
    if isinstance(who, User) and who.is_guest:  # anyone can make another
        _count(
            f"limit:{name}:guests:{who.origin}", Rate(GUESTS_TOGETHER * rate.times, rate.seconds)
        )


def allows(name: str, who: object) -> bool:
    """Does as `spend`, for what is left out beyond its rate and not refused."""
    try:
        spend(name, who)
    except RateLimitedError:
        return False
    return True


def _count(key: str, rate: Rate) -> None:
    now = time.time()
    ends = cache.get_or_set(key, now + rate.seconds, rate.seconds)
    if ends is None or ends <= now:
        cache.set(key, ends := now + rate.seconds, rate.seconds)
    if _one_more(f"{key}:{ends}", 2 * rate.seconds) > rate.times:
        raise too_often(ends - now)


def _one_more(counter: str, seconds: int) -> int:
    while True:
        with suppress(ValueError):  # there is no such counter yet
            return cache.incr(counter)
        if cache.add(counter, 1, seconds):
            return 1


def too_often(seconds_left: float) -> RateLimitedError:
    return RateLimitedError(
        gettext_noop("that is too often: try again in %(seconds)s s"),
        seconds=math.ceil(seconds_left),
    )


def too_large(most: int) -> TooLargeError:
    return TooLargeError(gettext_noop("that is too large: send at most %(most)s bytes"), most=most)


def require_room_for_table(already_open: int) -> None:
    if settings.RATE_LIMITS and already_open >= OPEN_TABLES:
        raise RateLimitedError(
            gettext_noop("you already wait at %(most)s open tables: leave one first"),
            most=OPEN_TABLES,
        )


def caller(request: HttpRequest) -> User | str:
    """Gives the `who` of a page's request: the account if it is signed in, else the address."""
    user = request.user
    return user if isinstance(user, User) else address(request.META.get("REMOTE_ADDR", ""))


def address(text: str) -> str:
    """Says who a caller with no account counts as. One IPv6 subscriber has a whole /64."""
    try:
        ip = ip_address(text)
    except ValueError:
        return "unknown"
    if isinstance(ip, IPv6Address):
        return str(ip.ipv4_mapped or ip_network((int(ip), 64), strict=False))
    return str(ip)
