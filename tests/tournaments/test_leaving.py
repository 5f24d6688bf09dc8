"""Whoever leaves never gains by it, and someone is always in charge."""

from functools import partial

import pytest
from django.core.management import call_command

from accounts import guests
from games.matches import leaving
from games.matches.commands import perform
from games.matches.models import Match
from games.moderation import suspension, voiding
from games.players import deletion
from games.tournaments import entering
from games.tournaments.models import Entry
from tests.cups import SHORT, Cup, inbox_of, work
from tests.play import person, play_until
from tests.visitor import Visitor

pytestmark = pytest.mark.usefixtures("time")

WAYS_OUT = {
    "withdraws": lambda cup, name: cup.ask(name, "withdraw"),
    "is removed": lambda cup, name: cup.ask("olga", "remove", name=name),
    "is suspended": lambda cup, name: suspension.suspend(person(name), by=person("staff")),
}


@pytest.fixture(autouse=True)
def _verified(time):
    yield
    call_command("verify", verbosity=0)


def resigns(cup, name):
    [table] = [each for each in cup.tables() if person(name) in each.users]
    perform(table.match.pk, partial(leaving.resign, user=person(name)))
    work()


def order(cup):
    return list(cup.column("rank"))


def trophies(cup):
    return [name for name, has_one in cup.column("trophy").items() if has_one]


@pytest.mark.parametrize("final_is_paired", [False, True])
@pytest.mark.parametrize("way", WAYS_OUT)
def test_a_finalist_who_goes_loses_to_the_other(way, final_is_paired):
    cup = Cup(4, format="knockout", **SHORT).started()
    resigns(cup, "dasha")
    if final_is_paired:
        resigns(cup, "carmen")
    WAYS_OUT[way](cup, "ana")
    work()
    if not final_is_paired:
        resigns(cup, "carmen")
    assert (cup.row.status, order(cup)[0], cup.tables()) == ("finished", "boris", [])
    lost_the_final = final_is_paired and way == "withdraws"
    assert trophies(cup) == ["boris", "ana"][: 1 + lost_the_final]
    assert final_is_paired or "Walkover" in Visitor().get(cup.address).text


def test_a_bye_and_a_withdrawal_win_nothing():
    cup = Cup(3, format="knockout", **SHORT).started()
    cup.ask("ana", "withdraw")
    cup.play_out()
    assert order(cup)[-1] == "ana"
    assert trophies(cup) == order(cup)[:2]


def test_a_knockout_that_both_finalists_leave_has_no_champion():
    cup = Cup(3, format="knockout", turn_seconds=30, **SHORT).started()
    resigns(cup, "carmen")
    for name in ("ana", "boris"):
        entering.stand_down(cup.row, person(name))
    work()
    assert (cup.row.status, trophies(cup)) == ("finished", [])


def test_two_contenders_at_president_play_a_final():
    cup = Cup(6, format="knockout").started()
    slow, quick = cup.tables()
    for seat in play_until(quick).seats:
        cup.ask("olga", "remove", name=seat.name)
    cup.play_round()
    [final] = cup.tables()
    assert len(final.seats) == 2
    assert set(final.users) < set(slow.users)
    finalists = sorted(play_until(final).seats, key=lambda seat: seat.place)
    work()
    assert order(cup)[:2] == [seat.name for seat in finalists]


def test_at_a_table_that_is_ended_whoever_resigned_is_last_and_nobody_wins():
    cup = Cup(8, format="knockout").started()
    resigns(cup, "ana")
    for table in cup.tables():
        cup.ask("olga", f"matches/{table.match.pk}/end")
    work()
    assert (cup.column("points")["ana"], cup.column("out_in_round")["ana"]) == (0, 1)
    assert order(cup)[-1] == "ana"
    assert set(cup.column("wins").values()) == {0}


def test_a_leader_cannot_end_a_swiss_by_leaving_it():
    cup = Cup(3, rounds=3, turn_seconds=30).started()
    cup.play_round()
    leader, *others = order(cup)
    cup.ask(leader, "withdraw")
    work()
    assert (cup.row.status, order(cup), trophies(cup)) == ("finished", [*others, leader], others)


def test_to_resign_in_the_last_round_is_only_to_lose(time):
    cup = Cup(4, format="league", turn_seconds=30, **SHORT).started()
    for losers in (("dasha", "carmen"), ("boris", "dasha"), ("ana", "boris")):
        for name in losers:
            [table] = [each for each in cup.tables() if person(name) in each.users]
            perform(table.match.pk, partial(leaving.resign, user=person(name)))
            if cup.row.rounds < 3:
                cup.ask(name, "join")
        work()
        time.passes(seconds=10)
        work()
    assert order(cup)[:2] == trophies(cup)[:2] == ["carmen", "ana"]
    assert "unless you return" not in inbox_of("ana")


def test_a_cancelled_tournament_has_no_medals():
    cup = Cup(4).started()
    cup.play_round()
    cup.ask("olga", "cancel")
    work()
    for page in ("", "projector/"):
        assert "rank-1" not in Visitor().get(cup.address + page).text
    assert not Entry.objects.with_trophies()


@pytest.mark.parametrize("round", [1, 2])
def test_a_void_changes_no_place_in_a_bracket_and_a_void_final_crowns_nobody(round):
    cup = Cup(4, format="knockout", game="drunkard", rated=True).started()
    for name in ("dasha", "carmen", "ana"):
        resigns(cup, name)
    before = (order(cup), cup.column("out_in_round"))
    voiding.void_match(Match.objects.get(pairing__round=round, seats__user=person("ana")))
    work()
    assert (order(cup), cup.column("out_in_round")) == before
    assert trophies(cup) == (["boris", "ana"] if round == 1 else [])


@pytest.mark.parametrize("rated", [False, True])
def test_no_round_waits_for_players_who_were_all_removed(rated):
    cup = Cup(4, game="drunkard", rated=rated).started()
    deserted, other = cup.tables()
    for seat in deserted.seats:
        cup.ask("olga", "remove", name=seat.name)
    leaver = other.seats[0].user
    perform(other.match.pk, partial(leaving.resign, user=leaver))
    cup.ask(leaver.username, "join")
    work()
    assert cup.row.rounds == 2
    assert {cup.column("points")[seat.name] for seat in deserted.seats} == {0}
    assert Match.objects.get(pk=deserted.match.pk).status == ("playing" if rated else "cancelled")


def test_a_tournament_whose_organiser_is_gone_passes_to_the_first_full_account():
    guests.create("ana", origin="here")
    cup = Cup(4).started()
    deletion.delete_account(person("olga"))
    assert "it passed to: boris" in inbox_of("carmen")
    assert cup.ask("carmen", "announcements", text="Mine").status_code == 403
    assert cup.ask("boris", "announcements", text="Play on").status_code == 200


def test_whoever_is_admitted_before_the_start_is_entered():
    cup = Cup(3)
    cup.ask("olga", "remove", name="ana")
    assert "You were removed" in inbox_of("ana")
    cup.ask("olga", "admit", name="ana")
    assert cup.column("state")["ana"] == "in"
    assert "You were removed" not in inbox_of("ana")


def test_nobody_is_promised_a_table_in_the_last_round():
    cup = Cup(4, rounds=2).started()
    cup.ask("zoe", "ask")
    cup.play_round()
    assert "was not granted" in inbox_of("zoe")
    assert "zoe asks" not in inbox_of("olga")
    assert cup.ask("zoe", "ask").status_code == 409
    assert "Ask to join" not in Visitor("zoe").get(cup.address).text
    cup.ask("olga", "remove", name="ana")
    cup.ask("olga", "admit", name="ana")
    assert "next table" not in Visitor("ana").get(cup.address).text


def test_to_withdraw_from_rounds_that_are_all_paired_at_once_is_to_drop_out():
    cup = Cup(3, format="league", **SHORT).started()
    cup.ask("ana", "withdraw")
    cup.play_out()
    assert (order(cup)[-1], len(trophies(cup))) == ("ana", 2)


def test_there_is_no_return_once_the_last_round_is_paired():
    cup = Cup(5, rounds=2).started()
    cup.ask("ana", "withdraw")
    cup.play_round()
    assert "Return to the tournament" not in Visitor("ana").get(cup.address).text
    assert cup.ask("ana", "join").status_code == 409


def test_no_trophy_goes_to_a_latecomer_who_never_sat():
    cup = Cup(3, turn_seconds=30).started()
    cup.play_round()
    cup.ask("eva", "ask")
    cup.ask("olga", "admit", name="eva")
    for name in ("ana", "boris", "carmen"):
        cup.ask(name, "withdraw")
    work()
    assert (cup.row.status, trophies(cup)) == ("finished", [])


def test_a_finalist_who_resigned_is_not_crowned_by_the_removal_of_the_rest():
    cup = Cup(8, format="knockout").started()
    cup.play_round()
    leaver, *others = (seat.name for seat in cup.tables()[0].seats)
    resigns(cup, leaver)
    for name in others:
        cup.ask("olga", "remove", name=name)
    work()
    assert (cup.row.status, trophies(cup)) == ("finished", [])


@pytest.mark.parametrize("started", [False, True])
@pytest.mark.parametrize("acts", [("withdraw", "remove"), ("remove", "withdraw")])
def test_an_organiser_cannot_force_back_someone_who_withdrew(acts, started):
    cup = Cup(5).started() if started else Cup(5)
    for act in (*acts, "admit"):
        if act == "withdraw":
            cup.ask("ana", act)
        else:
            cup.ask("olga", act, name="ana")
    assert cup.column("state").get("ana") == ("away" if started else None)
    assert cup.ask("ana", "join").status_code == 200
