import pytest

from games.bots.estimate import mean_of, ratio_of, share_in_sets, share_of


@pytest.mark.parametrize(
    ("hits", "tries", "low", "high"), [(50, 100, 0.4038, 0.5962), (0, 10, 0, 0.2775)]
)
def test_a_share_has_wilsons_interval(hits, tries, low, high):
    assert share_of(hits, tries) == pytest.approx((hits / tries, low, high), abs=1e-4)


def test_a_mean_reaches_about_two_standard_errors_each_way():
    assert mean_of([1, 3]) == pytest.approx((2, 0.04, 3.96), abs=1e-3)


def test_sets_are_worth_more_tries_the_more_alike_they_come_out():
    alone = share_in_sets([1, 0, 0, 0] * 20, 1)
    assert alone == pytest.approx(share_of(20, 80))
    assert share_in_sets([4, 0, 0, 0] * 20, 4) == pytest.approx(alone)
    even = share_in_sets([1, 1, 1, 1, 1, 1, 0, 2, 1, 1] * 2, 4)
    assert alone.low < even.low < even.value == alone.value < even.high < alone.high


def test_a_ratio_weighs_each_pair_by_its_count_and_is_as_sure_as_the_pairs_agree():
    assert ratio_of([(1, 10), (3, 30)]) == pytest.approx((0.1, 0.1, 0.1))
    assert ratio_of([(1, 1), (2, 1), (6, 1)]) == pytest.approx(mean_of([1, 2, 6]))
