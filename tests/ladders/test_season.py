from datetime import UTC, datetime

import pytest

from games.ladders.season import Season, points_for, season_score


@pytest.mark.parametrize(
    ("moment", "key"),
    [
        ("2027-01-01T00:00:00Z", "2027-Q1"),
        ("2027-03-31T23:59:59Z", "2027-Q1"),
        ("2027-04-01T01:00:00+02:00", "2027-Q1"),
        ("2027-04-01T00:00:00Z", "2027-Q2"),
        ("2027-12-31T12:00:00Z", "2027-Q4"),
    ],
)
def test_a_season_is_a_calendar_quarter_in_utc(moment, key):
    assert Season.at(datetime.fromisoformat(moment)) == Season.from_key(key)
    assert Season.from_key(key).key == key


def test_the_last_season_of_a_year_ends_as_the_next_year_begins():
    assert Season(2027, 4).ends == datetime(2028, 1, 1, tzinfo=UTC)


@pytest.mark.parametrize(
    ("places", "points"),
    [
        ([2, 1], [0, 1000]),
        ([1, 1], [500, 500]),
        ([1, 2, 3, 4], [1000, 667, 333, 0]),
        ([1, 2, 3, 4, 5, 6], [1000, 800, 600, 400, 200, 0]),
    ],
)
def test_places_share_out_the_points_evenly(places, points):
    assert [points_for(place, places) for place in places] == points


def test_neither_playing_most_nor_a_short_lucky_run_wins_a_season():
    good, busy, lucky = (20 * 800, 20), (500 * 550, 500), (5 * 1000, 5)
    assert [season_score(*record) for record in (good, lucky, busy)] == [700, 667, 549]
