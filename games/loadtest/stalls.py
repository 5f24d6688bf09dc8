"""How long a stranger's move waits while someone does the largest thing that the limits allow.

Each scene is a function for `Site.call`. It fills a new site, and lists the requests to make.
"""

import asyncio
import json
import time
from collections.abc import AsyncIterator, Sequence
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from games.clubs import running
from games.clubs.models import Club, Member, Role
from games.hosting.long_writes import TOO_LONG
from games.loadtest import history, stock
from games.loadtest.client import api_headers, fetch
from games.loadtest.crowds import FORM
from games.loadtest.programs import LoadTestError, scratch_folder
from games.loadtest.site import Site
from games.loadtest.tables import RemoteTable, seated_at
from games.lobby.tables import TablePlan
from games.matches.models import Ending, Match
from games.moderation import reports
from games.moderation.models import Refund, Report
from games.notifications import news
from games.notifications.models import BulkNotice
from games.site import limits
from games.tournaments import organising, rounds
from games.tournaments.models import MOST_ENTRANTS, Entry, Pairing, Tournament
from games.tournaments.plans import Plan

BETWEEN_MOVES = 0.1  # seconds
DAY = 86400
LEAGUE = Plan(name="League", game="drunkard", format="league", turn_seconds=DAY)
SWISS = Plan(name="Swiss", game="president", format="swiss", turn_seconds=30, rated=True)


class Act(NamedTuple):
    name: str
    method: str
    path: str
    body: str
    headers: dict[str, str]


async def stalls(entrants: int, seconds: float) -> AsyncIterator[str]:
    for scene in (league, late_in_a_league, live_swiss, many_matches, rated_past, club):
        with scratch_folder() as folder:
            site = Site(folder)
            site.manage("migrate")
            acts = [Act(*each) for each in site.call(scene, entrants)]
            strangers = site.call(stock.tables, len(acts))
            with site.new_server():
                await asyncio.to_thread(site.call, wait_for_the_worker)
                for act, stranger in zip(acts, strangers, strict=True):
                    async with seated_at([stranger], site.ports) as [table]:
                        yield await _measure(site, act, table)


async def _measure(site: Site, act: Act, table: RemoteTable) -> str:
    def perform() -> float:
        began = time.perf_counter()
        answer = fetch(site.ports[0], act.method, act.path, act.headers, act.body.encode())
        if answer.status >= 400 or "login" in answer.location:
            raise LoadTestError(f"{act.name}: {answer.status} {answer.body[:200]!r}")
        took = time.perf_counter() - began
        site.call(wait_for_the_worker)
        return took

    acting, waits = asyncio.create_task(asyncio.to_thread(perform)), []
    while not acting.done():
        waits.append(await table.move())
        await asyncio.sleep(BETWEEN_MOVES)
    verdict = "meets" if max(waits) <= TOO_LONG else "MISSES"
    return (
        f"{act.name}: answered in {acting.result():.1f} s; the slowest of a stranger's"
        f" {len(waits)} moves took {max(waits):.2f} s ({verdict} the target)"
    )


def wait_for_the_worker() -> None:
    while (
        Ending.objects.filter(pending=True).exists()
        or Tournament.objects.filter(due_at__lte=timezone.now()).exists()
        or BulkNotice.objects.exists()
        or Refund.objects.exists()
    ):
        time.sleep(0.2)


def league(size: int) -> list[Act]:
    tournament, users = _entered(LEAGUE, size)
    at, owner = f"tournaments/{tournament.pk}", users[0]
    return [
        _call(f"Announcing to {size} entrants", owner, f"{at}/announcements", text="Welcome"),
        _call(f"Starting a league of {size}", owner, f"{at}/start"),
        _call("Removing an entrant", owner, f"{at}/remove", name=users[1].username),
        _call("Cancelling the league", owner, f"{at}/cancel"),
        _call("Repeating it", owner, f"{at}/repeat"),
    ]


def late_in_a_league(size: int) -> list[Act]:
    tournament, users = _entered(LEAGUE, size)
    with transaction.atomic():
        rounds.start(tournament, rounds.ready(tournament), timezone.now())
        tournament.rounds = max(0, size - 10)
        tournament.save()
        ids = [user.pk for user in users]
        won = {"tournament": tournament, "over": True, "places": [1, 2]}
        for number in range(1, 1 + tournament.rounds):  # results alone, with no matches
            pairs = zip(ids[::2], (ids[1::2] * size)[number:], strict=False)
            Pairing.objects.bulk_create(
                Pairing(round=number, number=place, players=list(pair), **won)
                for place, pair in enumerate(pairs, 1)
            )
    rounds.visit(tournament)
    match = tournament.matches.exclude(seats__user=users[0]).earliest("pk")
    route = f"tournaments/{tournament.pk}/matches/{match.pk}/end"
    return [_call(f"A table's end, late in a league of {size}", users[0], route)]


def live_swiss(size: int) -> list[Act]:
    tournament, users = _entered(SWISS, size)
    at, owner = f"tournaments/{tournament.pk}", users[0]
    tournament.entrants.exclude(user=owner).update(checked_in=True)
    renamed = {"name": "Open", "game": SWISS.game, "format": SWISS.format, "turn_seconds": 60}
    return [
        _call(f"Editing a rated Swiss of {size}", owner, at, "PUT", **renamed, rated=True),
        _call("Opening its check-in", owner, f"{at}/check-in"),
        _call("Starting it", owner, f"{at}/start"),
        _staff("The staff's cancelling it", "games_tournament", "cancel", tournament.pk),
    ]


def many_matches(size: int) -> list[Act]:
    plan = TablePlan(game="drunkard", seats=2, turn_seconds=DAY)
    first, second = stock.new_users(2)
    with transaction.atomic():
        for number in range(size):
            stock.started(plan, [first, second] if number % 2 else [second, first])
    return [
        _call(f"A vacation with {size} matches", first, "me/vacation", days=7),
        _call("Coming back from it", first, "me/vacation", "DELETE"),
        _staff(
            "The staff's cancelling a match",
            "games_match",
            "cancel",
            Match.objects.earliest("pk").pk,
        ),
        _staff("Suspending that player", "accounts_user", "suspend", first.pk),
    ]


def rated_past(size: int) -> list[Act]:
    first, second, *_ = history.copy(history.rated_match(), range(4 * size))
    return [
        _staff("Vouching for a player", "accounts_user", "vouch", first.pk),
        _staff(
            f"Voiding all {4 * size} rated matches of one", "accounts_user", "void_all", second.pk
        ),
    ]


def club(size: int) -> list[Act]:
    size = size * limits.CLUB_MEMBERS // MOST_ENTRANTS
    owner, *others = _new_users(size)
    made = running.create(owner, name="Club", description="", entry=Club.Entry.OPEN)
    Member.objects.bulk_create(Member(club=made, user=each, role=Role.MEMBER) for each in others)
    for text in ("First", "Second", "Third"):
        running.announce(made, owner, text)
    while news.tell_more():
        pass
    first, second, _ = made.announcements.all()
    reports.report_text(others[0], made, "", second.pk)
    at = f"clubs/{made.pk}"
    plan = {"name": "Cup", "game": "drunkard", "format": "swiss", "turn_seconds": DAY}
    return [
        _call(f"Announcing to a club of {size}", owner, f"{at}/announcements", text="Fourth"),
        _call("Deleting an announcement", owner, f"{at}/announcements/{first.pk}", "DELETE"),
        _staff("The staff's removing one", "games_report", "remove_text", Report.objects.get().pk),
        _call("A new tournament in the club", owner, "tournaments", **plan, club=made.pk),
        _call("Banning a member", owner, f"{at}/members/{others[0]}", "PUT", role="banned"),
        _call("Closing the club", owner, at, "DELETE"),
    ]


@transaction.atomic
def _new_users(count: int) -> list[User]:
    users = stock.new_users(count)
    User.objects.update(email="player@example.org")  # so that each notice has its letter
    return users


def _entered(plan: Plan, size: int) -> tuple[Tournament, Sequence[User]]:
    users = _new_users(size)
    tournament = organising.create(users[0], plan)
    Entry.objects.bulk_create(Entry(tournament=tournament, user=user) for user in users)
    return tournament, users


def _call(label: str, user: User, route: str, method: str = "POST", /, **body: Any) -> Act:
    headers = api_headers(stock.token_of(user))
    return Act(label, method, f"/api/v1/{route}", json.dumps(body), headers)


def _staff(label: str, model: str, action: str, pk: object) -> Act:
    staff, _ = User.objects.get_or_create(username="staff", is_staff=True, is_superuser=True)
    headers = FORM | {"Cookie": f"{FORM['Cookie']}; {stock.session_cookie_of(staff)}"}
    body = urlencode({"action": action, "_selected_action": pk, "confirmed": "yes"})
    return Act(label, "POST", reverse(f"admin:{model}_changelist"), body, headers)
