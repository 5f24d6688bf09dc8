import sys
from datetime import UTC, datetime, timedelta
from functools import partial

import pytest
from django.utils import timezone

from games.lobby import seating
from games.matches import clocks, deadlines, moves, uptime, visibility
from games.matches.commands import perform
from games.matches.jobs import adjust_clocks, visit_due_matches
from games.matches.models import Match
from games.matches.orders import give_orders
from games.players.models import Vacation
from games.site.refusals import ConflictError
from tests.play import (
    act,
    at_once,
    fresh,
    in_exchange,
    logged,
    person,
    plain_turn,
    play_until,
    send,
    start_match,
)

DAY = 86400
FLIP = {"type": "flip"}


def time_left(table, number=None):
    table = fresh(table)
    seat = table.seats[min(table.progress.turns) if number is None else number]
    return (seat.deadline - timezone.now()).total_seconds()


def sweep(table):
    adjust_clocks()
    visit_due_matches()
    return fresh(table)


def miss_a_turn(table, number, time):
    table = play_until(table, lambda table: list(table.progress.turns) == [number])
    time.passes(seconds=table.match.turn_seconds)
    return sweep(table)


def test_the_first_turn_gets_its_full_time_and_only_its_seat_has_a_clock(time):
    table = start_match("drunkard", seats=3, turn_seconds=30)
    time.passes(minutes=20)
    table = perform(table.match.pk, partial(seating.join, user=person("juan")))
    assert time_left(table) == 30
    assert [seat.deadline is None for seat in table.seats] == [False, True, True]
    assert visibility.view_for(table, 2)["deadline"] == "2027-02-01T12:20:30.000Z"


def test_a_missed_lead_is_the_plain_move_and_a_missed_answer_is_a_pass(time):
    table = start_match(turn_seconds=30)
    plain = table.match.rules.plain_move(table.position.view(min(table.progress.turns)))
    time.passes(seconds=29)
    assert sweep(table).match.seq == 1
    time.passes(seconds=1)
    assert time_left(sweep(table)) == 30
    time.passes(seconds=30)
    sweep(table)
    [lead], [answer] = logged(table, "play"), logged(table, "pass")
    assert (lead["cards"], lead["timeout"], answer["timeout"]) == (plain["cards"], True, True)


def test_a_late_move_commits_the_timeout_and_is_told_so(time):
    table = start_match(turn_seconds=30)
    [number] = table.progress.turns
    time.passes(seconds=31)
    with pytest.raises(ConflictError, match="your time ran out"):
        send(table, number, table.position.legal(number)[-1])
    assert [event["timeout"] for event in logged(table, "play")] == [True]


@pytest.mark.parametrize(("turn_seconds", "misses"), [(30, 3), (DAY, 2)])
def test_misses_in_a_row_forfeit_and_the_others_play_on(time, turn_seconds, misses):
    table = start_match("drunkard", people=3, turn_seconds=turn_seconds)
    for _ in range(misses):
        assert not table.seats[0].left
        table = miss_a_turn(table, 0, time)
    [leave] = logged(table, "leave")
    assert (leave["seat"], leave["reason"], table.match.status) == (0, "forfeit", "playing")
    assert play_until(table).seats[0].place == 3


def test_a_move_in_person_resets_the_run_but_the_fifth_miss_forfeits(time):
    table = start_match(people=3, turn_seconds=30)
    for _ in range(4):
        table = miss_a_turn(table, 0, time)
        table = plain_turn(play_until(table, lambda table: list(table.progress.turns) == [0]))
    assert (table.seats[0].misses, table.seats[0].misses_in_a_row) == (4, 0)
    assert miss_a_turn(table, 0, time).seats[0].left


def test_a_standing_orders_move_does_not_reset_the_run(time):
    table = miss_a_turn(start_match("drunkard", turn_seconds=30), 0, time)
    table = act(table, 0, give_orders, given={"flip": "end"})
    table = plain_turn(table)
    assert (len(logged(table, "flip")), table.seats[0].misses_in_a_row) == (3, 1)


def test_no_timer_of_the_exchange_fires_in_the_first_trick(time):
    table = play_until(start_match(people=4, turn_seconds=30), in_exchange)
    time.passes(seconds=10)
    table = plain_turn(table)
    assert time_left(table) == 20
    time.passes(seconds=19)
    table = plain_turn(table)
    time.passes(seconds=29)
    assert sweep(table).match.seq == table.match.seq


def test_both_gifts_time_out_together(time):
    table = play_until(start_match(people=4, turn_seconds=30), in_exchange)
    time.passes(seconds=30)
    assert time_left(sweep(table)) == 30
    assert [event["timeout"] for event in logged(table, "give")] == [True, True]


def test_an_outage_is_given_back_once_and_no_deadline_falls_during_it(time):
    table = start_match("drunkard", turn_seconds=30)
    time.passes(seconds=10)
    time.passes_with_the_site_down(hours=2)
    assert sweep(table).match.seq == 1
    uptime.beat(timezone.now())
    assert time_left(sweep(sweep(table))) == 20
    time.passes(seconds=20)
    assert sweep(table).match.seq == 2


def test_a_short_outage_shows_on_a_deadline_that_is_still_ahead(time):
    table = start_match("drunkard", turn_seconds=30)
    for silence in (1, 2):
        time.passes_with_the_site_down(seconds=silence)
        uptime.beat(timezone.now())
    assert sweep(table).match.revision == table.match.revision  # its player may well move first
    beat_for(time, 2, 1)
    assert time_left(sweep(table)) == 27


def beat_for(time, seconds, *servers):
    for _ in range(seconds):
        time.passes_with_the_site_down(seconds=1)
        for server in servers:
            uptime.beat(timezone.now(), server)


@pytest.mark.parametrize("down", [0.2, 1.9, 600])
def test_any_restart_is_given_back_with_time_to_reconnect(time, down):
    table = start_match("drunkard", turn_seconds=30)
    time.passes(seconds=29)
    time.passes_with_the_site_down(seconds=down)
    uptime.beat(timezone.now(), server=2)
    beat_for(time, 9, 2)
    assert sweep(table).match.seq == 1
    beat_for(time, 1 if down < 1 else 2, 2)
    assert time_left(sweep(sweep(table))) == 1


def test_no_deadline_falls_while_one_of_two_servers_is_stalled(time):
    table = start_match("drunkard", turn_seconds=5)
    beat_for(time, 2, 1, 2)
    beat_for(time, 6, 1)
    assert sweep(table).match.seq == 1
    uptime.beat(timezone.now(), server=2)
    assert time_left(sweep(table)) == 3


def test_a_move_counts_from_when_it_reached_the_server(time):
    table = start_match("drunkard", turn_seconds=30)
    time.passes(seconds=29)
    arrived = timezone.now()
    time.passes(seconds=5)
    act(table, 0, moves.move, body={**FLIP, "seq": 1}, arrived=arrived)
    assert "timeout" not in logged(table, "flip")[0]


def test_a_move_that_arrives_before_the_first_beat_after_an_outage_is_in_time(time):
    table = start_match("drunkard", turn_seconds=30)
    time.passes_with_the_site_down(hours=2)
    table = send(table, 0, FLIP)
    assert "timeout" not in logged(table, "flip")[0]
    assert time_left(sweep(table)) == 30


def go_away(table, number, **length):
    user = table.seats[number].user
    user.away_until = timezone.now() + timedelta(**length)
    user.save()
    perform(table.match.pk, deadlines.adjust_clocks)
    return user


def test_a_vacation_holds_the_clock_and_never_adds_to_it(time):
    table = start_match("drunkard", turn_seconds=DAY)
    for hours_left in (18, 12):
        time.passes(hours=6)
        user = go_away(table, 0, days=5)
        time.passes(days=2)
        assert sweep(table).match.seq == 1
        Vacation.objects.end(user, timezone.now())
        assert time_left(sweep(table)) == hours_left * 3600


def test_a_turn_that_opens_during_a_vacation_waits_for_its_end(time):
    table = start_match("drunkard", turn_seconds=DAY)
    go_away(table, 1, days=5)
    assert time_left(send(table, 0, FLIP)) == 6 * DAY


def test_a_vacation_holds_no_live_clock(time):
    table = start_match("drunkard", turn_seconds=30)
    go_away(table, 0, days=5)
    assert time_left(table) == 30


def test_a_move_by_correspondence_ends_a_vacation_at_every_table(time):
    table, other = (start_match(turn_seconds=DAY) for _ in range(2))
    [number] = table.progress.turns
    seat_there = other.seat_of(table.seats[number].user_id)
    other = play_until(other, lambda table: seat_there in table.progress.turns)
    go_away(other, seat_there, days=5)
    plain_turn(table)
    assert time_left(sweep(other), seat_there) == DAY


def test_summer_time_shifts_no_deadline(time):
    time.machine.move_to(datetime(2027, 3, 27, 12, tzinfo=UTC))
    with timezone.override("Europe/Madrid"):
        table = start_match("drunkard", turn_seconds=DAY)
        assert visibility.view_for(fresh(table), 0)["deadline"] == "2027-03-28T12:00:00.000Z"


def test_one_broken_match_does_not_stop_the_sweep(time, caplog):
    broken = start_match(turn_seconds=5)
    table = start_match(turn_seconds=30)
    Match.objects.filter(pk=broken.match.pk).update(rules_version=99)
    time.passes(seconds=30)
    assert sweep(table).match.seq == 2
    assert broken.match.pk in caplog.text
    assert Match.objects.get(pk=broken.match.pk).due_at > timezone.now()


@pytest.mark.django_db(transaction=True)
def test_a_move_racing_its_own_timeout_and_two_workers_gives_one_event(time):
    table = start_match("drunkard", turn_seconds=30)
    time.passes(seconds=30)
    at_once(visit_due_matches, visit_due_matches, partial(send, table, 0, FLIP))
    assert len(logged(table, "flip")) == fresh(table).seats[0].misses == 1


@pytest.mark.django_db(transaction=True)
def test_a_worker_that_dies_mid_step_loses_nothing(time, monkeypatch):
    table = start_match("drunkard", turn_seconds=30)
    time.passes(seconds=30)
    with monkeypatch.context() as patch:
        patch.setattr("games.matches.pushes.of", sys.exit)  # everything written, nothing committed
        with pytest.raises(SystemExit):
            visit_due_matches()
    assert fresh(table).match.seq == 1
    assert (sweep(table).match.seq, fresh(table).seats[0].misses) == (2, 1)


def test_a_stall_while_players_reconnect_after_a_restart_costs_their_clocks_nothing(time):
    stopped = timezone.now()
    clock = clocks.Clock(stopped, stopped + timedelta(seconds=2))
    beats = [3, 3.5, 4, 4.5, 5, 5.5, 7, *(7 + half / 2 for half in range(1, 14))]
    for seconds in beats:
        uptime.beat(now := stopped + timedelta(seconds=seconds), server=2)
        clock = clock.after_outages(uptime.outages_since(clock.runs_from))
    assert clock.left(now) == timedelta(seconds=2)
