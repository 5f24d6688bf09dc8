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
from games.rules import GAMES
from tests.mailbox import reader
from tests.notifications.conftest import mailbox  # noqa: F401
from tests.play import play_until, start_match
from tests.third_game.rules import SHOWDOWN
from tests.visitor import Visitor


@pytest.fixture(autouse=True)
def _registered(monkeypatch, time):
    monkeypatch.setitem(GAMES, SHOWDOWN.name, SHOWDOWN)


def test_no_source_file_names_it():
    root = Path(__file__).parents[2]
    files = [file for part in ("games", "templates") for file in (root / part).rglob("*.*")]
    assert not [file for file in files if b"showdown" in file.read_bytes().lower()]


@pytest.mark.parametrize(
    "address",
    [
        "/",
        "/lobby/",
        "/new/?game=showdown",
        "/rules/showdown/",
        "/ranked/",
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
    for address in ("/new/?game=showdown", "/rules/showdown/"):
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
    assert f"{winner.username} shows 9" in capsys.readouterr().out
    call_command("verify")
