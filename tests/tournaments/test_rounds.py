from collections import Counter
from functools import partial

import pytest
from django.core.management import CommandError, call_command

from accounts.models import User
from games.matches import deadlines, leaving
from games.matches.commands import perform
from games.matches.jobs import pass_on
from games.matches.models import Match
from games.moderation import suspension, voiding
from games.notifications.models import Kind, Notice
from games.players import blocking, deletion, export
from games.site.refusals import ConflictError
from games.tournaments import entering, organising, rounds, standings, tables
from games.tournaments.models import Entry, Pairing
from tests.cups import SHORT, Cup, in_minutes, inbox_of, work
from tests.play import NAMES, act, at_once, fresh, person, play_until
from tests.visitor import Visitor

pytestmark = pytest.mark.usefixtures("time")


def seated(cup):
    return {user.username for table in cup.tables() for user in table.users}


@pytest.mark.parametrize("game", [{}, SHORT], ids=["president", "drunkard"])
@pytest.mark.parametrize("kind", ["swiss", "knockout", "league"])
def test_a_tournament_runs_to_standings_that_follow_from_its_matches(kind, game):
    cup = Cup(7, format=kind, **game).started().play_out()
    seen, points = cup.seen, Counter()
    for each in seen["rounds"]:
        points.update(dict.fromkeys(each["byes"], 1000))
        for match in Match.objects.filter(pk__in=each["matches"]):
            places = sorted(seat.place for seat in match.seats.all())
            for seat in match.seats.all():
                steps = [n for n, place in enumerate(reversed(places)) if place == seat.place]
                points[seat.name] += 1000 * sum(steps) / len(steps) / (len(places) - 1)
    assert seen["status"] == "finished"
    assert cup.column("points") == pytest.approx(points, abs=0.01)
    assert [each["rank"] for each in seen["standings"]] == list(range(1, 8))
    assert "Your place: 1." in inbox_of(seen["standings"][0]["name"])
    call_command("verify", verbosity=0)


def test_players_get_the_seats_that_the_format_gave_them():
    cup = Cup(9).started()
    assert [[user.pk for user in table.users] for table in cup.tables()] == [
        each.players for each in cup.row.pairings.all()
    ]


def test_one_slow_table_holds_up_a_swiss_but_not_a_league():
    for kind, paired in (("swiss", 1), ("league", 5)):
        cup = Cup(6, format=kind, **SHORT).started()
        slow = cup.tables()[0].match
        while others := [table for table in cup.tables() if table.match != slow]:
            play_until(others[0])
            work()
        assert (cup.row.rounds, cup.row.status) == (paired, "playing")


def test_only_those_who_check_in_are_seated_and_a_swiss_lets_the_absent_in_later(time):
    cup = Cup(5, turn_seconds=30, starts_at=in_minutes(60))
    time.passes(minutes=46)
    work()
    assert "Check in now" in Visitor("eva").get("/inbox/calls/").text
    for name in NAMES[:4]:
        cup.ask(name, "join")
    assert "Check in now" not in inbox_of("ana")
    time.passes(minutes=14)
    work()
    assert seated(cup) == set(NAMES[:4])
    assert "started without you" in inbox_of("eva")
    cup.ask("eva", "join")
    cup.play_round()
    assert not cup.tables()
    time.passes(seconds=rounds.BREAK.seconds)
    work()
    assert seated(cup) == set(NAMES[:5])


def test_too_few_at_the_start_cancel_it(time):
    cup = Cup(2, starts_at=in_minutes(1))
    time.passes(minutes=1)
    work()
    assert cup.seen["status"] == "cancelled"
    assert "Too few players" in inbox_of("ana")


def test_a_live_table_gives_time_to_arrive_and_then_drops_a_no_show(time):
    cup = Cup(4, turn_seconds=5).started()
    [table] = cup.tables()
    assert Notice.objects.filter(kind=Kind.STARTED, match=table.match, read=False).count() == 4
    time.passes(seconds=34)
    assert not any(seat.misses for seat in perform(table.match.pk, deadlines.enforce).seats)
    while not any(seat.left for seat in table.seats):
        time.passes(seconds=5)
        table = perform(table.match.pk, deadlines.enforce)
    [gone] = [seat.name for seat in table.seats if seat.left]
    cup.play_round()
    assert (cup.column("points")[gone], cup.column("state")[gone]) == (0, "away")


@pytest.mark.parametrize("returns", ["never", "during the round", "after it"])
def test_a_leaver_is_paired_again_only_on_returning(returns):
    cup = Cup(5).started()
    [table] = cup.tables()
    leaver = table.seats[0].name
    act(table, 0, leaving.resign)
    assert "Return to the tournament" in Visitor(leaver).get(cup.address).text
    if returns == "during the round":
        cup.ask(leaver, "join")
    cup.play_round()
    assert (leaver in seated(cup)) == (returns == "during the round")
    if returns == "after it":
        cup.ask(leaver, "join")
    cup.play_round()
    assert (leaver in seated(cup)) == (returns != "never")


def test_a_table_is_rated_only_if_it_would_be_anywhere():
    program = person("ana")
    program.is_bot = True
    program.save()
    for table in Cup(8, rated=True).started().tables():
        assert table.match.rated == (program not in table.users)
    assert not any(table.match.rated for table in Cup(8).started().tables())


def test_a_void_takes_the_points_and_the_trophy_away():
    cup = Cup(4, rated=True, rounds=1).started().play_out()
    assert max(cup.column("points").values()) > 0
    voiding.void_match(Match.objects.get())
    work()
    assert list(cup.column("points").items()) == [(name, 0) for name in NAMES[:4]]
    assert not Entry.objects.with_trophies()
    call_command("verify", verbosity=0)


def test_suspension_and_deletion_keep_the_results_and_end_the_pairing():
    cup, waiting = Cup(6).started(), Cup(3)
    cup.play_round()
    before = cup.column("points")
    assert export.account_of(person("ana"))["tournaments_entered"][0]["name"] == "Cup"
    cup.ask("olga", "announcements", text="Well played, boris")
    suspension.suspend(person("ana"), by=person("staff"))
    deletion.delete_account(person("boris"))
    cup.play_round()
    assert seated(cup) == set(NAMES[2:6])
    assert cup.column("points")["ana"] >= before["ana"]
    assert len(cup.seen["standings"]) == 6
    assert "boris" not in str(cup.seen) + inbox_of("carmen")
    deletion.delete_account(person("olga"))
    assert waiting.row.status == "cancelled"
    assert cup.play_out().row.status == "finished"
    call_command("verify", verbosity=0)


def test_a_swiss_keeps_a_block():
    cup = Cup(8)
    blocking.block(person("ana"), person("dasha"))
    cup.started().play_out()
    assert not Match.objects.filter(seats__user=person("ana")).filter(seats__user=person("dasha"))


def test_players_can_neither_agree_to_cancel_nor_ask_for_a_rematch():
    [table] = Cup(4).started().tables()
    ana = Visitor("ana")
    assert ana.api("post", f"/matches/{table.match.pk}/cancel").status_code == 409
    play_until(table)
    assert ana.api("post", f"/matches/{table.match.pk}/rematch").status_code == 409


@pytest.mark.parametrize(
    "damage", [lambda: Entry.objects.update(points=5), lambda: Pairing.objects.update(places=None)]
)
def test_verify_finds_and_rebuilds_wrong_standings(damage):
    cup = Cup(4, rounds=1).started().play_out()
    true = cup.seen
    damage()
    with pytest.raises(CommandError, match="Differences"):
        call_command("verify", verbosity=0)
    call_command("verify", repair=True, verbosity=0)
    assert cup.seen == true


@pytest.fixture
def half_seated(monkeypatch):
    """Gives a rated Swiss whose last round has one of its two tables, as after a crash."""
    cup, seat = Cup(8, rated=True, rounds=2).started(), tables._seat

    def dies_at_the_second(*arguments):
        if Match.objects.count() == 3:
            raise RuntimeError
        return seat(*arguments)

    with monkeypatch.context() as patched:
        patched.setattr(tables, "_seat", dies_at_the_second)
        cup.play_round()
    assert Match.objects.count() == 3
    return cup


def test_a_round_that_is_cut_short_is_shown_only_once_it_is_whole(half_seated):
    cup, paired = half_seated, list(Pairing.objects.values_list("round", "players"))
    assert len(cup.seen["rounds"]) == 1
    for page in ("", "projector/", "manage/"):
        assert "Round 2" not in cup.olga.get(f"/tournaments/{cup.id}/{page}").text
    call_command("verify", verbosity=0)
    work()
    assert (Match.objects.count(), cup.row.rounds) == (4, 2)
    assert list(Pairing.objects.values_list("round", "players")) == paired


def test_whoever_withdraws_before_their_table_is_seated_loses_it_unrated(half_seated):
    waiting = Pairing.objects.get(match=None)
    gone = User.objects.get(pk=waiting.players[0])
    half_seated.ask(gone.username, "withdraw")
    work()
    match = Pairing.objects.get(pk=waiting.pk).match
    assert not match.rated
    assert [seat.user for seat in match.seats.filter(left=True)] == [gone]


@pytest.mark.parametrize("how", ["resigning", "withdrawing"])
def test_to_leave_a_last_round_that_is_being_seated_is_only_to_lose(half_seated, how):
    [table] = half_seated.tables()
    leaver = table.users[0]
    if how == "resigning":
        perform(table.match.pk, partial(leaving.resign, user=leaver))
        standings.count(play_until(fresh(table)).match)
    else:
        half_seated.ask(leaver.username, "withdraw")
    assert Entry.objects.get(user=leaver).left_in == 2


def test_nobody_returns_or_asks_to_join_once_the_last_round_is_paired(half_seated):
    half_seated.ask("ana", "withdraw")
    assert half_seated.ask("ana", "join").status_code == 409
    with pytest.raises(ConflictError, match="too late"):
        entering.ask(half_seated.row, person("latecomer"))


@pytest.mark.parametrize("removed", [3, 4])
def test_a_removal_before_the_seating_is_a_walkover(half_seated, removed):
    waiting = Pairing.objects.get(match=None)
    for user in User.objects.filter(pk__in=waiting.players[:removed]):
        organising.remove(half_seated.row, person("olga"), user)
    work()
    work()
    waiting.refresh_from_db()
    assert (waiting.outcome, waiting.match.status) == ("walkover", "cancelled")
    assert waiting.table.points == [0, 0, 0, 1000 if removed == 3 else 0]
    call_command("verify", verbosity=0)


def test_a_round_that_is_cancelled_before_any_seating_gives_no_bye(monkeypatch):
    cup = Cup(5, **SHORT)
    with monkeypatch.context() as patched:
        patched.setattr(rounds, "visit", rounds._step)
        cup.started()
        assert Pairing.objects.filter(over=True).exists()
    cup.ask("olga", "cancel")
    assert (cup.seen["rounds"], set(cup.column("points").values())) == ([], {0})


def test_a_cancellation_seats_no_more_tables(half_seated):
    assert half_seated.ask("olga", "cancel").status_code == 200
    work()
    assert [len(each["matches"]) for each in half_seated.seen["rounds"]] == [2, 1]
    call_command("verify", verbosity=0)


def test_the_worker_finishes_a_cancellation_that_was_cut_short(monkeypatch):
    cup = Cup(8).started()
    with monkeypatch.context() as patched:
        patched.setattr(rounds, "visit", lambda tournament: None)
        cup.ask("olga", "cancel")
    assert len(cup.tables()) == 2
    work()
    assert list(Match.objects.values_list("ending__reason", flat=True)) == ["organiser"] * 2


@pytest.mark.parametrize("meanwhile", ["a withdrawal", "a result"])
def test_what_happens_while_a_round_is_worked_out_is_not_lost(monkeypatch, meanwhile):
    cup, outlook_of = Cup(8).started(), standings.outlook_of
    first, second = cup.tables()
    leaver = first.seats[0].user
    play_until(first)
    if meanwhile == "a withdrawal":
        play_until(second)

    def interrupted(*arguments):
        monkeypatch.setattr(standings, "outlook_of", outlook_of)
        if meanwhile == "a withdrawal":
            cup.ask(leaver.username, "withdraw")
        else:
            standings.count(play_until(second).match)
        return outlook_of(*arguments)

    monkeypatch.setattr(standings, "outlook_of", interrupted)
    work()
    seated = {each for pairing in Pairing.objects.filter(round=2) for each in pairing.players}
    assert len(seated) == (7 if meanwhile == "a withdrawal" else 8)


@pytest.mark.django_db(transaction=True)
def test_racing_workers_and_starts_pair_and_count_once():
    cup = Cup(8)
    start = partial(cup.olga.api, "post", f"/tournaments/{cup.id}/start")
    assert sorted(each.status_code for each in at_once(start, start)) == [200, 409]
    for table in cup.tables():
        play_until(fresh(table))
    at_once(work, work, pass_on, rounds.visit_due)
    work()
    assert (Match.objects.count(), cup.row.rounds) == (4, 2)
    assert sum(cup.column("points").values()) == pytest.approx(4000, abs=0.1)
    assert standings.differences(cup.row) == []
