"""Whatever takes more than one lock, raced against every other such thing, on PostgreSQL."""

from functools import partial
from itertools import combinations

import pytest
from django.core.management import call_command
from django.db import connection

from accounts.models import User
from games.ladders.void import void
from games.lobby import queue, seating
from games.matches.commands import perform
from games.membership import blocking, suspension, vacation
from games.membership.deletion import delete_account
from games.models.queue import Pace
from games.worker.ranked import serve_queues
from tests.ladders.results import resign
from tests.mailbox import DAY
from tests.play import at_once, person, plain_turn, start_match

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.slow]
ACTS = ("pair", "join", "move", "end", "void", "vacation", "block", "suspend", "delete")


def acts_around(ana, boris, staff):
    """Each concerns the same two players."""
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
        "block": partial(blocking.block, boris, ana),
        "suspend": partial(suspension.suspend, ana, by=staff),
        "delete": partial(delete_account, ana),
    }


def test_no_two_wait_for_each_other():
    if not connection.features.has_select_for_update:
        pytest.skip("only row locks can deadlock")
    staff = User.objects.create_superuser("staff")
    for number, pair in enumerate(combinations(ACTS, 2)):
        acts = acts_around(person(f"ana{number}"), person(f"boris{number}"), staff)
        at_once(*(acts[name] for name in pair))  # a deadlock is raised here
    call_command("verify")
