import pytest

from games.bots.estimate import mean_of, share_of


@pytest.mark.parametrize(
    ("hits", "tries", "low", "high"), [(50, 100, 0.4038, 0.5962), (0, 10, 0, 0.2775)]
)
def test_a_share_has_wilsons_interval(hits, tries, low, high):
    assert share_of(hits, tries) == pytest.approx((hits / tries, low, high), abs=1e-4)


def test_a_mean_reaches_about_two_standard_errors_each_way():
    assert mean_of([1, 3]) == pytest.approx((2, 0.04, 3.96), abs=1e-3)
