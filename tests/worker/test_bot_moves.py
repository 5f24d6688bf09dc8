import os
import time as real_time
from functools import partial

import pytest

from games.matches import log, store
from games.matches.after_command import bots_due
from games.worker import bot_moves, turns
from tests.play import fresh, plain_turn, play_until, start_match
from tests.server import PATIENCE


@pytest.fixture
def table(time, monkeypatch):
    """A hard bot is to lead."""
    monkeypatch.setattr(bot_moves.for_bots, "seconds", PATIENCE)
    table = start_match(people=1, bots=["hard", "hard"])

    def bot_leads(table):
        return table.seats[table.position.turn].bot and not table.position.trick

    return play_until(table, bot_leads)


def instead_of_thinking(monkeypatch, work):
    monkeypatch.setattr(bot_moves, "_question", lambda *_: work)


def plain_move(table):
    return table.match.rules.plain_move(table.position.view(table.position.turn))


def test_a_bot_is_given_its_own_view_and_no_card_that_it_has_not_seen(table, monkeypatch):
    asked, number = [], table.position.turn
    monkeypatch.setattr(bot_moves.for_bots, "ask", asked.append)
    bot_moves.choose_move(table, number)
    [(_, level, view, history, _)] = [work.args for work in asked]
    assert (level, view) == ("hard", table.position.view(number))
    assert [event["seq"] for event in history] == list(range(1, table.progress.seq + 1))
    hidden = [card for n, hand in enumerate(table.position.cards) if n != number for card in hand]
    assert not [card for card in hidden if repr(card) in repr((view, history))]


def test_the_move_comes_from_the_other_process(table, monkeypatch):
    unplain = table.position.legal(table.position.turn)[-1]
    instead_of_thinking(monkeypatch, partial(dict, unplain))
    assert bot_moves.choose_move(table, table.position.turn) == unplain != plain_move(table)


@pytest.mark.parametrize(
    "work",
    [partial(int, "x"), partial(os._exit, 1), partial(dict, type="pass")],
    ids=["fails", "crashes", "is illegal"],
)
def test_thinking_that_goes_wrong_gives_way_to_the_plain_move(table, monkeypatch, work):
    instead_of_thinking(monkeypatch, work)
    assert bot_moves.choose_move(table, table.position.turn) == plain_move(table)


def test_thinking_that_overruns_gives_way_to_the_plain_move(table, monkeypatch, caplog):
    bot_moves.for_bots.ask(os.getpid)
    monkeypatch.setattr(bot_moves.for_bots, "seconds", 0.01)
    instead_of_thinking(monkeypatch, partial(real_time.sleep, PATIENCE))
    assert bot_moves.choose_move(table, table.position.turn) == plain_move(table)
    assert "no answer in" in caplog.text


def test_a_bot_thinks_during_its_pause_and_moves_only_after_it(table, time, monkeypatch, caplog):
    assert bot_moves.think_ahead()
    assert not bot_moves.think_ahead()
    turns.move_bots()
    assert fresh(table).match.seq == table.match.seq

    instead_of_thinking(monkeypatch, partial(int, "thinking again would be logged"))
    time.passes(seconds=5)
    turns.move_bots()
    [move, *_] = log.events_of(fresh(table).match, after=table.match.seq)
    assert (move["type"], move["seat"]) == ("play", table.position.turn)
    assert not caplog.records


def test_a_move_between_the_reads_of_a_match_and_its_seats_makes_no_bot_due_out_of_turn(time):
    table = start_match(people=1, bots=["plain", "plain"])
    before = play_until(table, lambda table: table.seats[table.position.turn].user)
    assert bots_due(plain_turn(before))
    [torn] = store.tables_of([before.match])
    assert bots_due(torn) == {}
