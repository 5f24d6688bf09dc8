"""What is offered can be done, and nobody loses by surprise."""

from functools import partial

import pytest
from django.utils import timezone

from games.lobby import seating
from games.matches.commands import perform
from games.matches.models import Match, Seat, Status
from games.notifications import inbox
from games.notifications.models import Kind
from tests.ladders.results import resign
from tests.mailbox import DAY
from tests.play import fresh, person, start_match
from tests.visitor import Visitor

pytestmark = pytest.mark.usefixtures("time")
DUEL = {"game": "drunkard", "seats": 2}


@pytest.fixture
def ana(time):
    return Visitor("ana")


@pytest.fixture
def boris(time):
    return Visitor("boris")


def finished(**plan):
    return f"/matches/{resign(start_match('drunkard', **plan), 'ana').match.pk}"


def kinds_for(name):
    return set(inbox.items_of(person(name)).values_list("kind", flat=True))


def test_a_rematch_that_its_sender_has_left_is_no_longer_offered(ana, boris):
    match = finished()
    again = ana.api("post", f"{match}/rematch").json()["id"]
    assert boris.api("get", match).json()["rematch"] == again
    ana.api("post", f"/matches/{again}/leave")
    assert boris.api("get", match).json()["rematch"] is None
    assert Kind.INVITED not in kinds_for("boris")


def test_a_rematch_that_started_without_someone_is_not_offered_to_them(ana, boris):
    match = finished()
    again = ana.api("post", f"{match}/rematch").json()["id"]
    ana.api("post", f"/matches/{again}/bots", level="easy")
    assert boris.api("get", match).json()["rematch"] is None


def test_the_sender_of_one_rated_rematch_too_many_is_refused_with_the_reason(ana):
    match = [finished(rated=True, turn_seconds=DAY) for _ in range(3)][-1]
    refused = ana.api("post", f"{match}/rematch")
    assert refused.status_code == 403
    assert "limit of 3 rated matches" in refused.json()["error"]["message"]
    assert "limit of 3" in ana.api("get", f"{match}/result").json()["rematch_refusal"]
    assert not Match.objects.filter(status=Status.OPEN).exists()


def test_a_program_cannot_be_invited_to_a_rated_table(ana):
    program = person("robot")
    program.is_bot = True
    program.save()
    refused = ana.api("post", "/matches", rated=True, turn_seconds=DAY, invite=["robot"], **DUEL)
    assert refused.status_code == 403
    assert "robot is marked as a program" in refused.json()["error"]["message"]


def test_three_refusals_end_the_asking_for_a_day(ana, boris, time):
    match = finished()
    for _ in range(3):
        again = ana.api("post", f"{match}/rematch").json()["id"]
        boris.api("post", f"/matches/{again}/decline")
        ana.api("post", f"/matches/{again}/leave")
    assert ana.api("post", f"{match}/rematch").status_code == 403
    assert ana.api("post", "/matches", invite=["boris"], **DUEL).status_code == 403
    time.passes(hours=25)
    assert ana.api("post", f"{match}/rematch").status_code == 200


def test_a_block_takes_down_offers_and_parts_two_who_already_sit_together(ana, boris):
    match = finished()
    ana.api("post", f"{match}/rematch")
    table = start_match(seats=3)
    boris.post("/settings/blocks/add/", {"name": "ana"})
    assert boris.api("get", match).json()["rematch"] is None
    assert boris.api("get", "/me/invitations").json()["invitations"] == []
    assert fresh(table).users == [person("ana")]
    assert Kind.REMOVED in kinds_for("boris")


def test_a_live_table_waits_for_a_host_who_has_gone(ana, boris, time):
    match = ana.api("post", "/matches", turn_seconds=30, private=True, **DUEL).json()["id"]
    Seat.objects.update(watching_until=timezone.now())
    time.passes(hours=20)
    view = boris.api("post", f"/matches/{match}/join").json()
    assert (view["status"], view["awaited"]) == ("open", ["ana"])
    assert kinds_for("ana") == {Kind.AWAITED}
    assert ana.api("post", f"/matches/{match}/join").json()["status"] == "playing"
    assert Kind.AWAITED not in kinds_for("ana")


def test_a_table_that_programs_fill_with_no_socket_starts_at_once(ana, boris, time):
    match = ana.api("post", "/matches", turn_seconds=30, **DUEL).json()["id"]
    time.passes(minutes=10)
    assert boris.api("post", f"/matches/{match}/join").json()["status"] == "playing"


def test_leaving_a_table_that_has_just_filled_is_no_resignation(ana):
    table = start_match()
    assert ana.api("post", f"/matches/{table.match.pk}/leave").status_code == 409
    assert not any(seat.left for seat in fresh(table).seats)


def test_a_removed_player_is_told_and_the_host_can_ask_them_back(ana, boris):
    table = start_match(seats=3)
    page, match = table.match.get_absolute_url(), f"/matches/{table.match.pk}"
    perform(table.match.pk, partial(seating.remove_player, host=person("ana"), name="boris"))
    assert kinds_for("boris") == {Kind.REMOVED}
    assert "The host removed you" in boris.get(page).text
    ana.api("post", f"{match}/invitations", name="boris")
    assert kinds_for("boris") == {Kind.INVITED}
    assert ">Decline</button>" in boris.get(page).text
    assert boris.api("post", f"{match}/join").json()["seat"] == 1
