import re
from functools import partial

import pytest
from django.core.management import CommandError, call_command

from games.ladders.jobs import close_seasons
from games.ladders.models import Ladder, RatingChange, Result, Rung, Standing
from games.ladders.rebuild import awaiting_rebuild, differences, rebuild
from games.moderation.voiding import mark_void
from games.site.refusals import ConflictError
from tests.ladders.results import FOUR, finish, listed, resign, standing, start_rated, void
from tests.play import at_once


def stored():
    return (
        set(Standing.objects.values_list("ladder__season", "user", "section", "mu", "matches")),
        set(RatingChange.objects.values_list("result", "user", "before", "after")),
        set(Rung.objects.exclude(players=0).values_list("section", "score", "players")),
    )


@pytest.fixture
def played(time):
    for step in (1, -1, 1):
        finish(*FOUR[::step])
        time.passes(minutes=1)
    finish("ana", "boris")


def wipe():
    Result.objects.all().delete()
    Ladder.objects.all().delete()


DAMAGE = {
    "ana on the drunkard all-time ladder: mu is 9.0": lambda: Standing.objects.update(mu=9),
    "ana in match .*: after is 9 and": lambda: RatingChange.objects.update(after=9),
    "ana in match .*: it is missing": lambda: RatingChange.objects.all().delete(),
    "ladder: it is missing": lambda: Standing.objects.all().delete(),
    "ranks on the president ladders": lambda: Rung.objects.update(players=7),
    "finished but was never rated": wipe,
}


@pytest.mark.parametrize("complaint", DAMAGE)
def test_damage_is_named_and_a_rebuild_undoes_it(played, complaint):
    right = stored()
    assert differences() == []
    DAMAGE[complaint]()
    assert re.search(complaint, "\n".join(differences()))
    rebuild()
    assert (stored(), differences()) == (right, [])


def test_verify_fails_until_rebuild_ratings_has_run(played, capsys):
    Standing.objects.update(wins=50)
    with pytest.raises(CommandError):
        call_command("verify")
    call_command("rebuild_ratings")
    call_command("verify")
    output = capsys.readouterr()
    assert "wins is 50" in output.out
    assert "4/4" in output.err  # the progress bar


def test_a_rebuild_follows_the_order_of_rating_and_not_the_clock(time):
    finish(*FOUR)
    time.machine.shift(-5)
    finish(*reversed(FOUR))
    assert differences() == []


def test_voiding_recomputes_later_ratings_as_if_the_match_had_not_been(time):
    cheat = finish("ana", "eva", "fedor", "gala")
    finish(*FOUR)
    void(cheat)
    assert [standing(name).rating for name in FOUR] == [1525, 1514, 1497, 1464]
    assert standing("ana", season="2027-Q1").matches == 1
    assert not Standing.objects.filter(user__username="eva").exists()
    assert not RatingChange.objects.filter(result=cheat.pk).exists()
    assert differences() == []


def test_voiding_leaves_a_closed_season_as_it_stands(time):
    last = finish("ana", "boris", times=5)
    time.passes(days=60)
    close_seasons()
    void(last)
    assert listed("drunkard") == []  # provisional again
    assert listed("drunkard", "2027-Q1") == [(1, "ana"), (2, "boris")]
    assert standing("ana", "drunkard", "2027-Q1").matches == 5
    assert differences() == []


def test_only_a_finished_rated_match_is_voided_and_only_once(time):
    once = finish("ana", "boris")
    void(once)
    for match in (once, start_rated(*FOUR).match, finish("ana", "boris", rated=False)):
        with pytest.raises(ConflictError):
            void(match)


@pytest.mark.django_db(transaction=True)
def test_a_match_that_ends_while_another_is_voided_still_counts():
    cheat, table = finish("ana", "boris"), start_rated("ana", "boris")
    at_once(partial(void, cheat), partial(resign, table, "ana"))
    assert (standing("ana", "drunkard").rating, differences()) == (1499, [])


def test_a_rebuild_counts_what_ends_or_is_voided_while_it_runs(time, monkeypatch):
    monkeypatch.setattr("games.ladders.rebuild.RESULTS_PER_STEP", 1)
    first, second, _ = (finish("ana", "boris", "carmen", "dasha") for _ in range(3))
    meanwhile = [lambda: mark_void(second), lambda: finish("dasha", "carmen", "boris", "ana")]
    mark_void(first)
    assert awaiting_rebuild() == ["president"]
    rebuild(["president"], tick=lambda: meanwhile and meanwhile.pop()())
    assert (awaiting_rebuild(), differences(), standing("ana").matches) == ([], [], 2)
