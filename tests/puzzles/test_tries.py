import json
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from accounts import guests
from games.bots.president.forced_wins import forced_wins
from games.coach import jobs
from games.matches import bot_moves
from games.matches.models import Match
from games.players.deletion import delete_account
from games.players.export import account_of
from games.players.guests import hand_over
from games.puzzles import stock, tries
from games.puzzles.models import Puzzle, Try
from games.records import replay_text
from games.replays import practice
from games.rules.president import PRESIDENT
from games.site import limits
from games.site.child_process import NoAnswerError
from tests.bots.positions import Sitting
from tests.play import at_once, person, play_until
from tests.visitor import Visitor


@pytest.fixture(autouse=True)
def _no_other_process(monkeypatch):
    for child in (bot_moves.for_hints, jobs.for_reviews):
        monkeypatch.setattr(child, "ask", lambda work: work())


@pytest.fixture
def puzzle(time):
    return stock.public().order_by("-mu", "pk").first()


def state_of(visitor, puzzle):
    return visitor.api("get", f"/puzzles/{puzzle.pk}").json()


def send(visitor, state, move):
    return visitor.api("post", f"/puzzles/{state['id']}/moves", seq=len(state["events"]), **move)


def solve(visitor, puzzle):
    state = state_of(visitor, puzzle)
    while state["status"] == "playing":
        state = send(visitor, state, forced_wins(state["view"], state["events"], 10**5)[0]).json()
    return state


def go_wrong(visitor, puzzle):
    state = state_of(visitor, puzzle)
    return send(
        visitor, state, next(m for m in state["view"]["legal"] if m not in puzzle.solutions)
    )


def test_the_list_has_every_public_puzzle_in_pages_of_fifty(time):
    first = Visitor().api("get", "/puzzles").json()
    assert (len(first["puzzles"]), first["next"]) == (50, 2)
    assert first["total"] >= 300
    assert 0 < Visitor().api("get", "/puzzles", theme="go_out").json()["total"] < first["total"]


def test_a_solver_sees_which_cards_are_unseen_but_not_where_or_the_theme(puzzle):
    state = state_of(Visitor(), puzzle)
    assert [bool(hand) for hand in state["events"][0]["cards"]].count(True) == 1
    assert state["unseen"] == sorted(state["unseen"])
    assert len(state["unseen"]) == sum(state["view"]["counts"]) - len(state["view"]["hand"])
    assert state["theme"] is None


def test_only_the_first_try_rates_the_player_and_the_puzzle(puzzle):
    ana = Visitor("ana")
    solved = solve(ana, puzzle)
    assert (solved["status"], solved["solved_first"], solved["theme"]) == (
        "solved",
        True,
        puzzle.theme,
    )
    assert solved["player_rating"] > 1200
    assert solved["rating"] < puzzle.mu
    ana.api("post", f"/puzzles/{puzzle.pk}/solution")
    ana.api("delete", f"/puzzles/{puzzle.pk}/moves")
    assert solve(ana, puzzle) == solved
    assert ana.api("get", "/me/progress").json()["puzzle_rating"] == solved["player_rating"]
    assert ana.get("/puzzles/").url != puzzle.get_absolute_url()


def test_the_defence_beats_a_wrong_first_move_whatever_follows(time):
    ana = Visitor("ana")
    for puzzle in stock.public().order_by("pk")[:8]:
        state = go_wrong(ana, puzzle).json()
        assert state["solved_first"] is False  # so that leaving now saves no rating
        while state["status"] == "playing":
            state = send(ana, state, state["view"]["legal"][0]).json()
        assert (state["status"], state["solved_first"]) == ("failed", False)
    assert state["player_rating"] < 1200


def test_asking_for_the_solution_or_starting_again_half_way_fails_the_first_try(puzzle):
    ana, boris = Visitor("ana"), Visitor("boris")
    solution = ana.api("post", f"/puzzles/{puzzle.pk}/solution").json()
    position = replay_text(json.dumps(solution["record"])).progress.position
    assert position.to_act == (solution["seat"],)
    assert all(move in position.legal(solution["seat"]) for move in solution["moves"])
    assert solve(ana, puzzle)["solved_first"] is False

    assert boris.api("delete", f"/puzzles/{puzzle.pk}/moves").json()["solved_first"] is None
    send(boris, state_of(boris, puzzle), puzzle.solutions[0])
    assert boris.api("delete", f"/puzzles/{puzzle.pk}/moves").json()["solved_first"] is False


def test_a_bad_or_stale_move_or_a_silent_defence_changes_nothing(puzzle, monkeypatch):
    def no_answer(work):
        raise NoAnswerError

    ana = Visitor("ana")
    state = state_of(ana, puzzle)
    assert send(ana, state, {"type": "play", "cards": state["unseen"][:1]}).status_code == 422
    assert send(ana, state | {"events": []}, puzzle.solutions[0]).status_code == 409
    assert send(Visitor(), state, puzzle.solutions[0]).status_code == 401
    monkeypatch.setattr(bot_moves.for_hints, "ask", no_answer)
    assert send(ana, state, puzzle.solutions[0]).status_code == 503
    assert state_of(ana, puzzle) == state


def test_tries_have_a_limit(puzzle, settings, monkeypatch):
    settings.RATE_LIMITS = True
    monkeypatch.setitem(limits.RATES, "puzzle", limits.Rate(1, limits.MINUTE))
    asks = [Visitor("ana").api("post", f"/puzzles/{puzzle.pk}/solution") for _ in range(2)]
    assert [each.status_code for each in asks] == [200, 429]


@pytest.mark.django_db(transaction=True)
def test_of_two_first_moves_at_once_one_counts():
    puzzle, devices = stock.public().first(), [Visitor("ana"), Visitor("ana")]
    state, statuses = state_of(devices[0], puzzle), []
    at_once(
        *(
            lambda d=d: statuses.append(send(d, state, puzzle.solutions[0]).status_code)
            for d in devices
        )
    )
    assert sorted(statuses) == [200, 409]


def test_a_guests_tries_move_no_puzzle_and_follow_them_into_an_account(puzzle):
    guest, visitor = guests.create("Lola", ""), Visitor()
    visitor.force_login(guest)
    solved = solve(visitor, puzzle)
    assert solved["rating"] == puzzle.mu
    hand_over(guest, person("ana"))
    assert state_of(Visitor("ana"), puzzle) == solved
    assert account_of(person("ana"))["puzzle_tries"][0]["solved_first"]
    call_command("verify")
    Try.objects.update(moves=[{"type": "give", "cards": ["3o"], "seat": puzzle.seat}])
    with pytest.raises(CommandError):
        call_command("verify")
    delete_account(person("ana"))
    assert not Try.objects.exists()


def test_an_account_keeps_its_rating_when_a_guest_signs_in_to_it(puzzle):
    rating, guest = solve(Visitor("ana"), puzzle)["player_rating"], guests.create("Lola", "")
    tries.give_up(stock.public().exclude(pk=puzzle.pk).first(), guest)
    hand_over(guest, person("ana"))
    assert person("ana").puzzle_tries.count() == 2
    assert tries.skill_of(person("ana")).shown == rating


@pytest.mark.parametrize("hidden_for", [0, 5])
def test_a_missed_win_comes_back_to_its_player_alone_once_nothing_hides_it(time, hidden_for):
    start, deal = PRESIDENT.start(3, {"hands": 1}), Sitting.typed("4c 2o", "7e", "12c").log
    table = practice.play_on(person("ana"), PRESIDENT, start, deal, seat=0, level="plain")
    time.passes(seconds=1)
    play_until(table)  # she leads the four, where the two of golds would win
    if hidden_for:
        Match.objects.update(sealed_until=timezone.now() + timedelta(days=hidden_for))
    jobs.review_everyone(Match.objects.get())
    jobs.advance_a_review()
    own, ana = Puzzle.objects.get(missed_by__user=person("ana")), Visitor("ana")
    time.passes(days=max(hidden_for, 3), minutes=-1)
    assert ana.get(own.get_absolute_url()).status_code == 404

    time.passes(minutes=2)
    assert "has come back as a puzzle" in ana.get("/").text
    assert ana.get("/puzzles/").url == own.get_absolute_url()
    assert Visitor("boris").api("post", f"/puzzles/{own.pk}/solution").status_code == 404
    assert own not in stock.public()
    solved = solve(ana, own)
    assert (solved["status"], solved["player_rating"]) == ("solved", None)
    delete_account(person("ana"))
    assert not Puzzle.objects.filter(pk=own.pk).exists()
