from functools import partial
from importlib import import_module
from random import Random
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from accounts.models import ApiToken
from games import bots
from games.bots.president.themes import THEMES
from games.bots.review import Case
from games.coach import jobs
from games.coach.models import Review
from games.lobby import seating
from games.matches import bot_moves, log, visibility
from games.matches.commands import perform
from games.matches.jobs import pass_on
from games.replays import practice
from games.site import limits
from games.site.child_process import NoAnswerError
from tests.play import person, play_until, start_match
from tests.server import PATIENCE


@pytest.fixture
def ask(db, client, monkeypatch):
    monkeypatch.setattr(bot_moves.for_hints, "seconds", PATIENCE)

    def ask(method, table, route, name="ana"):
        token = name and ApiToken.objects.issue(person(name), "test")
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        return client.generic(method, f"/api/v1/matches/{table.match.pk}/{route}", headers=headers)

    return ask


def anas_seat(table):
    return table.seat_of(person("ana").pk)


def at_anas_turn(table):
    seat = anas_seat(table)
    return play_until(table, lambda table: len(table.position.legal(seat)) > 2)


def finished():
    return play_until(start_match(people=2, bots=["plain"] * 4, options={"hands": 1}))


def no_answer(work):
    raise NoAnswerError


def test_a_hint_is_the_hard_bots_choice_and_makes_no_move(ask):
    table = at_anas_turn(start_match(people=1, bots=["easy"] * 3))
    seat, seq = anas_seat(table), table.match.seq
    history = visibility.events_for(table, log.events_of(table.match), seat)
    move = bots.choose("president", "hard", table.position.view(seat), history, Random(seq))
    for _ in range(2):
        hint = ask("GET", table, "hint").json()
        assert (hint["seq"], hint["move"]) == (seq, move)
        assert hint["theme"] in THEMES
        assert hint["reason"].endswith(".")


def test_there_is_no_hint_against_a_person_even_one_who_left(ask):
    table = at_anas_turn(start_match(people=2, bots=["easy"]))
    assert ask("GET", table, "hint").status_code == 403
    perform(table.match.pk, partial(seating.leave, user=person("boris")))
    assert ask("GET", table, "hint").status_code == 403


def test_a_hint_needs_a_seat_a_turn_and_a_game_with_decisions(ask):
    table = start_match(people=1, bots=["easy"] * 3)
    seat = anas_seat(table)
    table = play_until(table, lambda table: seat not in table.progress.turns)
    assert ask("GET", table, "hint", name=None).status_code == 401
    assert ask("GET", table, "hint", name="boris").status_code == 403
    assert ask("GET", table, "hint").status_code == 409
    assert ask("GET", play_until(table), "hint").status_code == 409
    assert ask("GET", start_match("drunkard", people=1, bots=["easy"]), "hint").status_code == 409


def test_a_hint_that_does_not_come_is_an_error_and_not_a_lesser_move(ask, monkeypatch):
    monkeypatch.setattr(bot_moves.for_hints, "ask", no_answer)
    table = at_anas_turn(start_match(people=1, bots=["easy"]))
    assert ask("GET", table, "hint").status_code == 503


def test_a_review_shows_its_progress_and_is_computed_once(ask, monkeypatch):
    monkeypatch.setattr(jobs, "FINDINGS_PER_STEP", 1)
    table = finished()
    assert ask("GET", table, "review").json()["status"] == "unasked"
    assert ask("POST", table, "review").json()["status"] == "working"

    jobs.advance_a_review()
    begun = ask("POST", table, "review").json()
    assert (begun["status"], begun["done"], begun["decisions"]) == ("working", 1, [])
    monkeypatch.setattr(jobs, "FINDINGS_PER_STEP", 1000)
    jobs.advance_a_review()

    review = ask("POST", table, "review").json()
    assert not jobs.advance_a_review()
    assert review["status"] == "done"
    assert len(review["decisions"]) + len(review["deals"]) == review["done"] == begun["total"]
    events = {event["seq"]: event for event in log.events_of(table.match)}
    for decision in review["decisions"]:
        assert events[decision["seq"]].items() >= decision["move"].items()
        assert events[decision["seq"]]["seat"] == anas_seat(table)
        assert decision["best_points"] >= decision["points"]
    assert [deal["seq"] for deal in review["deals"]] == [1]
    assert ask("GET", table, "review", name="boris").json()["status"] == "unasked"


def test_the_costliest_are_the_five_worst_mistakes_worst_first(ask):
    table = finished()
    ask("POST", table, "review")
    same = {"kind": "move", "hand_number": 1, "move": {}, "best_move": {}, "margin": 0, "points": 0}
    findings = [same | {"seq": n, "best_points": n / 4, "mistake": n != 7} for n in range(1, 9)]
    Review.objects.update(status="done", findings=findings)
    assert ask("GET", table, "review").json()["costliest"] == [8, 6, 5, 4, 3]


def test_reviews_take_turns(ask, monkeypatch):
    monkeypatch.setattr(jobs, "FINDINGS_PER_STEP", 1)
    table = finished()
    for name in ("ana", "boris"):
        ask("POST", table, "review", name)
    for _ in range(2):
        jobs.advance_a_review()
    assert [review.done for review in Review.objects.all()] == [1, 1]


def test_two_workers_on_one_step_store_it_once(ask, monkeypatch):
    def overtaken(work):
        monkeypatch.setattr(jobs.for_reviews, "ask", lambda work: work())
        jobs.advance_a_review()
        jobs.advance_a_review()
        return work()

    monkeypatch.setattr(Case, "answers", lambda case, start, most: ([{"seq": start}], 9))
    monkeypatch.setattr(jobs.for_reviews, "ask", overtaken)
    ask("POST", finished(), "review")
    jobs.advance_a_review()
    assert Review.objects.get().findings == [{"seq": 0}, {"seq": 1}]


def test_a_review_that_keeps_failing_says_so_and_can_be_asked_for_again(ask, monkeypatch):
    monkeypatch.setattr(jobs.for_reviews, "ask", no_answer)
    table = finished()
    ask("POST", table, "review")
    for _ in range(jobs.MOST_FAILURES):
        assert ask("GET", table, "review").json()["status"] == "working"
        jobs.advance_a_review()
    assert ask("GET", table, "review").json()["status"] == "failed"
    assert ask("POST", table, "review").json()["status"] == "working"


@pytest.mark.parametrize("method", ["GET", "POST"])
def test_a_review_needs_a_seat_in_a_finished_match_with_decisions(ask, method):
    assert ask(method, finished(), "review", name=None).status_code == 401
    assert ask(method, finished(), "review", name="carmen").status_code == 403
    assert ask(method, start_match(), "review").status_code == 409
    drunkard = play_until(start_match("drunkard", options={"max_battles": 1}))
    assert ask(method, drunkard, "review").status_code == 409
    assert not Review.objects.exists()


def test_only_new_reviews_count_against_the_limit(ask, monkeypatch, settings):
    one, other = finished(), finished()
    settings.RATE_LIMITS = True
    monkeypatch.setitem(limits.RATES, "review", limits.Rate(1, limits.HOUR))
    statuses = [ask("POST", table, "review").status_code for table in (one, one, other)]
    assert statuses == [200, 200, 429]
    jobs.review_everyone(other.match)
    assert ask("POST", other, "review").json()["status"] == "working"
    assert Review.objects.get(seat__match=other.match, seat__user=person("ana")).automatic


def test_a_review_of_practice_leaves_out_the_moves_that_were_copied(ask, time):
    original = finished()
    match, events = original.match, log.events_of(original.match)[:25]
    start = match.rules.start(match.size, match.house_rules)
    table = practice.play_on(person("ana"), match.rules, start, events, seat=0, level="plain")
    time.passes(seconds=1)
    table = play_until(table)
    case = jobs._case_of(table.seats[0])
    judged = [each.event["seq"] for each in case.questions()]
    assert case.copied >= 25
    assert all(seq > case.copied for seq in judged)


def test_a_review_that_release_1_stored_loses_its_copied_moves(time):
    match = play_until(start_match("president", bots=["plain"] * 3)).match
    start, events = match.rules.start(match.size, match.house_rules), log.events_of(match)[:25]
    table = practice.play_on(person("ana"), match.rules, start, events, seat=0, level="plain")
    findings = [{"kind": "deal", "seq": 1}, {"kind": "move", "seq": 9}, {"kind": "move", "seq": 99}]
    for each in (match, table.match):
        Review.objects.create(seat=each.seats.first(), findings=findings, done=3, total=5)
    migration = import_module("games.migrations.0021_reviews_of_own_moves")
    migration.drop_copied_moves(apps, SimpleNamespace(connection=connection))
    assert list(Review.objects.order_by("pk").values_list("findings", "done", "total")) == [
        (findings, 3, 5),
        (findings[::2], 2, 4),
    ]


def test_every_person_in_a_finished_match_gets_a_review_unasked(ask, monkeypatch):
    monkeypatch.setattr(jobs, "FINDINGS_PER_STEP", 1000)
    table = finished()
    play_until(start_match("drunkard", options={"max_battles": 1}))
    pass_on()
    assert [jobs.advance_a_review() for _ in range(3)] == [True, True, False]
    assert {ask("GET", table, "review", n).json()["status"] for n in ("ana", "boris")} == {"done"}


def test_the_backlog_is_bounded_and_one_that_is_asked_for_goes_first(ask, monkeypatch):
    monkeypatch.setattr(jobs, "BACKLOG", 3)
    monkeypatch.setattr(jobs, "FINDINGS_PER_STEP", 1)
    asked, dropped, *_ = tables = [finished() for _ in range(4)]
    for table in tables:
        jobs.review_everyone(table.match)
        ask("POST", asked, "review")
    assert Review.objects.filter(automatic=True).count() == 3
    assert ask("GET", dropped, "review").json()["status"] == "unasked"
    jobs.advance_a_review()
    assert Review.objects.get(done=1).seat.match == asked.match


def test_a_review_by_the_first_coach_stays_as_it_is_unless_it_was_unfinished(ask):
    table, pair = finished(), {"type": "play", "cards": ["7c", "7e"]}
    old = {"kind": "move", "seq": 9, "hand_number": 1, "move": {"type": "pass"}, "points": 0}
    old |= {"best_move": pair, "best_points": 1, "margin": 0.1, "mistake": True}
    for name, status in (("ana", "done"), ("boris", "working")):
        seat = table.seats[table.seat_of(person(name).pk)]
        Review.objects.create(seat=seat, status=status, findings=[old], done=1, total=1)
    while jobs.advance_a_review():
        pass
    [decision] = ask("GET", table, "review").json()["decisions"]
    assert (decision["best_move"], decision["theme"], decision["line"]) == (pair, "other", [])
    kept, begun_again = Review.objects.order_by("made_by")
    assert (kept.findings, kept.made_by) == ([old], 1)
    assert (begun_again.findings[0]["kind"], begun_again.made_by) == ("deal", bots.VERSION)
