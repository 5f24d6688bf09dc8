"""The site has no line that knows this game's name."""

import json
from pathlib import Path

import pytest
from django.core.management import call_command

from games.ladders.ranking import standings_of
from games.lobby import queue
from games.lobby.jobs import serve_queues
from games.lobby.models import Pace
from games.matches import store
from games.matches.models import Match
from games.records.errors import RecordError
from games.records.replay import replay_text
from games.rules import GAMES
from games.rules.errors import MalformedError
from tests.mailbox import reader
from tests.notifications.conftest import mailbox  # noqa: F401
from tests.play import play_until, start_match
from tests.third_game.rules import SHOWDOWN, Showdown
from tests.visitor import Visitor


@pytest.fixture(autouse=True)
def _registered(monkeypatch, settings, time):
    settings.STATICFILES_DIRS = [("games/matches/showdown", Path(__file__).parent / "browser")]
    monkeypatch.setitem(GAMES, SHOWDOWN.name, SHOWDOWN)


def test_no_source_file_names_it():
    root = Path(__file__).parents[2]
    files = [file for part in ("games", "templates") for file in (root / part).rglob("*.*")]
    assert not [file for file in files if b"showdown" in file.read_bytes().lower()]


@pytest.mark.parametrize(
    "address",
    [
        "/",
        "/play/",
        "/play/?game=showdown",
        "/rules/showdown/",
        "/ladders/showdown/",
        "/players/ana/?game=showdown",
        "/archive/?game=showdown",
    ],
)
@pytest.mark.parametrize("name", [None, "carmen"])
def test_every_page_that_lists_games_has_it(address, name):
    play_until(start_match("showdown", rated=True, turn_seconds=30))
    start_match("showdown", people=1, seats=2)
    page = Visitor(name).get(address, follow=True)
    assert page.status_code == 200
    assert "Showdown" in page.text or page.redirect_chain
    assert "errorlist" not in page.text


def test_its_option_is_on_the_form_and_the_rules_page():
    for address in ("/play/?game=showdown", "/rules/showdown/"):
        assert "Which card wins" in Visitor("ana").get(address).text


def test_it_goes_from_the_queue_by_mail_to_the_ladder_and_a_record(mailbox, time, tmp_path, capsys):  # noqa: F811
    players = [reader("ana"), reader("boris")]
    for player in players:
        queue.enter(player, "showdown", Pace.CORRESPONDENCE)
    serve_queues()
    table = store.read(Match.objects.get().pk)
    time.passes(minutes=1)
    assert "Your turn in Showdown" in mailbox.subjects_for(table.seats[0].user)

    table = play_until(table)
    winner = table.seats[table.position.places.index(1)].user
    assert standings_of(winner)["showdown"].wins == 1
    time.passes(minutes=1)
    assert mailbox.subjects_for(winner) == ["Your match of Showdown is over"]

    record = tmp_path / "record.json"
    record.write_text(json.dumps(Visitor().api("get", f"/matches/{table.match.pk}/record").json()))
    call_command("replay", record)
    assert f"{winner.username} shows {max(table.position.shown)}" in capsys.readouterr().out
    call_command("verify")


def move(table, name="ana", **body):
    path = f"/matches/{table.match.pk}/moves"
    return Visitor(name).api("post", path, seq=table.progress.seq, type="show", **body)


def test_a_move_names_its_target_and_a_retry_must_name_the_same():
    table = start_match("showdown")
    name = table.seats[0].name
    assert [move(table, name, **body).status_code for body in ({}, {"target": 2})] == [400, 400]
    assert move(table, name, target=1).json()["counts"] == [2, 3]
    assert [move(table, name, target=seat).status_code for seat in (1, 0)] == [200, 409]


def test_a_target_may_be_a_card():
    class Aimed(Showdown):
        targets = {"show": "card"}

    start = Aimed.start(2, {})
    assert start.read_move({"type": "show", "target": "7"}) == {"type": "show", "target": "7"}
    with pytest.raises(MalformedError, match="a card's code"):
        start.read_move({"type": "show", "target": 1})


def test_the_stock_is_hidden_in_play_and_proved_in_the_record():
    table = start_match("showdown")
    path = f"/matches/{table.match.pk}"
    assert len(table.position.stock) == 5
    assert "stock" not in Visitor("ana").api("get", f"{path}/events").text
    play_until(table)
    record = Visitor().api("get", f"{path}/record").json()
    assert replay_text(json.dumps(record)).warnings == []
    record["events"][0]["stock"].reverse()
    with pytest.raises(RecordError, match="deal 1 is not what the shuffle gives"):
        replay_text(json.dumps(record))


def test_having_choices_does_not_make_it_president():
    form = Visitor("ana").get("/play/?game=showdown").text
    assert "Card tracker" not in form
    assert "Level of the bots" not in form
    match = play_until(start_match("showdown", turn_seconds=86400)).match
    assert not match.tracker
    assert "data-reviewed" not in Visitor("ana").get(match.get_absolute_url()).text
    assert "Play on from here" in Visitor("ana").get(f"/m/{match.pk}/replay/").text


def test_a_position_of_it_is_shared_as_a_question():
    table = play_until(start_match("showdown"))
    made = table.match.events.get(seq=3).data
    answer = Visitor("ana").api("post", f"/matches/{table.match.pk}/positions", at=2, asks=True)
    assert answer.status_code == 201
    assert answer.json()["question"]["made"] == {"type": "show", "target": made["target"]}
    assert "stock" not in answer.text
