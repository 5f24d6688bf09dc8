"""The arithmetic of the signs, on made-up histories."""

from collections import Counter
from math import comb

import pytest

from games.fair_play import signs
from games.fair_play.signs import Played, Sign

ME, FRIEND, OTHER, THIRD = 1, 2, 3, 4


def history(times, chances=(), left=None, second=FRIEND):
    """Matches that `second` wins. Each of `chances` is (seat, situation, passes, plays)."""
    listed = [
        [9, seat, situation, passed]
        for seat, situation, passes, plays in chances
        for passed in [True] * passes + [False] * plays
    ]
    conduct = {"chances": listed, "left": left}
    users = [ME, second, OTHER]
    return [Played(f"{second}-{n}-{left}", 0, users, [3, 1, 2], conduct) for n in range(times)]


def found(matches):
    return [(each.sign, each.gainer) for each in signs.all_evidence_in(matches)]


def test_passing_on_half_of_a_friends_cards_is_found():
    assert found(history(5, [(1, 0, 4, 3), (2, 0, 1, 13)])) == [(Sign.SOFT_PLAY, FRIEND)]


def test_passing_more_on_one_whose_cards_are_dearer_to_beat_is_not():
    on_friend, on_other = [(1, 6, 8, 2), (1, 0, 0, 2)], [(2, 6, 4, 1), (2, 0, 0, 15)]
    assert found(history(20, on_friend + on_other)) == []


def test_a_slight_habit_is_not_found_however_long_it_lasts():
    assert found(history(100, [(1, 0, 2, 8), (2, 0, 2, 18)])) == []


@pytest.mark.parametrize(("on_friend", "on_others", "passes"), [(5, 9, 4), (30, 70, 35), (3, 0, 2)])
def test_by_chance_alone_the_odds_are_even_on_average(on_friend, on_others, passes):
    """That is what bounds the false findings."""
    mean = 0
    for seen in range(max(0, passes - on_others), min(on_friend, passes) + 1):
        rest = passes - seen
        count = {(1, 1): seen, (1, 0): on_friend - seen, (0, 1): rest, (0, 0): on_others - rest}
        chance = comb(on_friend, seen) * comb(on_others, rest) / comb(on_friend + on_others, passes)
        mean += chance * 10 ** signs._odds_of_soft_play(Counter(count))
    assert mean == pytest.approx(1)


def test_leaving_is_found_only_in_someone_who_does_not_leave_everywhere():
    with_friend = history(3, left=5)
    assert found(with_friend[:2]) == []
    assert found(with_friend) == [(Sign.LEAVING, FRIEND)]
    elsewhere = history(2, left=5, second=THIRD) + history(3, second=THIRD)
    assert found(with_friend + elsewhere) == []


def test_a_match_with_few_chances_is_not_called_thrown():
    assert found(history(5, [(1, 0, 3, 0), (2, 0, 4, 0)])) == []
    assert found(history(5, [(1, 0, 4, 0), (2, 0, 4, 0)])) == [(Sign.THROWING, FRIEND)]
