"""Pausing a match by agreement, and nudging whoever is to move."""

from datetime import timedelta

import pytest
from django.core.management import call_command

from games.matches import store
from games.matches.jobs import adjust_clocks, visit_due_matches
from games.notifications.models import Kind, Notice
from tests.mailbox import DAY, deliver, reader
from tests.play import plain_turn
from tests.series.family import ask, guest, opened
from tests.visitor import Visitor


@pytest.fixture
def players(time):
    return [Visitor(reader(name).username) for name in ("ana", "boris", "carmen")]


def pause(match_id, players):
    return [ask(player, "post", match_id, "/pause") for player in players][-1]


def mover(match_id, players):
    [found] = (each for each in players if ask(each, "get", match_id)["legal"])
    return found


@pytest.mark.parametrize("seconds", [60, DAY])
def test_clocks_stand_still_until_any_player_resumes(seconds, players, time, mailoutbox):
    match = opened(*players, turn_seconds=seconds)
    first = mover(match, players)
    view = ask(first, "get", match)
    time.passes(seconds=20)
    assert pause(match, players[:2])["paused_until"] is None
    assert pause(match, players[2:])["paused_until"]
    ask(first, "post", match, "/moves", 409, seq=view["seq"], **view["legal"][0])
    assert first.api("get", "/me/turns").json()["matches"] == []

    time.passes(days=9)
    assert (adjust_clocks(), visit_due_matches()) == (False, False)
    deliver()
    assert not [letter for letter in mailoutbox if "running out" in letter.subject]
    resumed = ask(players[0], "post", match, "/pause", agree=False)
    assert not [each for each in resumed["players"] if each["wants_pause"]]
    table = store.read(match)
    assert table.match.due_at - table.now == timedelta(seconds=seconds - 20)
    assert table.match.seq == view["seq"]
    ask(first, "post", match, "/moves", seq=view["seq"], **view["legal"][0])
    call_command("verify", verbosity=0)


def test_a_pause_ends_by_itself_and_nobody_is_idle_during_it(players, time):
    match = opened(*players)
    idle = ask(mover(match, players), "get", match)["seat"]
    other = next(each for each in players if ask(each, "get", match)["seat"] != idle)
    pause(match, players)
    time.passes(days=29)
    ask(other, "post", match, "/replace", 409, seat=idle)
    time.passes(days=1)
    visit_due_matches()
    assert ask(other, "get", match)["paused_until"] is None
    ask(other, "post", match, "/replace", 409, seat=idle)


def test_bots_wait_too_and_go_on_when_the_last_person_leaves(players):
    match = opened(players[0], seats=3, bots=["plain", "plain"])
    pause(match, players[:1])
    assert store.read(match).match.bot_due_at is None
    assert ask(players[0], "post", match, "/resign")["paused_until"] is None
    while visit_due_matches():
        pass
    assert store.read(match).match.status == "finished"


def test_a_rated_match_has_no_pause(players):
    match = opened(*players, rated=True, turn_seconds=60)
    assert not ask(players[0], "get", match)["may_pause"]
    ask(players[0], "post", match, "/pause", 409)


def test_a_nudge_is_told_once_a_turn_even_by_a_guest(players, time, mailoutbox):
    ana, lola = players[0], guest("Lola")
    match = opened(ana, lola, turn_seconds=DAY, options={"hands": 3})
    nudges, told = Notice.objects.filter(kind=Kind.NUDGE), set()
    for _ in range(2):
        while ask(lola, "get", match)["legal"]:
            plain_turn(store.read(match))
        ask(ana, "post", match, "/nudge", 409)
        ask(Visitor("zoe"), "post", match, "/nudge", 403)
        for _ in range(3):
            ask(lola, "post", match, "/nudge")
            told.add(nudges.get().pk)
        time.passes(minutes=1)
        deliver()
        plain_turn(store.read(match))
    assert len(told) == 2
    assert "Lola is waiting for your move" in mailoutbox[-1].subject
