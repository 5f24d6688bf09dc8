"""Hard bots fill a rated table of two people, and the queue keeps to the limit on meetings."""

import pytest
from django.utils import timezone

from games.lobby import matchmaking, queue
from games.lobby.jobs import serve_queues
from games.lobby.models import Offer, Pace, Ticket
from games.matches import store
from games.matches.models import Match, Status
from tests.ladders.results import finish
from tests.lobby.test_pool import BY_MAIL, rated_table
from tests.lobby.test_queue import accept, enter, statuses, wait
from tests.play import person
from tests.visitor import Visitor

pytestmark = pytest.mark.usefixtures("time")
TWO = ("ana", "boris")


def playing():
    table = store.read(Match.objects.get(status=Status.PLAYING).pk)
    assert table.match.rated
    return sorted(user.username for user in table.users), table.bots


@pytest.mark.parametrize(
    ("game", "seats", "bots", "refusal"),
    [
        ("president", 3, ["hard"], None),
        ("president", 6, ["hard"] * 4, None),
        ("president", 4, ["hard"] * 3, "at least two people"),
        ("president", 4, ["hard", "plain"], "only hard bots"),
        ("drunkard", 2, ["hard"], "people only"),
    ],
)
def test_which_bots_a_rated_table_opens_with(game, seats, bots, refusal):
    plan = {"game": game, "seats": seats, "bots": bots, "rated": True, "turn_seconds": 60}
    answer = Visitor("ana").api("post", "/matches", **plan)
    assert answer.status_code == (422 if refusal else 201)
    assert refusal is None or refusal in answer.json()["error"]["message"]


def test_a_host_can_neither_fill_nor_start_a_rated_table_alone_with_bots():
    path, ana = f"/matches/{rated_table().match.pk}", Visitor("ana")
    assert ana.api("post", f"{path}/bots", level="hard").status_code == 422
    assert ana.api("post", f"{path}/bots", level="hard", count=2).status_code == 200
    assert ana.api("post", f"{path}/bots", level="hard").status_code == 422
    assert ana.api("post", f"{path}/start").status_code == 422
    Visitor("boris").api("post", f"{path}/join")
    assert playing() == (list(TWO), ["hard"] * 2)


def test_the_queue_offers_bots_to_two_after_its_usual_wait(time):
    enter(*TWO, game="president")
    wait(time, 29, *TWO)
    assert not Offer.objects.exists()
    wait(time, 1, *TWO)
    [ticket] = Visitor("ana").api("get", "/queue").json()["tickets"]
    assert [ticket["offer"][key] for key in ("seats", "accepted", "bots")] == [4, 2, 2]
    for name in TWO:
        accept(name)
    assert playing() == (list(TWO), ["hard"] * 2)


def test_whoever_refuses_bots_keeps_their_place_and_takes_a_table_of_three(time):
    enter(*TWO, game="president")
    wait(time, 30, *TWO)
    accept("boris")
    since = Ticket.objects.get(user__username="ana").created_at
    Visitor("ana").api("post", "/queue", game="president", bots=False)
    Visitor("ana").api("post", "/queue", game="president")
    wait(time, 1, *TWO)
    assert statuses() == dict.fromkeys(TWO, "waiting")
    assert Ticket.objects.get(user__username="ana").created_at == since
    enter("carmen", game="president")
    assert (Offer.objects.get().bots, Offer.objects.get().tickets.count()) == (0, 3)


def test_by_correspondence_bots_come_after_a_day_to_those_who_take_them(time):
    queue.enter(person("carmen"), "president", Pace.CORRESPONDENCE, bots=False)
    enter("ana", **BY_MAIL)
    wait(time, 86400)
    assert not Match.objects.exists()
    queue.enter(person("carmen"), "president", Pace.CORRESPONDENCE, bots=True)
    serve_queues()
    assert playing() == (["ana", "carmen"], ["hard"] * 2)


def test_one_at_a_live_table_and_one_in_the_queue_are_both_asked_about_bots(time):
    table = rated_table(turn_seconds=30)
    enter("boris", game="president")
    wait(time, 30, "boris")
    for name in TWO:
        accept(name)
    assert (playing(), Match.objects.get()) == ((list(TWO), ["hard"] * 2), table.match)


def test_a_bot_added_during_an_offer_is_not_forced_on_those_who_accept(time):
    table = rated_table(turn_seconds=30)
    enter("boris", "carmen", game="president")
    wait(time, 30, "boris", "carmen")
    Visitor("ana").api("post", f"/matches/{table.match.pk}/bots", level="hard", count=1)
    for name in (*TWO, "carmen"):
        accept(name)
    assert Match.objects.get().status == Status.OPEN


def test_the_queue_seats_a_pair_three_times_a_day_and_then_looks_for_others(time):
    finish(*TWO, times=3)
    enter(*TWO)
    assert not Offer.objects.exists()
    assert "the queue looks for others: boris." in Visitor("ana").get("/play/").text
    enter("carmen")
    assert statuses() == {"ana": "offered", "boris": "waiting", "carmen": "offered"}


def test_a_pair_that_waits_by_correspondence_is_seated_when_the_day_is_over(time):
    first = finish(*TWO, times=3).started_at
    time.passes(hours=1)
    enter(*TWO, pace=Pace.CORRESPONDENCE)
    assert (matchmaking.next_chance(timezone.now()) - first).total_seconds() == 86400
    wait(time, 23 * 3600)
    assert playing() == (list(TWO), [])
