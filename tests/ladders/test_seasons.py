from datetime import UTC, datetime, timedelta

import pytest

from accounts.models import User
from games.ladders.jobs import close_seasons, tidy_ladders
from games.ladders.models import Ladder, Trophy
from games.ladders.rebuild import differences
from tests.ladders.results import FOUR, finish, listed, standing
from tests.play import at_once

TO_THE_LAST_SECOND = {"days": 58, "hours": 11, "minutes": 59, "seconds": 59}


def podium():
    return list(Trophy.objects.order_by("place").values_list("user__username", flat=True))


def test_a_season_closes_when_it_ends_and_awards_its_top_three_once(time):
    finish(*FOUR, times=5)
    time.passes(**TO_THE_LAST_SECOND)
    close_seasons()
    assert podium() == []
    time.passes(seconds=1)
    close_seasons()
    close_seasons()
    assert podium() == ["ana", "boris", "carmen"]
    assert [standing(name, season="2027-Q1").score for name in FOUR] == [667, 556, 444, 333]


def test_a_new_season_starts_from_nothing_and_the_old_table_is_kept(time):
    finish("ana", "boris", times=5)
    time.passes(days=60)
    finish("boris", "ana")
    close_seasons()
    assert standing("boris", "drunkard", "2027-Q2").matches == 1
    User.objects.update(is_active=False)
    tidy_ladders()
    assert listed("drunkard", "2027-Q1") == [(1, "ana"), (2, "boris")]


def test_ninety_idle_days_cost_a_place_on_the_ladder_but_not_in_the_season(time):
    time.machine.move_to(datetime(2027, 7, 1, tzinfo=UTC))
    finish("ana", "boris", times=5)
    time.passes(days=91)
    tidy_ladders()
    assert listed("drunkard") == []
    assert listed("drunkard", "2027-Q3") == [(1, "ana"), (2, "boris")]


def test_provisional_and_suspended_players_win_nothing(time):
    finish("ana", "boris", times=5)
    finish("carmen", "dasha", times=4)
    time.passes(days=60)
    User.objects.filter(username="ana").update(is_active=False)
    close_seasons()
    assert podium() == ["boris"]


def test_a_match_that_just_misses_the_closing_counts_for_the_next_season(time):
    finish("ana", "boris")
    time.passes(**TO_THE_LAST_SECOND)
    time.passes(seconds=1)
    close_seasons()
    time.machine.shift(timedelta(seconds=-1))
    assert finish("ana", "boris").result.season.season == "2027-Q2"
    assert standing("ana", "drunkard", "2027-Q1").matches == 1
    assert differences() == []


@pytest.mark.django_db(transaction=True)
def test_two_workers_close_a_season_once(time):
    finish("ana", "boris", times=5)
    time.passes(days=60)
    at_once(close_seasons, close_seasons)
    assert podium() == ["ana", "boris"]
    assert Ladder.objects.exclude(closed_at=None).count() == 1
