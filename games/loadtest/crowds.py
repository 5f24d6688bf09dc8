"""What ordinary people do all at once, to a site on which others are playing.

Each crowd is a pair of functions for `Site.call`: one prepares, and one acts and reports. `scale`
is 1 beside 250 tables, and smaller beside fewer.
"""

import json
import time
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import count
from math import ceil
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import urlencode

from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.core.management.color import no_style
from django.db import OperationalError, connection, transaction
from django.db.models import F, Sum
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from websockets.sync.client import connect

from accounts.models import User
from games.ladders import rebuild
from games.ladders.models import RatingChange, Standing
from games.loadtest import history, stock
from games.loadtest.client import call, fetch
from games.loadtest.programs import PATIENCE
from games.lobby import queue, queue_tables
from games.lobby.models import Pace
from games.lobby.tables import TablePlan
from games.matches import store
from games.matches.models import Match, Seat, Status
from games.matches.record import record_of
from games.moderation.voiding import void_match
from games.players.deletion import delete_account
from games.rules import GAMES

T = TypeVar("T")

# In plain seat order the cards often go round for ever, so the match runs to its limit.
ENDLESS = TablePlan(game="drunkard", seats=2, options={"pickup": "seat", "max_battles": 5000})
PASSWORD = "a long walk to Cadiz"
CSRF = "a" * 32
FAILED = "NOT as it should be: "  # opens a report
TIME_TO_SEAT_ALL = 30  # seconds
FORM = {
    "Cookie": f"csrftoken={CSRF}",
    "X-CSRFToken": CSRF,
    "Content-Type": "application/x-www-form-urlencoded",
}


def together(act: Callable[[T], object], crowd: Sequence[T]) -> str:
    with ThreadPoolExecutor(len(crowd)) as pool:
        return ", ".join(f"{n} {what}" for what, n in Counter(pool.map(act, crowd)).items())


def shorten_turns(seconds: int) -> None:
    Match.objects.filter(turn_seconds=600).update(turn_seconds=seconds, revision=F("revision") + 1)


def turns_lost(seconds: int) -> int:
    seats = Seat.objects.filter(match__turn_seconds=seconds)
    return int(seats.aggregate(all=Sum("misses", default=0))["all"])


def long_match(scale: float) -> str:
    wanted = Match.objects.filter(
        game=ENDLESS.game, status=Status.FINISHED, seq__gte=15_000 * scale
    )
    while not (match := wanted.first()):
        stock.played(stock.started(ENDLESS, stock.new_users(2)))
    return match.pk


def open_replays(port: int, scale: float, match_id: str) -> str:
    def visit(number: int) -> str:
        """Gives the page, and the record that its script then fetches."""
        paths = (f"/m/{match_id}/replay/", f"/api/v1/matches/{match_id}/record")
        answers = [fetch(port, "GET", path, {"Accept-Encoding": "gzip"}) for path in paths]
        return f"got {max(answer.status for answer in answers)}"

    return together(visit, range(ceil(60 * scale)))


def spectate(port: int, scale: float, match_id: str) -> str:
    def watch(query: str) -> str:
        address, events, message = f"ws://127.0.0.1:{port}/ws/v1/matches/{match_id}{query}", 0, {}
        with connect(address, max_size=None, proxy=None, open_timeout=PATIENCE) as socket:
            while "view" not in message:
                message = json.loads(socket.recv(PATIENCE))
                events += len(message.get("events", ()))
        return f"got {events} events"

    return together(watch, ["", "?pieces=1"] * ceil(30 * scale))


def big_record(scale: float) -> str:
    record, path = record_of(store.read(long_match(scale))), settings.DATA_DIR / "upload.json"
    texts = (json.dumps(record, indent=indent) for indent in count())
    path.write_text(next(text for text in texts if len(text) > 10_000_000 * scale))
    return str(path)


def upload(port: int, scale: float, path: str) -> str:
    with Path(path).open("rb") as file:
        body = encode_multipart(BOUNDARY, {"file": file})

    def send(number: int) -> str:
        kept = fetch(port, "POST", "/records/", FORM | {"Content-Type": MULTIPART_CONTENT}, body)
        return f"got {fetch(port, 'GET', kept.location).status if kept.location else kept.status}"

    return together(send, range(5))


def many_results(scale: float) -> str:
    match, size = history.rated_match(), history.MATCHES_A_PLAYER
    for first in range(0, ceil(70_000 * scale), size):
        history.copy(match, range(first, first + size))
    with connection.cursor() as cursor:  # the copies brought their own ids
        for sql in connection.ops.sequence_reset_sql(no_style(), [Seat, RatingChange, Standing]):
            cursor.execute(sql)
        cursor.execute("ANALYZE")
    return match.pk


def void(port: int, scale: float, match_id: str) -> str:
    void_match(Match.objects.get(pk=match_id))
    return _once(lambda: not rebuild.awaiting_rebuild(), "the ratings are rebuilt")


@transaction.atomic
def arrivals(scale: float) -> list[str]:
    users = stock.new_users(4 * ceil(125 * scale))
    return list(map(stock.token_of, users))


def join_queue(port: int, scale: float, tokens: list[str]) -> str:
    def wait_for_a_table(token: str) -> str:
        answer, ticket = call(port, token, "POST", "queue", game="president"), dict[str, Any]()
        while answer.status == 200 and time.monotonic() < began + PATIENCE:
            [ticket] = answer.json()["tickets"] or [{"status": "gone"}]
            if ticket["status"] in ("seated", "gone"):
                return str(ticket["status"])
            if ticket["status"] == "offered":
                answer = call(
                    port, token, "POST", "queue/accept", commitment=ticket["offer"]["commitment"]
                )
            else:
                time.sleep(2)
                answer = call(port, token, "POST", "queue/heartbeat")
        return f"not seated ({answer.status}, {ticket.get('status')})"

    began = time.monotonic()
    news = together(wait_for_a_table, tokens)
    took = time.monotonic() - began
    well = news == f"{len(tokens)} seated" and took <= TIME_TO_SEAT_ALL
    return _report(well, f"{news}, the last after {took:.1f} s")


def members(scale: float) -> list[str]:
    users = stock.new_users(ceil(30 * scale))
    User.objects.filter(pk__in=[user.pk for user in users]).update(password=make_password(PASSWORD))
    return [user.username for user in users]


def sign_in(port: int, scale: float, names: list[str]) -> str:
    """Signs everyone in from one address, as at a club."""

    def enter(name: str) -> str:
        body = urlencode({"login": name, "password": PASSWORD}).encode()
        answer = fetch(port, "POST", "/accounts/login/", FORM, body)
        return "signed in" if answer.location else f"refused ({answer.status})"

    news = together(enter, names)
    return _report(news == f"{len(names)} signed in", news)


@transaction.atomic
def slow_tables(scale: float) -> list[stock.Stocked]:
    tables = (stock.started(ENDLESS, stock.new_users(2)) for _ in range(ceil(20 * scale)))
    return [stock.stocked(table) for table in tables]


def flip_to_the_end(port: int, scale: float, tables: list[stock.Stocked]) -> str:
    seats = [
        (token, "PUT", f"matches/{table['id']}/orders")
        for table in tables
        for token in table["tokens"]
    ]
    together(lambda seat: call(port, *seat, flip="end").status, seats)
    playing = Match.objects.filter(pk__in=[table["id"] for table in tables], status=Status.PLAYING)
    return _once(lambda: not playing.exists(), f"{len(tables)} are played out")


def leavers(scale: float) -> int:
    return ceil(73 * scale)


def delete_while_paired(port: int, scale: float, tries: int) -> str:
    def attempt(act: Callable[[], object]) -> bool:
        try:
            act()
        except OperationalError:
            return False
        finally:
            connection.close()
        return True

    failed, pair = 0, partial(queue_tables.pair, GAMES["drunkard"], Pace.CORRESPONDENCE)
    for _ in range(tries):
        for user in (users := stock.new_users(2)):
            queue.enter(user, "drunkard", Pace.CORRESPONDENCE)
        with ThreadPoolExecutor(2) as pool:
            failed += not all(pool.map(attempt, [partial(delete_account, users[0]), pair]))
    return _report(not failed, f"{failed} of {tries} deadlocked")


def session(scale: float) -> str:
    return stock.session_cookie_of(stock.new_users(1)[0])


def export(port: int, scale: float, cookie: str) -> str:
    path = "/settings/data/everything.zip"
    answers = [fetch(port, "GET", path, {"Cookie": cookie}) for _ in range(11)]
    return _report(answers[-1].status == 429, f"the eleventh got {answers[-1].status}")


def _report(well: bool, news: str) -> str:
    return news if well else FAILED + news


def _once(condition: Callable[[], bool], news: str) -> str:
    give_up = time.monotonic() + 3 * PATIENCE
    while not condition():
        if time.monotonic() > give_up:
            return FAILED + news
        time.sleep(0.25)
    return news
