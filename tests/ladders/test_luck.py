from math import comb

from games.ladders.skill import Luck


def test_the_band_is_the_narrowest_that_holds_nineteen_players_in_twenty():
    for decided in range(120):
        low, high = Luck(0, decided).band
        ways = [comb(decided, wins) for wins in range(low, high + 1)]
        assert sum(ways[1:-1]) < 0.95 * 2**decided <= sum(ways)


def test_sixty_wins_in_a_hundred_are_luck_and_sixty_one_are_remarkable():
    assert Luck(60, 100).expected == 50
    assert Luck(60, 100).within_band
    assert not Luck(61, 100).within_band
