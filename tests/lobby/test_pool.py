"""The queue and the public rated tables with its settings are one pool."""

import pytest
from django.utils import timezone

from accounts.models import Block
from games.lobby import queue
from games.lobby.jobs import serve_queues
from games.lobby.models import Offer, Pace, Ticket
from games.lobby.tables import TablePlan, open_table
from games.matches.models import Match, Seat, Status
from games.players import vacation
from tests.lobby.test_queue import accept, enter, statuses, wait
from tests.mailbox import DAY
from tests.play import fresh, person
from tests.visitor import Visitor

pytestmark = pytest.mark.usefixtures("time")
BY_MAIL = {"game": "president", "pace": Pace.CORRESPONDENCE}


def rated_table(**plan):
    plan = {"game": "president", "seats": 4, "rated": True, "turn_seconds": DAY} | plan
    return open_table(person("ana"), TablePlan(**plan))


def names_at(table):
    return {user.username for user in fresh(table).users}


def test_tickets_fill_a_like_table_before_they_open_another():
    table = rated_table()
    enter("boris", "carmen", "dasha", "eva", **BY_MAIL)
    assert names_at(table) == {"ana", "boris", "carmen", "dasha"}
    assert Match.objects.get().status == Status.PLAYING
    assert statuses()["eva"] == "waiting"


@pytest.mark.parametrize(
    "plan",
    [{"private": True}, {"rated": False}, {"turn_seconds": 2 * DAY}, {"options": {"hands": 5}}],
)
def test_a_table_that_differs_gets_nobody_from_the_queue(plan):
    table = rated_table(**plan)
    enter("boris", "carmen", "dasha", **BY_MAIL)
    assert names_at(table) == {"ana"}


def test_nobody_is_brought_to_someone_whom_they_have_blocked():
    table = rated_table()
    Block.objects.create(by=person("boris"), blocked=person("ana"))
    enter("boris", "carmen", "dasha", "eva", **BY_MAIL)
    assert names_at(table) == {"ana", "carmen", "dasha", "eva"}


def test_those_at_a_like_table_are_counted_with_the_queue():
    rated_table()
    enter("boris", **BY_MAIL)
    assert queue.waiting(timezone.now()) == {("president", "correspondence"): 2}


def test_three_who_have_waited_are_offered_a_table_of_three(time):
    three = ("ana", "boris", "carmen")
    enter(*three, game="president")
    wait(time, 25, *three)
    assert not Offer.objects.exists()
    wait(time, 6, *three)
    for name in three:
        accept(name)
    match = Match.objects.get()
    assert (match.status, match.size, match.rated) == (Status.PLAYING, 3, True)


def test_a_host_is_asked_before_their_table_starts_short_and_keeps_it_after_a_no(time):
    table = rated_table(turn_seconds=30)
    enter("boris", "carmen", game="president")
    time.passes(seconds=25)
    Seat.objects.update(watching_until=None)
    wait(time, 0, "boris", "carmen")
    wait(time, 6, "boris", "carmen")
    assert statuses() == dict.fromkeys(("ana", "boris", "carmen"), "offered")
    queue.leave(person("ana"), "president", Pace.LIVE)
    serve_queues()
    assert statuses() == {"boris": "offered", "carmen": "offered"}
    assert (Offer.objects.get().match, Offer.objects.get().bots) == (None, 2)
    assert (fresh(table).match.status, names_at(table)) == (Status.OPEN, {"ana"})


def test_a_player_on_vacation_keeps_the_ticket_and_is_not_paired(time):
    enter("ana", pace=Pace.CORRESPONDENCE)
    vacation.start(person("ana"), days=3)
    enter("boris", pace=Pace.CORRESPONDENCE)
    assert Ticket.objects.unused().count() == 2
    vacation.end(person("ana"))
    serve_queues()
    assert Match.objects.get().status == Status.PLAYING


def test_someone_about_to_open_such_a_table_is_shown_who_waits():
    rated_table()
    enter("boris", **BY_MAIL)
    form = {"seats": 4, "bots": 0, "turn_seconds": DAY, "rated": "on"}
    verdict = Visitor("carmen").post("/play/", form, headers={"HX-Request": "true"})
    assert "Already waiting for such a table: ana, boris." in verdict.text


def test_two_in_the_queue_fill_a_table_for_three():
    table = rated_table(seats=3)
    assert "Nobody is" not in Visitor("boris").get("/play/").text
    enter("boris", "carmen", **BY_MAIL)
    assert names_at(table) == {"ana", "boris", "carmen"}
    assert Match.objects.get().status == Status.PLAYING


def test_two_in_the_live_queue_are_offered_a_table_for_three():
    table = rated_table(seats=3, turn_seconds=30)
    enter("boris", "carmen", game="president")
    accept("boris"), accept("carmen")
    assert (fresh(table).match.status, names_at(table)) == (
        Status.PLAYING,
        {"ana", "boris", "carmen"},
    )


def test_the_lobby_does_not_say_that_nobody_waits_while_someone_is_in_the_queue():
    enter("boris", **BY_MAIL)
    assert "Nobody is" not in Visitor("ana").get("/play/").text
