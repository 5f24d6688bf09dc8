"""Every ending leaves one row, explains itself, and tells each player once."""

from functools import partial

import pytest

from games.matches import jobs, leaving
from games.matches.commands import perform
from games.matches.models import Ending
from games.matches.table import Table
from games.moderation import voiding
from games.notifications import truth
from games.notifications.models import Kind, Notice
from tests.ladders.results import resign
from tests.mailbox import DAY
from tests.play import act, play_until, start_match
from tests.visitor import Visitor

pytestmark = pytest.mark.usefixtures("time")


def result(table, name=None):
    return Visitor(name).api("get", f"/matches/{table.match.pk}/result").json()


def told(kind):
    return sorted(
        truth.still_true(Notice.objects.filter(kind=kind)).values_list("user__username", flat=True)
    )


def test_a_match_that_the_others_left_says_why_it_ended():
    table = resign(start_match(people=3), "boris", "carmen")
    said = result(table, "ana")
    assert said["headline"] == "You win"
    assert said["reasons"][:2] == ["boris resigned in hand 1.", "carmen resigned in hand 1."]
    assert "The match ended early because all the other players left." in said["reasons"]
    assert result(table)["headline"] == "ana wins the match"


def test_a_void_result_names_no_winner_and_its_players_are_told():
    table = resign(start_match("drunkard", rated=True, turn_seconds=DAY), "boris")
    voiding.void_match(table.match)
    said = result(table, "ana")
    assert said["headline"] == "The result is void"
    assert [seat["place"] for seat in said["seats"]] == [None, None]
    assert told(Kind.VOIDED) == ["ana", "boris"]


def test_a_cancellation_by_the_staff_tells_each_player_once():
    table = start_match(turn_seconds=30)
    perform(table.match.pk, partial(Table.cancel, reason=Ending.Reason.STAFF))
    assert result(table)["reasons"] == ["The staff cancelled it, so it has no result."]
    assert told(Kind.ENDED) == ["ana", "boris"]


def test_a_vote_to_cancel_calls_those_who_must_answer_and_then_gives_way_to_the_ending():
    table = start_match(people=3, turn_seconds=DAY)
    act(table, 0, leaving.vote_to_cancel, agree=True)
    assert told(Kind.VOTE) == sorted(seat.name for seat in table.seats[1:])
    for number in (1, 2):
        act(table, number, leaving.vote_to_cancel, agree=True)
    assert (told(Kind.VOTE), told(Kind.ENDED)) == ([], ["ana", "boris", "carmen"])
    assert Ending.objects.get().reason == Ending.Reason.AGREED


def test_higher_layers_hear_of_an_ending_once_even_if_the_first_try_fails(monkeypatch):
    heard, failures = [], [RuntimeError()]

    def listener(match):
        if failures:
            raise failures.pop()
        heard.append(match.pk)

    monkeypatch.setattr("games.lobby.jobs.AFTER_MATCH", [listener])
    table = play_until(start_match(options={"hands": 1}))
    assert [jobs.pass_on() for _ in range(3)] == [False, True, False]
    assert heard == [table.match.pk]


def test_endings_that_fail_for_good_hold_up_no_other(monkeypatch):
    monkeypatch.setattr(jobs, "ENDINGS_PER_STEP", 2)
    ended = [resign(start_match("drunkard"), "ana").match.pk for _ in range(3)]
    for sound in ended:  # whichever the database would list last

        def listener(match, sound=sound):
            assert match.pk == sound

        monkeypatch.setattr("games.lobby.jobs.AFTER_MATCH", [listener])
        Ending.objects.update(pending=True, failures=0)
        for _ in range(2):
            jobs.pass_on()
        assert Ending.objects.get(pending=False).pk == sound
