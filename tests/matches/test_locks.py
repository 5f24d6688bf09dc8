"""Whatever takes more than one lock, raced against every other such thing, on PostgreSQL."""

import re
from contextlib import suppress
from functools import partial
from itertools import combinations, count

import pytest
from django.core.management import call_command
from django.db import connection, transaction

from accounts.models import User
from games.clubs import members, running
from games.daily import days, entering, scoring
from games.lobby import queue, seating
from games.lobby.jobs import serve_queues
from games.lobby.models import Pace
from games.matches.commands import perform
from games.matches.jobs import pass_on
from games.moderation import suspension
from games.notifications import news
from games.notifications.models import BulkNotice
from games.players import blocking, vacation
from games.players.deletion import delete_account
from games.rules.errors import RefusalError
from games.series import hooks, regulars, rematches
from games.tournaments import entering as entries
from games.tournaments import organising, rounds
from games.tournaments.plans import Plan
from tests.ladders.results import resign, void
from tests.mailbox import DAY
from tests.play import at_once, person, plain_turn, start_match

pytestmark = pytest.mark.django_db(transaction=True)

# Each lock's place in the order that docs/programmers/architecture.md gives.
ORDER = {
    "games_club": 1,
    "games_tournament": 2,
    "queue": 3,
    "games_series": 3,
    "games_match": 4,
    "ladders": 5,
    "daily": 5,
    "games_bulknotice": 6,
    "accounts_user": 7,
}
LOCKING = re.compile(r'UPDATE "(\w+)"|SELECT .*? FROM "(\w+)".* FOR (?:NO KEY )?UPDATE(?! SKIP)')


def of_an_account(ana, boris, staff):
    return {
        "block": partial(blocking.block, boris, ana),
        "suspend": partial(suspension.suspend, ana, by=staff),
        "delete": partial(delete_account, ana),
    }


def at_tables(ana, boris, staff):
    rated = partial(start_match, "drunkard", seats=2, rated=True, turn_seconds=DAY)
    over, playing = resign(rated(people=[ana, boris]), boris.username), rated(people=[ana, boris])
    waiting = rated(people=[boris])
    for player in (ana, boris):
        queue.enter(player, "drunkard", Pace.CORRESPONDENCE)
    return {
        "pair": serve_queues,
        "join": partial(perform, waiting.match.pk, partial(seating.join, user=ana)),
        "move": partial(plain_turn, playing),
        "end": partial(resign, playing, boris.username),
        "void": partial(void, over.match),
        "vacation": partial(vacation.start, ana, 2),
        **of_an_account(ana, boris, staff),
    }


def in_a_club(ana, boris, staff):
    """It has a tournament to come and one in play. Deleting ana strikes her name from all three."""
    club = running.create(boris, name=f"{ana} club", description="", entry="open")
    members.join(club, ana)
    members.join(club, staff)
    members.join(club, person(f"{ana}x"))
    plan = Plan(name=f"{ana} cup", game="drunkard", format="league", turn_seconds=DAY, rated=True)
    coming, playing = (organising.create(boris, plan, club) for _ in range(2))
    for tournament in (coming, playing):
        for player in (ana, boris, person(f"{ana}x")):
            entries.join(tournament, player)
    organising.start(playing, boris)
    over, table = playing.matches.filter(seats__user=ana)[:2]
    perform(over.pk, partial(seating.leave, user=over.seats.exclude(user=ana).get().user))

    said = club.announcements.create(author=ana, text="Tonight")
    readers = [boris.pk] * (2 * news.READERS_PER_STEP)
    about = {"club": club, "announcement": said, "sender": ana, "readers": readers}
    BulkNotice.objects.create(kind="club", news="said", by_mail=False, **about)

    def afresh(act, row, *arguments):
        return lambda: act(type(row).objects.get(pk=row.pk), *arguments)

    return {
        "promote": afresh(members.set_role, club, boris, ana, "admin"),
        "close": afresh(running.close, club, boris),
        "start": afresh(organising.start, coming, boris),
        "end table": afresh(organising.end_table, playing, boris, table.pk),
        "withdraw": afresh(entries.withdraw, playing, ana),
        "tell": news.tell_more,
        "next round": lambda: (pass_on(), rounds.visit_due()),
        "vacation": partial(vacation.start, ana, 2),
        "delete": partial(delete_account, ana),
    }


def in_the_daily_deals(ana, boris, staff):
    day = days.current()
    table = entering.play(ana, days.board_of(day, 1))
    return {
        "begin": partial(entering.play, ana, days.board_of(day, 2)),
        "end": lambda: (resign(table, ana.username), pass_on()),
        "close": lambda: scoring.record(perform(table.match.pk, days.forfeit).match),
        "strike": partial(entering.set_struck, day.entrants.get(user=ana), struck=True),
        "delete": partial(delete_account, ana),
    }


def in_a_series(ana, boris, staff):
    over = resign(start_match("drunkard", people=[ana, boris], turn_seconds=DAY), boris.username)
    series = rematches.rematch(ana, over.match.pk).match.series
    return {
        "rematch": partial(rematches.rematch, boris, over.match.pk),
        "skip": partial(regulars.choose, series, boris, regulars.Next.SKIP, automatic=False),
        "connect": partial(hooks.connect, series, ana, "https://discord.com/api/webhooks/1/x"),
        "delete": partial(delete_account, ana),
    }


@pytest.fixture(params=[at_tables, in_a_club, in_the_daily_deals, in_a_series])
def scene(request, settings):
    """Each call sets it up anew, and gives acts that all concern the same two players."""
    if not connection.features.has_select_for_update:
        pytest.skip("only row locks can deadlock")
    settings.HOUSE_ENTRANTS = False
    staff, numbers = User.objects.create_superuser("staff"), count()

    def set_up():
        number = next(numbers)
        return request.param(person(f"ana{number}"), person(f"boris{number}"), staff)

    return set_up


def test_no_two_wait_for_each_other(scene):
    for pair in combinations(scene(), 2):
        acts = scene()
        at_once(*(acts[name] for name in pair))  # a deadlock is raised here
    call_command("verify")


def test_each_takes_its_locks_in_order(scene):
    """A race finds a fault only by luck. This finds it every time."""
    held, made, taken, faults = [], [], set(), set()

    def watch(execute, sql, parameters, many, context):
        if sql.startswith('INSERT INTO "games_match" '):
            made.append(parameters[0])  # nobody else can hold it yet
        found = connection.in_atomic_block and LOCKING.match(sql)
        if found and not any(each in str(parameters) for each in made):
            table = found[1] or found[2]
            name = parameters[0] if table == "games_lock" else table
            if name in ORDER and name not in held:
                faults.update(f"{act}: {name} after {h}" for h in held if ORDER[h] > ORDER[name])
                held.append(name)
                taken.add(name)
                transaction.on_commit(held.clear)
        return execute(sql, parameters, many, context)

    for act in scene():
        perform_it = scene()[act]
        held.clear()
        with connection.execute_wrapper(watch), suppress(RefusalError):
            perform_it()
    assert faults == set()
    assert {"games_match", "accounts_user"} <= taken
