"""What the site finds in real matches, and how findings follow what happens afterwards."""

import json

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from games.fair_play import findings, jobs
from games.fair_play.conduct import conduct_in
from games.fair_play.models import Browser, Conduct, Finding
from games.matches import log
from games.matches.jobs import pass_on
from games.moderation.voiding import void_match
from games.notifications.models import Notice
from games.players.deletion import delete_account
from games.players.export import account_of
from tests.fair_play.cheats import flagged, listed, play, soft_matches
from tests.ladders.results import FOUR, finish, resign, start_rated
from tests.play import person, play_until
from tests.visitor import Visitor

pytestmark = pytest.mark.usefixtures("time")
FARM = ("farmer", "alt1", "alt2")
PASSWORD = "a long walk home"


def sign_in_with(browser, name):
    user = person(name)
    user.set_password(PASSWORD)
    user.save()
    answer = browser.post("/accounts/login/", {"login": name, "password": PASSWORD})
    assert answer.status_code == 302
    browser.post("/accounts/logout/")


def test_soft_play_is_found_with_its_numbers_and_its_very_moves():
    for _ in range(3):
        play(*FOUR)
    assert listed() == []
    Conduct.objects.all().delete()
    matches = soft_matches(5)
    [row] = listed()
    assert (row["sign"], row["players"]) == ("soft_play", ["boris", "ana"])
    assert {match.pk for match in matches} <= set(row["matches"])
    assert "on anyone else's 0 times" in row["evidence"]
    shown = next(each for each in Finding.objects.get().moves if each["match"] == matches[0].pk)
    events = {event["seq"]: event for event in log.events_of(matches[0])}
    boris = matches[0].seats.get(user__username="boris").number
    assert {(events[seq]["type"], events[seq]["seat"]) for seq in shown["seqs"]} == {
        ("pass", boris)
    }


def test_both_farms_are_found_and_nothing_punishes_or_tells_anyone():
    for _ in range(3):
        resign(start_rated(*FARM), "alt1", "alt2")
        play("ana", "b1", "b2", passes=lambda player, owner: player != "ana")
    Notice.objects.all().delete()
    assert set(flagged()) == {
        *(("leaving", alt, "farmer") for alt in FARM[1:]),
        *(("throwing", alt, "ana") for alt in ("b1", "b2")),
    }
    assert not Notice.objects.exists()
    assert not User.objects.filter(is_barred=True).exists()
    for name in ("farmer", "alt1"):
        assert "leaving" not in json.dumps(account_of(person(name)), default=str)
        assert "finding" not in Visitor(name).get("/").text


def test_a_pass_by_the_clock_or_by_a_stand_in_is_no_choice():
    match = soft_matches(1)[0]
    rules, boris = match.rules, match.seats.get(user__username="boris").number
    start, (deal, *moves) = rules.start(4), log.events_of(match)
    assert conduct_in(rules, start, [deal, *moves])[boris]["chances"]
    timed_out = [deal, *(each | {"timeout": True} for each in moves)]
    assert conduct_in(rules, start, timed_out)[boris] == {"chances": [], "left": None}
    left = [deal, {"type": "leave", "seat": boris, "seq": 2}, *moves[:30]]
    assert conduct_in(rules, start, left)[boris] == {"chances": [], "left": 2}


def test_leaving_in_the_last_hand_is_found_too():
    for _ in range(3):
        resign(play_until(start_rated(*FARM), lambda table: table.position.stage == 3), *FARM[1:])
    assert sorted(flagged()) == [("leaving", alt, "farmer") for alt in FARM[1:]]


def test_a_broken_log_holds_up_no_other_match():
    broken = play(*FOUR)
    with connection.cursor() as cursor:
        cursor.execute("DELETE FROM games_loggedevent WHERE match_id = %s AND seq = 1", [broken.pk])
    soft_matches()
    assert flagged() == [("soft_play", "boris", "ana")]


def test_a_voided_match_is_no_evidence():
    matches = soft_matches()
    assert flagged()
    void_match(matches[0])
    pass_on()
    assert flagged() == []


def test_a_shared_browser_is_named_once_for_two_who_have_met_and_is_then_forgotten(time):
    finish("ana", "boris")
    assert flagged() == []
    browser = Visitor()
    for name in ("boris", "ana", "carmen"):
        sign_in_with(browser, name)
    sign_in_with(Visitor(), "dasha")
    finish("dasha", "ana")
    assert flagged() == [("same_device", "boris", "ana")]
    assert browser.cookies["browser"]["max-age"] == 90 * 86400
    assert not Browser.objects.filter(digest=browser.cookies["browser"].value).exists()
    time.passes(days=90)
    jobs.forget_browsers()
    assert (flagged(), Browser.objects.count()) == ([], 0)


def test_someone_who_only_visits_gets_no_cookie():
    assert "browser" not in Visitor().get("/").cookies


def test_deleting_a_second_account_erases_its_browser_but_not_the_evidence():
    browser = Visitor()
    for name in ("ana", "boris"):
        sign_in_with(browser, name)
    soft_matches()
    assert [sign for sign, *_ in flagged()] == ["soft_play", "same_device"]
    delete_account(person("boris"))
    [row] = listed()
    assert row["sign"] == "soft_play"
    assert "boris" not in json.dumps(row)


def test_a_round_with_nothing_new_writes_nothing():
    soft_matches()
    listed()
    with CaptureQueriesContext(connection) as queries:
        assert not any([findings.read_matches(), findings.weigh_players(), jobs.forget_browsers()])
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}


def test_verify_finds_and_mends_conduct_that_the_log_does_not_give():
    soft_matches()
    listed()
    Conduct.objects.update(seats=[{"chances": [], "left": None}] * 4, weighed=False)
    assert flagged() == []
    with pytest.raises(CommandError):
        call_command("verify", verbosity=0)
    call_command("verify", "--repair", verbosity=0)
    assert flagged() == [("soft_play", "boris", "ana")]
