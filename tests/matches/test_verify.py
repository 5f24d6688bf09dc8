import json
from functools import partial

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.models import Value
from django.db.models.functions import Concat

from games.ladders.models import RatingChange, Rung, Standing
from games.lobby.tables import TablePlan, open_table
from games.matches import leaving, verify
from games.matches.commands import perform
from games.matches.models import LoggedEvent, Match, Seat
from games.rules import cache
from tests.play import fresh, person, plain_turn, play_until, start_match
from tests.records.samples import swap_two_cards
from tests.visitor import Visitor

pytestmark = pytest.mark.usefixtures("time")


def finished():
    return play_until(start_match(people=3, options={"hands": 2}))


def in_play():
    return play_until(start_match(people=3, turn_seconds=30), lambda table: table.progress.seq > 9)


def logged(table, kind, index=0):
    return LoggedEvent.objects.filter(match=table.match, data__type=kind).order_by("seq")[index]


def behind_its_back(statement, *values):
    """The models refuse to change the log, so a fault has to come by another door."""
    with connection.cursor() as cursor:
        cursor.execute(statement.format(LoggedEvent._meta.db_table), values)


def rewrite(row):
    behind_its_back("UPDATE {} SET data = %s WHERE id = %s", json.dumps(row.data), row.pk)


def complaints(capsys, *arguments):
    with pytest.raises(CommandError):
        call_command("verify", *arguments)
    return capsys.readouterr().out


def test_matches_of_every_status_pass(capsys):
    finished(), in_play(), open_table(person("ana"), TablePlan(game="president", seats=4))
    perform(open_table(person("ana"), TablePlan(game="drunkard", seats=2)).match.pk, _cancel)
    perform(in_play().match.pk, _cancel)
    perform(start_match("drunkard").match.pk, partial(leaving.resign, user=person("ana")))
    call_command("verify")
    assert "Matches checked: 6. Everything agrees" in capsys.readouterr().out


def _cancel(table):
    table.cancel()


@pytest.mark.parametrize(
    ("make", "model", "change", "named"),
    [
        (in_play, Match, {"state": Concat("state", Value("{broken"))}, "the cached state"),
        (in_play, Match, {"seq": 3}, "seq is 3"),
        (in_play, Match, {"status": "finished"}, "status is finished, but the log gives playing"),
        (in_play, Seat, {"left": True}, "seat 2: left is True"),
        (in_play, Seat, {"turn": 1}, "seat 0: turn is 1"),
        (finished, Seat, {"place": 9}, "seat 1: place is 9"),
        (finished, Match, {"status": "playing", "ended_at": None}, "ended_at is None"),
    ],
)
def test_a_wrong_copy_is_named_and_then_repaired(make, model, change, named, capsys):
    table = make()
    before = Visitor("ana").api("get", f"/matches/{table.match.pk}").json()
    model.objects.update(**change)
    said = complaints(capsys)
    assert f"match {table.match.pk}: " in said
    assert named in said
    call_command("verify", "--repair")
    call_command("verify")
    assert Visitor("ana").api("get", f"/matches/{table.match.pk}").json() == before


def test_a_cache_that_is_well_formed_but_out_of_date_is_found():
    table = in_play()
    stale = fresh(table).match.state
    plain_turn(table)
    Match.objects.update(state=stale)
    assert verify.verify(table.match.pk).faults == ["the cached state is not what the log gives"]


def lose_an_event(table):
    behind_its_back("DELETE FROM {} WHERE seq = 5")
    return "event 5 is missing"


def lose_the_tail(table):
    behind_its_back("DELETE FROM {} WHERE seq > 5")
    return "the log ends at event 5"


def change_a_consequence(table):
    row = logged(table, "score")
    row.data["scores"][0] += 1
    rewrite(row)
    return f"event {row.seq} is not the score"


def change_a_move(table):
    row = logged(table, "play")
    row.data["cards"] = ["8o"]
    rewrite(row)
    return f"event {row.seq}: 8o is not in the hand"


def change_a_deal(table):
    row = logged(table, "deal", 1)
    swap_two_cards(row.data)
    rewrite(row)
    return "deal 2 is not what the shuffle gives"


def change_a_turn(table):
    behind_its_back("UPDATE {} SET turn = 0 WHERE seq = 2")
    return "event 2 is logged for the wrong turn"


def swap_two_players(table):
    first, second = table.seats[:2]
    first.number, second.number = second.number, first.number
    Seat.objects.bulk_update([first, second], ["number"])
    return "the seats are not those that the shuffle gives"


@pytest.mark.parametrize(
    "damage",
    [
        lose_an_event,
        lose_the_tail,
        change_a_consequence,
        change_a_move,
        change_a_deal,
        change_a_turn,
        swap_two_players,
    ],
)
def test_a_damaged_log_is_named_and_no_repair_hides_it(damage, capsys):
    named, row = damage(finished()), Match.objects.values().get()
    assert named in complaints(capsys)
    assert named in complaints(capsys, "--repair")
    assert Match.objects.values().get() == row


def test_a_move_made_during_the_check_is_no_fault(monkeypatch):
    table, examine = in_play(), verify._examine

    def move_after_the_match_is_read(match):
        monkeypatch.undo()
        plain_turn(table)
        return examine(match)

    monkeypatch.setattr(verify, "_examine", move_after_the_match_is_read)
    assert verify.verify(table.match.pk) == verify.Verdict()
    assert fresh(table).progress.seq > table.progress.seq


def test_deleting_all_cached_state_and_rebuilding_gives_the_same_site(capsys):
    rated = play_until(start_match(people=4, rated=True, turn_seconds=30))
    tables = [rated, in_play(), play_until(start_match("drunkard", options={"max_battles": 9}))]
    paths = [
        "/me/turns",
        "/players/ana",
        "/ladders/president",
        f"/matches/{rated.match.pk}/ratings",
    ]
    paths += [f"/matches/{t.match.pk}{tail}" for t in tables for tail in ("", "/events", "/record")]

    def site():
        visitors = [Visitor("ana"), Visitor("boris")]
        states = dict(Match.objects.values_list("pk", "state"))
        return states, [each.api("get", path).json() for each in visitors for path in paths]

    before = site()
    for model in (RatingChange, Standing, Rung):
        model.objects.all().delete()
    assert "it is missing" in complaints(capsys)
    Match.objects.update(state="", seq=0)
    Seat.objects.update(place=None, turn=None)
    assert "ratings: not checked" in complaints(capsys)
    call_command("verify", "--repair")
    assert "3/3" in capsys.readouterr().err  # the progress bar
    assert site() == before


@pytest.mark.parametrize("state", ["", '{"shape":"of another release"}', '{"position":{}}'])
def test_an_emptied_or_stale_cache_is_no_fault_and_a_repair_fills_it(state):
    table = finished()
    Match.objects.update(state=state)
    assert fresh(table).progress == table.progress
    assert verify.verify(table.match.pk, repair=True) == verify.Verdict()
    assert Match.objects.get().state == cache.dump(table.match.rules, table.progress)
