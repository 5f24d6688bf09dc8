from random import Random

import pytest
from django.utils import timezone

from accounts.models import User
from games.ladders.jobs import tidy_ladders
from games.ladders.models import Section
from games.ladders.ranking import Ranking, find_ladder, movements
from games.ladders.rebuild import differences
from tests.ladders.results import FOUR, crowd, finish, listed
from tests.play import person

pytestmark = pytest.mark.django_db


def ranks(rows):
    return [(row.rank, row.standing.user) for row in rows]


def test_slices_searches_and_single_ranks_agree_with_a_plain_sort():
    random = Random(1)
    records = [(random.randint(1495, 1505), random.randint(5, 7)) for _ in range(60)]
    users = crowd(records)
    order = sorted(range(60), key=lambda n: (-records[n][0], -records[n][1], n))
    expected = [(rank, users[n]) for rank, n in enumerate(order, start=1)]
    everyone = Ranking(find_ladder("president"))
    for start in range(0, 70, 3):
        assert ranks(everyone[start : start + 7]) == expected[start : start + 7]
    assert ranks(everyone.row_of(user) for _, user in expected[::4]) == expected[::4]
    assert ranks(everyone.search("P01")) == [e for e in expected if "p01" in e[1].username]


def test_the_fifth_match_ends_a_players_provisional_time():
    finish("ana", "boris", times=4)
    assert listed("drunkard") == []
    finish("carmen", "ana")
    assert listed("drunkard") == [(1, "ana")]
    assert listed("drunkard", section=Section.PROVISIONAL) == [(1, "carmen"), (2, "boris")]


def test_a_player_idle_for_ninety_days_drops_off_until_they_return(time):
    finish("ana", "boris", times=5)
    time.passes(days=89)
    finish("boris", "carmen")
    tidy_ladders()
    assert listed("drunkard") == [(1, "ana"), (2, "boris")]
    time.passes(days=1)
    tidy_ladders()
    assert listed("drunkard") == [(1, "boris")]
    finish("ana", "carmen")
    assert listed("drunkard") == [(1, "ana"), (2, "boris")]
    assert differences() == []


@pytest.mark.parametrize(("field", "barred"), [("is_active", False), ("is_bot", True)])
def test_a_barred_account_goes_at_once_and_the_worker_closes_the_gap(field, barred):
    crowd([(1600, 5), (1500, 5)])
    User.objects.filter(username="p000").update(**{field: barred})
    assert listed() == [(2, "p001")]
    tidy_ladders()
    assert listed() == [(1, "p001")]
    User.objects.filter(username="p000").update(**{field: not barred})
    tidy_ladders()
    assert listed() == [(1, "p000"), (2, "p001")]


def test_a_reinstated_player_is_back_in_the_open_season(time):
    finish("ana", "boris", times=5)
    for active, names in ((False, [(1, "boris")]), (True, [(1, "ana"), (2, "boris")])):
        User.objects.filter(username="ana").update(is_active=active)
        tidy_ladders()
        assert listed("drunkard", "2027-Q1") == names


def test_movement_is_one_games_last_seven_days(time):
    finish("ana", "eva", "fedor", "gala")
    time.passes(days=7)
    finish(*FOUR)
    finish("ana", "boris")
    ana, eva = person("ana").pk, person("eva").pk
    assert movements("president", [ana, eva], timezone.now()) == {ana: 24}
