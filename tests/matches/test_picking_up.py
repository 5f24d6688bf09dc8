"""What helps a player back into a match: the tracker, notes, unread chat and the list."""

import re

import pytest
from django.urls import reverse
from django.utils.html import strip_tags

from games.chat import lines, muting
from games.chat.models import Notes
from games.players import export
from games.players.deletion import delete_account
from games.series.rematches import rematch
from tests.play import person, play_until, start_match

pytestmark = pytest.mark.django_db

DAY = 86400


@pytest.fixture
def call(client):
    def send(name, method, table, route, **body):
        client.force_login(person(name))
        address = f"/api/v1/matches/{table.match.pk}/{route}"
        return getattr(client, method)(address, body, content_type="application/json")

    return send


def test_the_tracker_is_on_by_correspondence_unless_declined_and_a_rematch_keeps_it():
    assert start_match(turn_seconds=DAY).match.tracker
    assert not start_match(turn_seconds=DAY, tracker=False).match.tracker
    assert not start_match(turn_seconds=60).match.tracker
    over = play_until(start_match(tracker=True, options={"hands": 1}))
    assert rematch(person("ana"), over.match.pk).match.tracker


def test_notes_are_private_exported_and_deleted_with_the_account(call):
    table, text = start_match(), "boris has no <twos>\n\nlead low"
    assert call("ana", "put", table, "notes", text=f"{text}\0").json() == {"text": text}
    assert call("ana", "put", table, "notes", text="x" * 2001).status_code in (400, 422)
    assert call("ana", "get", table, "notes").json() == {"text": text}
    assert call("boris", "get", table, "notes").json() == {"text": ""}
    assert call("carmen", "put", table, "notes", text="mine").status_code == 403
    assert export.account_of(person("ana"))["notes"] == [{"match": table.match.pk, "text": text}]
    delete_account(person("ana"))
    assert not Notes.objects.exists()


def test_the_list_marks_chat_until_it_is_read_but_not_ones_own_or_a_muted_players(call, client):
    def is_marked():
        client.force_login(person("ana"))
        return "New messages" in client.get("/matches/mine/").text

    table = start_match(people=3)
    muting.mute(person("ana"), person("carmen"))
    lines.say(table, person("ana"), "hello")
    lines.say(table, person("carmen"), "hola")
    assert not is_marked()
    line = lines.say(table, person("boris"), "privet")
    assert is_marked()
    for up_to in (10**30, 1):
        assert call("ana", "post", table, "chat/read", up_to=up_to).status_code == 204
    assert call("ana", "get", table, "chat").json()["read_up_to"] == line.pk
    assert not is_marked()
    lines.say(table, person("boris"), "poka")
    assert is_marked()


def test_the_list_tells_how_each_match_stands(client):
    table = play_until(start_match(turn_seconds=DAY), lambda table: table.position.stage == 2)
    [awaited] = table.progress.turns
    waiter, position = 1 - awaited, table.position
    client.force_login(table.seats[waiter].user)
    words = re.sub(r"\s+", " ", strip_tags(client.get("/matches/mine/").text))
    own, other = (f"{len(position.cards[n])} {position.scores[n]}" for n in (waiter, awaited))
    name = table.seats[awaited].name
    assert f"In hand 2 Cards Points You {own} {name} {other} Their time runs out" in words


@pytest.mark.parametrize(("turn_seconds", "calls"), [(DAY, False), (60, True), (None, True)])
def test_only_the_start_of_a_live_match_interrupts_another_table(client, turn_seconds, calls):
    start_match(turn_seconds=turn_seconds)
    client.force_login(person("ana"))
    for page, shown in (("/", True), ("/m/another/", calls)):
        assert ("has started" in client.get(reverse("calls"), {"page": page}).text) == shown


@pytest.mark.parametrize(("turn_seconds", "on_top"), [(DAY, False), (60, True), (None, True)])
def test_a_match_that_may_move_at_any_moment_heads_the_home_page(client, turn_seconds, on_top):
    table = start_match(turn_seconds=turn_seconds)
    client.force_login(next(seat.user for seat in table.seats if seat.turn is None))
    page = client.get("/").text
    assert (page.index(f"go-{table.match.pk}") < page.index('id="play"')) == on_top


def test_a_table_does_not_repeat_the_rematch_that_it_offers(client, call):
    table = play_until(start_match())
    call("ana", "post", table, "rematch")
    client.force_login(next(seat.user for seat in table.seats if seat.name != "ana"))
    for page, shown in ((table.match.get_absolute_url(), False), ("/m/another/", True)):
        assert ("invites you" in client.get(reverse("calls"), {"page": page}).text) == shown


def test_a_plan_is_given_through_the_api_and_can_be_sent_back(call):
    table = start_match(turn_seconds=DAY)
    [leader] = table.progress.turns
    name, hand = table.seats[1 - leader].name, table.position.cards[1 - leader]
    plan = {"answer_with": list(hand[:2]), "leads": [[hand[0]]], "go_out": True}
    for _ in range(2):
        assert call(name, "put", table, "orders", **plan).json()["orders"] == plan
    for bad in ({"answer_with": table.position.cards[leader]}, {"leads": [[hand[0], hand[-1]]]}):
        assert call(name, "put", table, "orders", **bad).status_code == 422
