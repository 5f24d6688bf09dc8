import json
import os
import threading
import time as real_time
from contextlib import closing
from functools import partial
from queue import SimpleQueue

import pytest

from games.matches import bot_moves, log, store, visibility
from games.matches.after_command import bots_due
from games.matches.jobs import Bots
from games.matches.models import Match
from tests.play import fresh, plain_turn, play_until, start_match
from tests.server import PATIENCE


@pytest.fixture(scope="module")
def thinker():
    """Its process takes a while to start, so the tests share it."""
    with closing(bot_moves.Thinker()) as thinker:
        yield thinker


@pytest.fixture
def bots(thinker):
    bots = Bots()
    bots.thinker = thinker
    return bots


@pytest.fixture
def table(bots, time, monkeypatch):
    """A hard bot is to lead."""
    monkeypatch.setattr(bots.thinker.processes, "seconds", PATIENCE)
    return where_a_bot_leads("hard")


def where_a_bot_leads(level):
    table = start_match(people=1, bots=[level, level])

    def bot_leads(table):
        return table.seats[table.position.turn].bot and not table.position.trick

    return play_until(table, bot_leads)


def instead_of_thinking(monkeypatch, work):
    monkeypatch.setattr(bot_moves, "_question", lambda *_: work)


def plain_move(table):
    return table.match.rules.plain_move(table.position.view(table.position.turn))


def test_a_bot_is_given_its_own_view_and_no_card_that_it_has_not_seen(bots, table, monkeypatch):
    asked, number = [], table.position.turn
    monkeypatch.setattr(bots.thinker.processes, "ask", asked.append)
    bots.thinker.think(table, number).move()
    [(_, level, view, memory, *_)] = [work.args for work in asked]
    history = json.loads(memory)
    assert (level, view) == ("hard", table.position.view(number))
    assert [event["seq"] for event in history] == list(range(1, table.progress.seq + 1))
    hidden = [card for n, hand in enumerate(table.position.cards) if n != number for card in hand]
    assert not [card for card in hidden if repr(card) in repr((view, history))]


def test_the_move_comes_from_the_other_process(bots, table, monkeypatch):
    unplain = table.position.legal(table.position.turn)[-1]
    instead_of_thinking(monkeypatch, partial(dict, unplain))
    assert bots.thinker.think(table, table.position.turn).move() == unplain != plain_move(table)


@pytest.mark.parametrize(
    "work",
    [partial(int, "x"), partial(os._exit, 1), partial(dict, type="pass")],
    ids=["fails", "crashes", "is illegal"],
)
def test_thinking_that_goes_wrong_gives_way_to_the_plain_move(bots, table, monkeypatch, work):
    instead_of_thinking(monkeypatch, work)
    assert bots.thinker.think(table, table.position.turn).move() == plain_move(table)


def test_thinking_that_overruns_gives_way_to_the_plain_move(bots, table, monkeypatch, caplog):
    bots.thinker.processes.ask(os.getpid)
    monkeypatch.setattr(bots.thinker.processes, "seconds", 0.01)
    instead_of_thinking(monkeypatch, partial(real_time.sleep, PATIENCE))
    assert bots.thinker.think(table, table.position.turn).move() == plain_move(table)
    assert "no answer in" in caplog.text


def test_a_bot_thinks_during_its_pause_and_moves_only_after_it(
    bots, table, time, monkeypatch, caplog
):
    bots.move()
    assert fresh(table).match.seq == table.match.seq

    instead_of_thinking(monkeypatch, partial(int, "thinking again would be logged"))
    time.passes(seconds=5)
    while bots.move():
        pass
    [move, *_] = log.events_of(fresh(table).match, after=table.match.seq)
    assert (move["type"], move["seat"]) == ("play", table.position.turn)
    assert not caplog.records


def has_moved(table):
    return fresh(table).match.seq > table.match.seq


def test_a_bot_remembers_this_hand_however_it_came_to_read_it(bots, time, monkeypatch):
    def remembered(table):
        asked = []
        monkeypatch.setattr(bots.thinker.processes, "ask", asked.append)
        bots.thinker.think(table, number).move()
        return json.loads(asked[0].args[3])

    def bot_chooses_in(hand):
        def now(table):
            return table.position.hand_number == hand and len(table.position.legal(number)) > 1

        return now

    table = start_match(people=1, bots=["hard"], options={"hands": 4})
    number = next(number for number, seat in enumerate(table.seats) if seat.bot)
    tables = [table := play_until(table, bot_chooses_in(hand)) for hand in (1, 2, 4)]
    for table in (*tables, tables[1]):  # the last goes back, as after a restore
        seen = visibility.events_for(table, log.events_of(table.match), number)
        deals = [index for index, event in enumerate(seen) if event["type"] == "deal"]
        assert remembered(table) == seen[deals[-1] :]


def test_the_bots_of_many_tables_share_a_commit(bots, time, django_assert_max_num_queries):
    tables = [where_a_bot_leads("plain") for _ in range(6)]
    time.passes(seconds=5)
    with django_assert_max_num_queries(17) as queries:
        bots.move()
    assert sum('INSERT INTO "games_loggedevent"' in query["sql"] for query in queries) == 1
    assert all(map(has_moved, tables))


@pytest.mark.parametrize(("seconds", "level"), [(0, "hard"), (5, "hasty")])
def test_only_a_bot_that_is_already_late_thinks_less(
    bots, table, time, monkeypatch, seconds, level
):
    asked = SimpleQueue()
    monkeypatch.setattr(bots.thinker.processes, "ask", asked.put)
    time.passes(seconds=seconds)
    bots.move()
    assert asked.get(timeout=PATIENCE).args[1] == level


def test_a_slow_thought_holds_up_no_other_table(bots, table, time, monkeypatch):
    other, released = where_a_bot_leads("plain"), threading.Event()
    monkeypatch.setattr(bots.thinker.processes, "ask", lambda _: released.wait(PATIENCE))
    time.passes(seconds=5)
    assert bots.move()
    assert (has_moved(table), has_moved(other)) == (False, True)
    released.set()
    while bots.move():
        pass
    assert has_moved(table)


@pytest.mark.parametrize("broken_while_thinking", [False, True])
def test_a_broken_match_is_put_off_and_stops_no_other(bots, time, caplog, broken_while_thinking):
    broken, sound = where_a_bot_leads("plain"), where_a_bot_leads("plain")
    if broken_while_thinking:
        bots.move()
    Match.objects.filter(pk=broken.match.pk).update(game="forgotten")
    time.passes(seconds=5)
    bots.move()
    assert has_moved(sound)
    bots.move()
    assert caplog.text.count(f"Match {broken.match.pk} could not go on") == 1


def test_a_move_between_the_reads_of_a_match_and_its_seats_makes_no_bot_due_out_of_turn(time):
    table = start_match(people=1, bots=["plain", "plain"])
    before = play_until(table, lambda table: table.seats[table.position.turn].user)
    assert bots_due(plain_turn(before))
    [torn] = store.tables_of([before.match])
    assert bots_due(torn) == {}
