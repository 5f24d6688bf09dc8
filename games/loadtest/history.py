"""What pages and the worker cost as finished matches pile up. It runs inside the throwaway site."""

import time
from collections.abc import Callable, Iterable, Sequence
from datetime import timedelta
from functools import partial
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import connection, transaction
from django.db.models import Max, Model
from django.test import Client
from django.urls import reverse

from accounts.models import User
from games.hosting import backups, health
from games.jobs import all_jobs
from games.ladders.models import RatingChange, Result, Standing
from games.loadtest import stock
from games.loadtest.programs import LoadTestError
from games.lobby.tables import TablePlan
from games.matches.models import Match, Seat
from games.site import plain_sql

SEATS = 4
MATCHES_A_PLAYER = 200  # the site gains players as it gains matches
REPEATS = 15


def costs_at(sizes: Sequence[int]) -> dict[str, list[float]]:
    """Gives by page or job: its CPU milliseconds on a site of each size."""
    stock.tables(20)
    model = rated_match()
    visitor, copies = None, 0
    files: list[Path] = []
    for size in sizes:
        while copies < size:
            players = copy(model, range(copies, copies := copies + MATCHES_A_PLAYER))
            visitor = visitor or players[0]
        if not files:  # signed in before any copy is made, so that each has the session
            actions = _actions(visitor or User.objects.earliest("pk"), model)
        files.append(settings.DATA_DIR / f"{len(files)}.sqlite3")
        backups.back_up(files[-1])
    return {name: _least_costs(act, files) for name, act in actions.items()}


def rated_match() -> Match:
    plan = TablePlan(game="president", seats=SEATS, turn_seconds=30)
    table = stock.started(plan, stock.new_users(SEATS))
    Match.objects.filter(pk=table.match.pk).update(rated=True)  # new accounts could not ask for it
    return stock.played(table).match


@transaction.atomic
def copy(match: Match, numbers: range) -> list[User]:
    """Copies the match many times between new players, with its ratings but without its log."""
    users, ids = stock.new_users(SEATS), {number: f"copy{number:08}" for number in numbers}
    ended = {n: match.created_at - timedelta(minutes=n) for n in numbers}
    _clone(match, ({"id": ids[n], "created_at": ended[n], "ended_at": ended[n]} for n in numbers))
    _clone(Result.objects.get(match=match), ({"match_id": ids[n], "number": n + 2} for n in ids))
    _clone(match.ending, ({"match_id": ids[n], "pending": False} for n in numbers))
    for user, seat in zip(users, Seat.objects.filter(match=match), strict=True):
        _clone(seat, ({"match_id": ids[n], "user_id": user.pk} for n in numbers))
        change = RatingChange.objects.get(result=match.pk, user=seat.user)
        _clone(change, ({"result_id": ids[n], "user_id": user.pk, "at": ended[n]} for n in numbers))
        for standing in Standing.objects.filter(user=seat.user):
            counts = {"matches": len(numbers), "played": len(numbers), "established": True}
            _clone(standing, [{"user_id": user.pk, "section": "ranked", **counts}])
    return users


def _clone(row: Model, changes: Iterable[dict[str, Any]]) -> None:
    model = type(row)
    values = {field.attname: getattr(row, field.attname) for field in model._meta.fields}
    clones = [values | change for change in changes]
    if isinstance(row.pk, int):
        last = model._base_manager.aggregate(last=Max("pk"))["last"]
        clones = [clone | {"id": pk} for pk, clone in enumerate(clones, last + 1)]
    plain_sql.insert(model, list(values), (list(each.values()) for each in clones))


def _actions(visitor: User, match: Match) -> dict[str, Callable[[], object]]:
    browser = Client(SERVER_NAME="localhost")
    User.objects.filter(pk=visitor.pk).update(is_staff=True)
    browser.force_login(visitor)

    def visit(address: str) -> None:
        if (status := browser.get(address).status_code) != 200:
            raise LoadTestError(f"{address} answered {status}.")

    names = ("home", "play", "my_matches", "archive")
    addresses = [
        *(reverse(name) for name in names),
        f"{reverse('archive')}?player={visitor.username}",
        reverse("player", args=[visitor.username]),
        reverse("ladder", args=[match.game]),
        reverse("replay", args=[match.pk]),
        reverse("admin:games_finding_changelist"),
        "/api/v1/me/turns",
    ]
    actions: dict[str, Callable[[], object]] = {each: partial(visit, each) for each in addresses}
    actions |= {f"worker: {job.name}": partial(_sweep, job.steps) for job in all_jobs()}
    actions["worker's lag"] = health.worker_lag
    return actions


def _sweep(steps: Iterable[Callable[[], object]]) -> None:
    for step in steps:
        step()


def _least_costs(act: Callable[[], object], files: Sequence[Path]) -> list[float]:
    """Measures on each database in turn, so that all feel the same noise, which only ever adds."""
    rounds = [[_cpu_ms(act, file) for file in files] for _ in range(REPEATS)]
    return [min(costs) for costs in zip(*rounds, strict=True)]


def _cpu_ms(act: Callable[[], object], file: Path) -> float:
    connection.close()
    connection.settings_dict["NAME"] = file
    act()  # opens the file, and fills its cache
    began = time.process_time()
    act()
    return 1000 * (time.process_time() - began)
