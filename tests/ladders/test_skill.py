from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.ladders.skill import OF_CHANCE, OF_SKILL, Skill

skills = st.builds(Skill, st.floats(500, 2500), st.floats(5, 125))


@pytest.mark.parametrize("scale", [OF_SKILL, OF_CHANCE])
@given(data=st.data(), before=st.lists(skills, min_size=2, max_size=6))
def test_a_win_never_lowers_a_rating_and_a_last_place_never_raises_it(scale, data, before):
    places = data.draw(st.permutations(range(1, len(before) + 1)))
    after = scale.after(before, places)
    first, last = places.index(1), places.index(len(places))
    assert after[first].shown >= before[first].shown
    assert after[last].shown <= before[last].shown


def test_newcomers_move_from_1500_by_their_places():
    after = OF_SKILL.after([OF_SKILL.newcomer] * 4, [3, 1, 4, 2])
    assert [skill.shown for skill in after] == [1497, 1525, 1464, 1514]


def test_beating_a_stronger_player_is_worth_more():
    def after_beating(rating):
        return OF_SKILL.after([OF_SKILL.newcomer, Skill(rating, 100)], [1, 2])[0].shown

    assert after_beating(1800) > after_beating(1500) > after_beating(1200)


def test_a_draw_changes_nothing():
    before = [Skill(1540, 26), Skill(1460, 20)]
    assert OF_CHANCE.after(before, [1, 1]) == before


def test_coin_tosses_make_no_clear_favourite_under_the_constants_of_chance():
    random, players = Random(1), [OF_CHANCE.newcomer] * 20
    for _ in range(300):
        one, other = random.sample(range(20), 2)
        players[one], players[other] = OF_CHANCE.after([players[one], players[other]], [1, 2])
    worst, *_, best = sorted(players, key=lambda skill: skill.mu)
    assert 0.5 < OF_CHANCE.chance(best, worst) < 0.55
