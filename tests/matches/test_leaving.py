import pytest
from django.utils import timezone

from games.matches import leaving, log, uptime, visibility
from games.matches.jobs import Bots, visit_due_matches
from games.matches.models import Match
from games.site.refusals import ConflictError, ForbiddenError
from tests.play import act, fresh, logged, play_until, send, start_match

pytestmark = pytest.mark.django_db


def vote(table, number, agree=True):
    return act(table, number, leaving.vote_to_cancel, agree=agree)


def test_a_stand_in_plays_for_someone_who_resigned(time):
    table = start_match(people=3, turn_seconds=30)
    [number] = table.progress.turns
    left = act(table, number, leaving.resign)
    assert visibility.view_for(left, number)["legal"] == []
    assert left.seats[number].deadline is None
    with pytest.raises(ForbiddenError, match="have left"):
        send(left, number, table.position.legal(number)[0])
    time.passes(seconds=2)
    Bots().move()
    assert logged(table, "play")[0]["seat"] == number
    assert play_until(table).seats[number].place == 3


def test_the_last_resignation_ends_the_match():
    table = act(start_match(turn_seconds=30), 0, leaving.resign)
    assert [(seat.place, seat.turn, seat.deadline) for seat in fresh(table).seats] == [
        (2, None, None),
        (1, None, None),
    ]
    with pytest.raises(ConflictError, match="already over"):
        act(table, 1, leaving.resign)


def test_with_no_person_left_the_match_is_played_out_at_once(time):
    table = start_match(people=1, bots=["easy", "plain", "hard"])
    act(table, table.people[0], leaving.resign)
    while visit_due_matches():
        pass
    assert fresh(table).match.status == "finished"


def test_without_a_clock_the_others_may_replace_a_player_idle_for_ten_minutes(time):
    table = start_match("drunkard", people=3)
    time.passes(minutes=9, seconds=59)
    with pytest.raises(ConflictError, match="10 idle minutes"):
        act(table, 1, leaving.replace_idle, idle=0)
    time.passes(seconds=1)
    with pytest.raises(ConflictError):
        act(table, 1, leaving.replace_idle, idle=2)
    with pytest.raises(ForbiddenError):
        act(table, 1, leaving.replace_idle, idle=-3)
    assert act(table, 1, leaving.replace_idle, idle=0).seats[0].left


@pytest.mark.parametrize("recorded", [True, False])
def test_nobody_is_idle_while_the_site_is_down(time, recorded):
    table = start_match("drunkard")
    time.passes(minutes=9)
    time.passes_with_the_site_down(hours=1)
    if recorded:
        uptime.beat(timezone.now())
    with pytest.raises(ConflictError, match="10 idle minutes"):
        act(table, 1, leaving.replace_idle, idle=0)
    uptime.beat(timezone.now())
    time.passes(minutes=1)
    assert act(table, 1, leaving.replace_idle, idle=0).seats[0].left


def test_with_a_clock_nobody_is_replaced(time):
    table = start_match("drunkard", people=3, turn_seconds=86400)
    time.passes(hours=1)
    with pytest.raises(ConflictError, match="has a clock"):
        act(table, 1, leaving.replace_idle, idle=0)


def test_a_match_is_cancelled_when_everyone_who_remains_agrees():
    table = start_match(people=3, turn_seconds=30)
    vote(table, 0), vote(table, 0, agree=False), vote(table, 1), vote(table, 2)
    assert fresh(table).match.status == "playing"
    table = act(table, 0, leaving.resign)
    view = visibility.view_for(fresh(table), 1)
    assert (view["status"], view["to_act"], view["deadline"]) == ("cancelled", [], None)
    assert log.replayed(table.match) == table.progress


def rated(game, people):
    table = start_match(game, people, turn_seconds=30)
    Match.objects.update(rated=True)
    return table


def test_a_rated_match_can_be_cancelled_only_at_its_very_start():
    table = send(rated("drunkard", 2), 0, {"type": "flip"})
    assert vote(vote(table, 0), 1).match.status == "cancelled"
    for table in (
        play_until(rated("drunkard", 2), lambda table: table.position.battles),
        play_until(rated("president", 4), lambda table: table.position.posts),
        act(rated("president", 4), 3, leaving.resign),
    ):
        with pytest.raises(ConflictError, match="too far"):
            vote(table, 0)


def test_leaving_a_rated_match_does_not_complete_the_others_vote():
    table = vote(vote(vote(rated("president", 4), 0), 1), 2)
    assert act(table, 3, leaving.resign).match.status == "playing"
