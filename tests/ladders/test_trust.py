"""Who gets a rank, and what second accounts can and cannot do for a rating."""

import pytest
from django.core.management import CommandError, call_command
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.django import TestCase

from games.ladders import jobs, rebuild, vouching
from games.ladders.models import ALL_TIME, RatingChange, Result, Section, Standing, Trophy
from games.ladders.season import Season
from tests.ladders.results import FOUR, finish, listed, past_opening, resign, standing, start_rated
from tests.play import person, play_until, start_match
from tests.visitor import Visitor

SEASON = "2027-Q1"
FOUNDERS = ("ana", "boris", "carmen", "dasha", "eva", "fedor")
FARM = ("farmer", "alt1", "alt2")


@pytest.fixture
def founded(time):
    finish(*FOUNDERS, times=5)


def ranked(season=ALL_TIME):
    return {name for _, name in listed(season=season)}


def needs(name):
    return Visitor().api("get", f"/players/{name}").json()["ratings"]["president"]["needs"]


def changes(match):
    rows = RatingChange.objects.filter(result=match.pk)
    return {each.user.username: (each.gain, each.withheld) for each in rows}


def test_whoever_stays_gains_nothing_from_leavers_at_the_deal_and_no_leaver_gains(time):
    match = resign(start_rated(*FOUR), "dasha", "carmen", "boris").match
    assert changes(match) == {
        "ana": (0, "unopposed"),
        "boris": (0, ""),
        "carmen": (-3, ""),
        "dasha": (-36, ""),
    }
    assert not person("ana").standings.exists()
    assert (standing("boris").played, standing("boris", season=SEASON).points) == (0, 0)
    said = Visitor("ana").api("get", f"/matches/{match.pk}/result").json()["reasons"]
    assert "The others left at the start, so it counts only against them." in said


@pytest.mark.parametrize(("battles", "gain"), [(9, 0), (10, 1)])
def test_drunkard_is_played_after_ten_battles(time, battles, gain):
    table = play_until(start_rated("ana", "boris"), lambda table: table.position.battles == battles)
    assert changes(resign(table, "boris").match)["ana"][0] == gain


def test_those_who_play_on_after_one_has_left_are_rated_as_usual(time):
    table = play_until(resign(start_rated(*FOUR), "dasha"))
    winner = next(seat.user for seat in table.seats if seat.place == 1)
    assert changes(table.match)[winner.username] == (25, "")


def test_a_new_site_of_four_ranks_everyone_after_five_matches(time):
    finish(*FOUR, times=4)
    assert (ranked(), needs("ana")) == (set(), "A rank takes 1 more rated match.")
    finish(*FOUR)
    assert (ranked(), needs("ana")) == (set(FOUR), "")
    assert standing("ana").rating > 1550


def test_a_farm_gets_no_rank_no_trophy_and_fifty_points(founded, time):
    last = finish(*FARM, times=6)
    assert (standing("farmer").rating, changes(last)["farmer"]) == (1550, (0, "limit"))
    assert ranked() == ranked(SEASON) == set(FOUNDERS)
    assert (1, "farmer") in listed(section=Section.PROVISIONAL)
    page = Visitor().get("/players/farmer/").text
    assert "A rank takes 3 more rated matches with an established player." in page
    assert "can raise a rating by 50 in all" in page
    jobs.close_finished(Season.from_key(SEASON).ends)
    assert {each.user.username for each in Trophy.objects.all()} == set(FOUNDERS[:3])


def test_a_newcomer_is_told_what_is_left_until_they_are_established(founded):
    finish("new", "x", "y")
    told = [needs("new")]
    for _ in range(2):
        finish("new", "ana", "boris")
    told.append(needs("new"))
    finish("new", "x", "y", times=2)
    told.append(needs("new"))
    assert told[-1] in Visitor("new").get("/ladders/president/").text
    finish("new", "ana", "boris")
    assert told == [
        "A rank takes 4 more rated matches, 3 of them with an established player.",
        "A rank takes 2 more rated matches, 1 of them with an established player.",
        "A rank takes 1 more rated match with an established player.",
    ]
    assert "new" in ranked() - ranked(SEASON)
    page = Visitor("new").get(f"/ladders/president/{SEASON}/").text
    assert "A rank in this season takes 2 more rated matches." in page


def test_an_established_player_who_left_at_the_deal_establishes_nobody(founded):
    play_until(resign(start_rated("ana", "new", "x"), "ana"))
    assert (standing("new").played, standing("new").played_with_established) == (1, 0)


def test_an_established_player_and_accounts_that_met_only_them_trade_few_points(founded):
    before, season_before = standing("fedor").rating, standing("fedor", season=SEASON).points
    finish("fedor", "alt1", "alt2", times=6)
    finish("fedor", "alt1", "alt3", times=6)
    assert standing("alt3").established
    assert standing("fedor").rating == before + 50
    assert standing("fedor", season=SEASON).points == season_before
    finish("alt1", "fedor", "alt2", times=6)
    first = person("alt1").rating_changes.earliest("result__number")
    assert standing("alt1").rating == first.after + 50
    assert "alt1" not in ranked(SEASON)
    said = Visitor("alt1").api("get", f"/matches/{Result.objects.latest('number').pk}/result")
    assert "this match is not in your season" in said.text
    finish("alt1", "ana", "x")
    assert changes(finish("fedor", "alt1", "alt2"))["fedor"][0] > 0


def test_losses_to_second_accounts_are_not_kept_for_after_honest_play(founded):
    finish("alt1", "alt2", "ana", times=4)
    finish("ana", "boris", "carmen")
    before = standing("ana").rating
    finish("ana", "alt3", "alt4", times=6)
    assert standing("ana").rating == before + 50


def test_a_vouch_establishes_from_then_on_and_can_be_taken_back(founded):
    first = finish(*FARM, times=5)
    history = changes(first)
    vouching.vouch_for(person("farmer"))
    vouching.vouch_for(person("unseen"))
    jobs.count_voids()
    assert (ranked(), changes(first)) == ({*FOUNDERS, "farmer"}, history)
    finish("alt1", "unseen", "x")
    assert standing("alt1").played_with_established == 1
    assert "unseen" not in ranked()
    assert rebuild.differences() == []
    vouching.take_back(person("farmer"))
    jobs.count_voids()
    assert ranked() == set(FOUNDERS)


def test_results_from_before_the_rule_are_rebuilt_by_their_own(founded):
    for _ in range(5):
        resign(start_rated(*FARM), "alt2", "alt1")
    Result.objects.update(rule=1, early_leavers=[])
    rebuild.rebuild()
    rating = standing("farmer").rating
    assert rating > 1600
    assert "farmer" in ranked()
    resign(start_rated(*FARM), "alt2", "alt1")
    assert standing("farmer").rating == rating
    call_command("verify", verbosity=0)


def test_verify_holds_the_early_leavers_to_the_log(time):
    resign(start_rated(*FARM), "alt2", "alt1")
    Result.objects.update(early_leavers=[])
    rebuild.rebuild()
    with pytest.raises(CommandError):
        call_command("verify", verbosity=0)
    call_command("verify", "--repair", verbosity=0)
    assert not person("farmer").standings.exists()


def test_with_bots_only_the_order_of_the_people_is_rated(time):
    table = start_match(people=2, bots=["hard"] * 2, rated=True, turn_seconds=60)
    assert Visitor("ana").api("get", f"/matches/{table.match.pk}/hint").status_code == 403
    table = play_until(table)
    higher, lower = (s.user.username for s in sorted(table.seats, key=lambda s: s.place) if s.user)
    assert changes(table.match) == {higher: (18, ""), lower: (-18, "")}
    assert (standing(higher).wins, standing(lower, season=SEASON).form) == (1, [[2, 0]])
    assert rebuild.differences() == []


@pytest.mark.parametrize("leavers", [["boris"], ["boris", "ana"]])
def test_whoever_is_left_with_bots_at_the_start_neither_gains_nor_loses(time, leavers):
    table = start_match(people=2, bots=["hard"], rated=True, turn_seconds=60)
    table = play_until(resign(table, *leavers))
    assert changes(table.match)["ana"] == (0, "unopposed")


class TestAnyHistory(TestCase):
    pytestmark = pytest.mark.postgres
    NAMES = st.sampled_from([*FOUNDERS, *FARM])
    STEPS = st.tuples(st.lists(NAMES, min_size=2, max_size=2, unique=True), st.integers(0, 5))

    @settings(max_examples=2)
    @given(st.lists(STEPS, min_size=25, max_size=25))
    def test_a_rebuild_gives_what_was_rated_live(self, steps):
        for name in FOUNDERS[:5]:
            vouching.vouch_for(person(name))
        for (winner, loser), kind in steps:
            if kind == 1:
                vouching.vouch_for(person(loser))
            jobs.count_voids()
            table = start_rated(winner, loser)
            resign(table if kind == 2 else past_opening(table), loser)
            assert rebuild.differences() == []
        assert Standing.objects.exists()
