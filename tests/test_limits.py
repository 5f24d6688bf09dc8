import pytest

from games.site import limits
from games.site.refusals import RateLimitedError


def use_up(name, who):
    for _ in range(limits.RATES[name].times):
        limits.spend(name, who)


def test_a_limit_refuses_the_use_after_its_last_and_says_how_long_to_wait(time):
    use_up("chat", 1)
    time.passes(seconds=15)
    with pytest.raises(RateLimitedError, match="try again in 45 s"):
        limits.spend("chat", 1)


def test_a_limit_starts_afresh_when_its_period_is_over(time):
    use_up("chat", 1)
    time.passes(seconds=60)
    use_up("chat", 1)
    with pytest.raises(RateLimitedError):
        limits.spend("chat", 1)


def test_each_player_and_each_kind_of_use_is_counted_apart():
    for name, who in [("chat", 1), ("chat", 2), ("report", 1)]:
        use_up(name, who)
        with pytest.raises(RateLimitedError):
            limits.spend(name, who)


def test_uses_are_not_counted_while_limits_are_off(settings):
    settings.RATE_LIMITS = False
    use_up("report", 1)
    settings.RATE_LIMITS = True
    use_up("report", 1)
    with pytest.raises(RateLimitedError):
        limits.spend("report", 1)


@pytest.mark.parametrize(
    ("text", "counted_as"),
    [
        ("192.0.2.7", "192.0.2.7"),
        ("::ffff:192.0.2.7", "192.0.2.7"),
        ("2001:db8:1:2:3:4:5:6", "2001:db8:1:2::/64"),
        ("not an address", "unknown"),
    ],
)
def test_an_ipv6_subscriber_counts_as_one_address(text, counted_as):
    assert limits.address(text) == counted_as
