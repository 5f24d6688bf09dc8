from functools import partial

import pytest

from games.ladders.models import RatingChange, Result, Section
from games.ladders.rebuild import differences
from games.matches.commands import perform, perform_all
from games.matches.jobs import visit_due_matches
from games.matches.models import Match, Seat, Status
from tests.ladders.results import (
    FOUR,
    finish,
    listed,
    past_opening,
    resign,
    resignation,
    standing,
    start_rated,
)
from tests.play import at_once, fresh, plain_turn, play_until, start_match

pytestmark = pytest.mark.django_db
racing = pytest.mark.django_db(transaction=True)


def history(name):
    changes = RatingChange.objects.filter(user__username=name).order_by("result__number")
    return list(changes.values_list("before", "after"))


def test_a_match_played_to_its_end_gives_each_player_one_line_of_history():
    table = play_until(start_rated(*FOUR))
    by_place = {1: 1525, 2: 1514, 3: 1497, 4: 1464}
    assert set(RatingChange.objects.values_list("user", "seat", "before", "after")) == {
        (seat.user_id, seat.number, 1500, by_place[seat.place]) for seat in table.seats
    }


def test_the_first_to_leave_is_last_and_each_game_has_its_own_rating():
    finish(*FOUR)
    finish("dasha", "ana")
    assert [standing(name).rating for name in FOUR] == [1525, 1514, 1497, 1464]
    assert [standing(name, "drunkard").rating for name in ("dasha", "ana")] == [1501, 1499]


def test_unrated_and_cancelled_matches_count_for_nothing():
    resign(start_match("drunkard"), "ana")
    perform(start_rated(*FOUR).match.pk, lambda table: table.cancel())
    assert not Result.objects.exists()


def test_wins_streaks_and_form_are_kept():
    finish("ana", "boris", times=3)
    finish("boris", "ana")
    finish("ana", "boris", times=2)
    ana = standing("ana", "drunkard")
    assert (ana.matches, ana.wins, ana.streak, ana.best_streak) == (6, 5, 2, 3)
    assert [place for place, _ in ana.form] == [1, 1, 2, 1, 1]


def test_a_drawn_match_is_played_but_neither_won_nor_lost():
    while True:  # two battles, one each
        table = play_until(start_rated("ana", "boris", house_rules={"max_battles": 2}))
        if table.position.places == (1, 1):
            break
    ana = standing("ana", "drunkard")
    assert (ana.draws, ana.streak, ana.luck.decided) == (1, 0, ana.matches - 1)
    assert history("ana")[-1] == (ana.rating, ana.rating)


def test_a_match_does_not_end_unless_its_ratings_are_stored(monkeypatch):
    table = start_rated("ana", "boris")
    monkeypatch.setattr("games.ladders.listing.save_rungs", lambda counts: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        resign(table, "ana")
    assert fresh(table).in_play
    assert not RatingChange.objects.exists()


def test_two_overlapping_matches_of_one_player_both_count():
    first, second = start_rated(*FOUR), start_rated("ana", "eva", "fedor", "gala")
    resign(past_opening(second), "eva", "fedor", "gala")
    resign(past_opening(first), *FOUR[1:])
    assert history("ana") == [(1500, 1525), (1525, 1549)]


def test_a_forfeit_with_nobody_online_moves_the_ladder(time):
    table = past_opening(start_rated("ana", "boris"))
    while fresh(table).in_play:
        time.passes(days=1, seconds=1)
        visit_due_matches()
    loser, winner = sorted(fresh(table).seats, key=lambda seat: not seat.left)
    assert listed("drunkard", section=Section.PROVISIONAL) == [(1, winner.name), (2, loser.name)]
    assert history(loser.name) == [(1500, 1499)]


def before_the_last_move(table):
    def is_next(table):
        [seat] = table.progress.turns
        return table.position.apply({"type": "flip", "seat": seat})[0].over

    return play_until(table, is_next)


@racing
@pytest.mark.parametrize("seconds", [29, 30])
def test_a_last_move_a_resignation_and_a_timeout_that_race_rate_the_match_once(time, seconds):
    table = before_the_last_move(start_rated("ana", "boris", turn_seconds=30))
    time.passes(seconds=seconds)

    def time_runs_out():
        time.passes(seconds=30 - seconds)
        visit_due_matches()

    at_once(partial(plain_turn, table), partial(resign, table, "ana"), time_runs_out)
    assert Match.objects.get().status == Status.FINISHED
    assert set(RatingChange.objects.values_list("user", "place")) == set(
        Seat.objects.values_list("user", "place")
    )
    assert [standing(name, "drunkard").matches for name in ("ana", "boris")] == [1, 1]


@racing
def test_matches_that_end_at_once_all_count_whatever_their_order_in_a_commit():
    batches = []
    for step in (1, -1, 1, -1):
        president = resign(past_opening(start_rated(*FOUR)), "dasha", "carmen")
        drunkard = past_opening(start_rated(*FOUR[:2]))
        endings = [resignation(table, "boris") for table in (president, drunkard)]
        batches.append(partial(perform_all, endings[::step]))
    at_once(*batches)
    assert (standing("ana").wins, standing("ana", "drunkard").wins) == (4, 4)
    assert sorted(Result.objects.values_list("number", flat=True)) == [1, 1, 2, 2, 3, 3, 4, 4]
    assert differences() == []
