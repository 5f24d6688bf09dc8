"""A day of the daily deals with 10,000 entrants: its pages against those with 1,000, and its close.

Every entrant has a place on all six boards, in a throwaway database. Their matches are bare rows,
but for a few real ones and 200 that are still in play at the close. Pages go through Django's test
client, signed in as the entrant who is last; a time is the best of several requests. While the
worker's steps close the day, another thread of the same process makes moves, as under `serve`.
"""

import gc
import threading
import time
from datetime import timedelta
from operator import call
from random import Random
from statistics import median

import time_machine
from django.db import connection, transaction
from django.test import Client

from benchmarks.in_process import (
    compare_sizes,
    insert_like,
    seconds_for,
    throwaway_database,
    throwaway_site,
)

SIZES = (1_000, 10_000)
REPEATS = 8
MOST_RATIO = 1.5
UNFINISHED = 200
MOST_HELD_UP = 0.1


def begin_day() -> None:
    """Plays real lines for the board's page to compare, and has the viewer resign every board."""
    from accounts.models import User
    from games.daily import days, entering, house, scoring
    from games.matches.commands import perform

    last = User.objects.create_user("last")
    for board in days.current().boards.all():
        house.enter(board, "plain", call)
        scoring.record(perform(entering.play(last, board).match.pk, days.forfeit).match)


@transaction.atomic
def grow_to(size: int, random: Random) -> None:
    from accounts.models import User
    from games.daily import days, entering, scoring
    from games.daily.models import Attempt, Entrant
    from games.matches.models import Match, Status
    from games.site import plain_sql

    day = days.current()
    names = [f"player-{number:05}" for number in range(day.entrants.count(), size)]
    insert_like(User(), [{"username": name, "name_key": name} for name in names])
    newcomers = User.objects.filter(daily_entries=None).values_list("pk", flat=True)
    insert_like(Entrant(day=day), [{"user_id": pk} for pk in newcomers])
    entrants = list(day.entrants.filter(attempts=None).values_list("pk", "user"))
    for board in day.boards.all():
        match, columns = entering.match_for(board), plain_sql.attributes(Match)
        match.status = Status.FINISHED
        rest = [getattr(match, name) for name in columns[1:]]
        plain_sql.insert(Match, columns, ([f"{board.number}x{pk}", *rest] for pk, _ in entrants))
        tries = [
            {"entrant_id": pk, "user_id": user, "match_id": f"{board.number}x{pk}", "place": place}
            for pk, user in entrants
            for place in [random.randint(1, 4)]
        ]
        insert_like(Attempt(board=board, ranked=True), tries)
        board.tally = [board.attempts.filter(place=place).count() for place in range(1, 5)]
        board.save()
    scoring.score_batch(day)
    while not day.is_scored:
        scoring.score_batch(day)


def measure(size: int) -> dict[str, float]:
    from accounts.models import User
    from games.daily.models import today
    from games.daily.standings import PAGE_SIZE

    client = Client(headers={"host": "localhost"})
    client.force_login(User.objects.get(username="last"))
    day, last = f"/daily/{today()}", f"?page={size // PAGE_SIZE}"
    pages = {  # an address, and something that its answer must hold
        "home": ("/", "Done: 6 of 6"),
        "day": (f"{day}/", f" of {size}"),
        "day, last page": (f"{day}/{last}", 'class="mine"'),
        "board": (f"{day}/1/", "/players/player-"),
        "board, last page": (f"{day}/1/{last}", "/players/player-"),
        "API, day": (f"/api/v1{day}", '"next": 2'),
        "API, day, last page": (f"/api/v1{day}{last}", '"next": null'),
        "API, board": (f"/api/v1{day}/boards/1", '"next": 2'),
        "API, board, last page": (f"/api/v1{day}/boards/1{last}", '"next": null'),
    }
    return {
        name: min(seconds_for(client, *page) for _ in range(REPEATS))
        for name, page in pages.items()
    }


def close_under_moves() -> tuple[float, list[float]]:
    """Gives how long the close took, and each move that was made meanwhile."""
    from accounts.models import User
    from games.daily import days, entering, scoring
    from games.daily.models import MonthlyStanding
    from games.lobby.tables import TablePlan, open_table
    from games.matches.commands import perform
    from games.matches.table import Table

    day = days.current()
    for number in range(UNFINISHED):
        entering.play(User.objects.create_user(f"idle-{number}"), days.board_of(day, 1))
    plan = TablePlan(game="president", seats=4, bots=["plain"] * 3, options={"hands": 30})
    tables = [open_table(User.objects.get(username="last"), plan) for _ in range(3)]

    def move(table: Table) -> None:
        seat = min(table.progress.turns)
        table.play(seat, table.match.rules.plain_move(table.position.view(seat)))

    def close() -> None:
        while days.close_due() or scoring.advance():
            pass
        connection.close()

    gc.freeze()  # as `serve` does
    gc.set_threshold(20_000, 5, 5)
    with time_machine.travel(day.closes + timedelta(seconds=1)):
        worker, began, took = threading.Thread(target=close), time.perf_counter(), list[float]()
        worker.start()
        while worker.is_alive():
            sent = time.perf_counter()
            perform(tables[len(took) % len(tables)].match.pk, move)
            took.append(time.perf_counter() - sent)
            time.sleep(0.01)
    assert MonthlyStanding.objects.count() == day.entrants.filter(bot="").count()
    return time.perf_counter() - began, took


def main() -> None:
    begin_day()
    compare_sizes(SIZES, grow_to, measure, MOST_RATIO)
    seconds, moves = close_under_moves()
    print(
        f"Closed in {seconds:.1f} s. Of {len(moves)} moves meanwhile, the median took"
        f" {median(moves) * 1e3:.0f} ms and the slowest {max(moves) * 1e3:.0f} ms:",
        "met" if max(moves) < MOST_HELD_UP else "MISSED",
    )


if __name__ == "__main__":
    with throwaway_site(DATABASE_URL=""), throwaway_database():
        main()
