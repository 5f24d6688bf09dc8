from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from games.lobby.pairing import Waiter, tables


def pair(ratings, size, reach=100, blocks=()):
    waiters = [Waiter(number, rating, reach) for number, rating in enumerate(ratings)]
    return [sorted(table) for table in tables(waiters, size, {frozenset(b) for b in blocks})]


def test_players_sit_with_those_nearest_in_rating():
    assert pair([1500, 1900, 1590, 1510, 1880], 2) == [[0, 3], [1, 4]]


def test_the_longest_waiting_is_served_first():
    assert pair([1500, 1580, 1581], 2) == [[0, 1]]


def test_reach_bounds_the_whole_table_and_not_each_gap():
    assert pair([1500, 1410, 1590, 1500], 4) == []
    assert pair([1500, 1410, 1590, 1500], 4, reach=180) == [[0, 1, 2, 3]]


def test_a_table_is_found_round_a_player_who_has_blocked_the_rest():
    assert pair([1500, 1500, 1520, 1530, 1540], 4, blocks=[(1, 2), (1, 3)]) == [[0, 2, 3, 4]]


@given(
    ratings=st.lists(st.integers(1300, 1700), max_size=16),
    size=st.sampled_from([2, 4]),
    blocks=st.sets(st.tuples(st.integers(0, 15), st.integers(0, 15))),
)
def test_tables_are_full_and_fair_and_nobody_sits_twice(ratings, size, blocks):
    found = pair(ratings, size, reach=200, blocks=blocks)
    assert len({player for table in found for player in table}) == size * len(found)
    for table in found:
        for one, other in combinations(table, 2):
            assert abs(ratings[one] - ratings[other]) <= 200
            assert not {(one, other), (other, one)} & blocks
