"""Entering, scoring, closing and checking a day."""

from datetime import date
from functools import partial
from io import StringIO
from itertools import cycle
from operator import call

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse
from hypothesis import given
from hypothesis import strategies as st

from accounts.models import User
from games.daily import days, duplicate, entering, house, progress, scoring, standings, verify
from games.daily import jobs as worker
from games.daily.models import Attempt, Board, Day, Entrant, MonthlyStanding
from games.matches import bot_moves, log, moves
from games.matches.commands import perform
from games.moderation.suspension import suspend
from games.players import blocking, export
from games.players.deletion import delete_account
from games.site.child_process import NoAnswerError
from tests.daily.boards import begin, board, finish, own_seat, resign, work
from tests.play import at_once, fresh, logged, person, plain_turn, play_until
from tests.visitor import Visitor

TODAY = "/daily/2027-02-01"


def table_of(path=TODAY):
    rows = Visitor().api("get", path).json()["standings"]
    return [(row["rank"], row["name"], round(row["percent"], 2), row["boards"]) for row in rows]


def ladder():
    players = Visitor().api("get", "/daily/ladder", month="2027-02").json()["players"]
    return [(each["name"], round(each["points"], 2), each["days"]) for each in players]


@given(st.lists(st.integers(1, 4), min_size=2, max_size=30))
def test_a_percentage_is_the_share_of_the_others_beaten(places):
    tally, (own, *others) = [places.count(place) for place in range(1, 5)], places
    beaten = sum(1 if other > own else 0.5 if other == own else 0 for other in others)
    assert duplicate.board_percent(tally, own) == pytest.approx(100 * beaten / len(others))


def test_a_month_counts_its_best_fifteen_days():
    assert duplicate.month_points(range(1, 21)) == sum(range(6, 21))


def test_everyone_gets_one_try_with_the_same_cards_from_the_same_seat(day):
    ana, boris = Visitor("ana"), Visitor("boris")
    first, other = (each.api("post", "/daily/boards/1").json() for each in (ana, boris))
    assert first["id"] != other["id"]
    assert (first["hand"], first["seat"]) == (other["hand"], other["seat"])
    assert [each["bot"] for each in first["players"]].count("hard") == 3
    assert (first["rated"], first["turn_seconds"], first["options"]["hands"]) == (False, None, 1)
    assert ana.api("post", "/daily/boards/2").json()["commitment"] != first["commitment"]
    match = f"/matches/{first['id']}"
    assert ana.api("get", f"{match}/hint").status_code == 403
    assert ana.api("post", f"{match}/cancel", agree=True).status_code == 409
    ana.api("post", f"{match}/resign")
    assert ana.api("post", "/daily/boards/1").json()["id"] == first["id"]
    today = ana.api("get", "/daily").json()
    assert (today["date"], today["closes"]) == ("2027-02-01", "2027-02-02T00:00:00.000Z")
    assert [each["status"] for each in today["boards"]] == ["finished", "playing", *["new"] * 4]
    assert (today["boards"][0]["match"], today["boards"][0]["place"]) == (first["id"], 4)


@pytest.mark.parametrize(
    ("method", "path", "status"),
    [
        ("post", "/daily/boards/7", 404),
        ("post", "/daily/boards/0", 404),
        ("post", "/daily/2027-02-02/boards/1", 404),
        ("get", "/daily/2027-01-31", 404),
        ("get", "/daily/2027-02-30", 400),
        ("get", f"{TODAY}?page=0", 400),
        ("get", "/daily/ladder?month=2027-13", 400),
    ],
)
def test_what_is_not_there_is_refused(day, method, path, status):
    assert Visitor("ana").api(method, path).status_code == status


def test_a_reply_made_in_a_hurry_is_the_reply_for_everyone(day, monkeypatch):
    def has_choice(table):
        [seat] = table.progress.turns
        return seat != own_seat(table) and len(table.position.legal(seat)) > 2

    def late(question):
        raise NoAnswerError

    ana, boris = (play_until(begin(name), has_choice) for name in ("ana", "boris"))
    [seat] = ana.progress.turns
    thinker = bot_moves.Thinker()
    monkeypatch.setattr(thinker.processes, "ask", late)
    hurried = thinker.think(ana, seat).move()
    other = next(move for move in ana.position.legal(seat) if move != hurried)
    monkeypatch.setattr(thinker.processes, "ask", lambda question: other)
    assert thinker.think(boris, seat).move() == hurried


def test_a_person_who_plays_as_the_house_did_meets_the_same_replies(day, monkeypatch):
    picks = cycle([0, -1, -1])  # a bot that would not say the same thing twice
    house.enter(board(), "plain", lambda question: question.args[2]["legal"][next(picks)])
    theirs = Attempt.objects.get().match
    thinker = bot_moves.Thinker()
    monkeypatch.setattr(thinker.processes, "ask", None)
    table = begin("ana")
    while table.in_play:
        [seat] = table.progress.turns
        if seat == own_seat(table):
            played = log.events_of(theirs)[table.progress.seq]
            move = {key: played[key] for key in ("type", "cards") if key in played}
        else:
            move = thinker.think(table, seat).move()
        send = partial(moves.bot_move, number=seat, seq=table.progress.seq, chosen=move)
        table = perform(table.match.pk, send)
    assert log.events_of(table.match) == log.events_of(theirs)


def test_the_house_plays_every_board_a_thought_at_a_time(time, settings, monkeypatch):
    settings.HOUSE_ENTRANTS = True
    monkeypatch.setattr(worker.for_the_house, "ask", call)
    monkeypatch.setattr(worker, "STEP_SECONDS", 0.01)
    worker.open_today()
    while worker.play_for_the_house():
        pass
    rows = Visitor().api("get", TODAY).json()["standings"]
    assert {(row["bot"], row["boards"]) for row in rows} == {("easy", 6), ("plain", 6), ("hard", 6)}
    assert sum(row["percent"] for row in rows) == pytest.approx(150)
    call_command("verify", verbosity=0)


@pytest.mark.parametrize("batch", [1, 100])
def test_closing_places_the_unfinished_last_and_fills_the_ladder(day, time, monkeypatch, batch):
    monkeypatch.setattr(scoring, "ENTRANTS_PER_STEP", batch)
    finish("ana"), resign("boris")
    idle, late = begin("carmen"), begin("dasha")
    assert ladder() == []
    time.passes(hours=12)
    play_until(late)  # before the worker came
    work()
    assert fresh(idle).match.status == "finished"
    assert Visitor().api("get", TODAY).json()["closed"]
    last = [(2, name, 5.56, 1) for name in ("boris", "carmen", "dasha")]
    assert table_of() == [(1, "ana", 16.67, 1), *last]
    assert ladder()[:2] == [("ana", 16.67, 1), ("boris", 5.56, 1)]
    assert [each.rank for each in standings.of_day(day)[2:4]] == [2, 2]
    among = standings.of_day(day, among=User.objects.filter(username__in=["boris", "eva"]))
    assert [(each.rank, each.row.name) for each in among[0:9]] == [(1, "boris")]
    call_command("verify", verbosity=0)


def test_days_of_downtime_are_made_up_and_break_no_streak(day, time):
    finish("ana")
    time.passes_with_the_site_down(days=3)
    finish("ana")
    work()
    closed = {each.date.day: each.closed_at is not None for each in Day.objects.all()}
    assert closed == {1: True, 2: True, 3: True, 4: False}
    assert progress.streak(person("ana")) == 2
    for streak in (2, 0):
        time.passes(days=1)
        work()
        assert progress.streak(person("ana")) == streak


@pytest.mark.parametrize("kind", ["is_bot", "is_guest"])
def test_a_closed_day_is_played_unranked_and_by_programs_and_guests_too(day, time, kind):
    finish("ana"), resign("boris")
    User.objects.filter(pk=person("robot").pk).update(**{kind: True})
    robot = Visitor("robot")
    assert robot.api("post", "/daily/boards/1").status_code == 403
    time.passes(days=1)
    work()
    before = table_of()
    first = robot.api("post", f"{TODAY}/boards/1").json()["id"]
    assert robot.api("post", f"{TODAY}/boards/1").json()["id"] == first
    play_until(entering.play(person("robot"), day.boards.get(number=1)))
    assert robot.api("get", f"{TODAY}/boards").json()["boards"][0]["percent"] == 75
    assert robot.api("post", f"{TODAY}/boards/1").json()["id"] != first
    work()
    assert table_of() == before


def test_the_staff_strike_an_entrant_and_the_day_is_scored_again(day, time):
    finish("ana"), finish("boris"), resign("carmen")
    User.objects.filter(pk=person("staff").pk).update(is_staff=True)
    staff, entrant = Visitor("staff"), Entrant.objects.get(user__username="boris")

    def press(action):
        fields = {"action": action, "_selected_action": entrant.pk, "confirmed": "1"}
        assert "Done" in staff.press("/admin/games/entrant/", **fields)

    press("strike")
    assert Visitor("boris").api("post", "/daily/boards/2").status_code == 403
    assert person("boris").notices.get().details == {"action": "struck"}
    time.passes(days=1)
    work()
    assert ladder() == [("ana", 16.67, 1), ("carmen", 0, 1)]
    assert verify.differences() == []
    press("restore")
    assert ladder() == [("ana", 12.5, 1), ("boris", 12.5, 1), ("carmen", 0, 1)]
    assert verify.differences() == []


@pytest.mark.parametrize(
    "damage",
    [
        lambda: Attempt.objects.update(place=2),
        lambda: Attempt.objects.update(place=None),
        lambda: Board.objects.update(tally=[9, 0, 0, 0]),
        lambda: Entrant.objects.update(percent=99),
        lambda: MonthlyStanding.objects.update(points=1),
        lambda: MonthlyStanding.objects.all().delete(),
    ],
)
def test_verify_finds_and_rebuilds_the_standings(day, time, damage):
    finish("ana"), resign("boris")
    time.passes(days=1)
    work()
    before = table_of(), ladder()
    damage()
    with pytest.raises(CommandError):
        call_command("verify", verbosity=0, stdout=StringIO())
    call_command("verify", repair=True, verbosity=0, stdout=StringIO())
    assert (table_of(), ladder()) == before


def test_leaving_the_site_keeps_the_others_results_and_leaves_the_ladder(day, time):
    finish("ana"), finish("boris"), begin("carmen")
    assert export.account_of(person("ana"))["daily_boards"][0]["day"] == date(2027, 2, 1)
    delete_account(person("carmen"))
    suspend(person("boris"), by=person("staff"))
    time.passes(days=1)
    work()
    assert ladder() == [("ana", 12.5, 1)]
    assert len(table_of()) == 3
    assert "carmen" not in Visitor().get(f"{TODAY}/1/").text + Visitor().get(f"{TODAY}/").text
    assert verify.differences() == []


def test_the_pages_show_the_better_line_from_where_it_parted(day, time):
    better, table = finish("boris"), begin("ana")
    while len(logged(table, "play")) < 3:
        table = plain_turn(table)
    parted = table.progress.seq + 1
    resign("ana")
    ana = Visitor("ana")
    link = f"/m/{better.match.pk}/replay/?at={parted}&amp;as={own_seat(table)}"
    assert link in ana.get(f"{TODAY}/1/").text
    assert "Done: 1 of 6" in ana.get("/").text
    assert ana.post(f"{TODAY}/2/play/").url == begin("ana", 2).match.get_absolute_url()
    assert ana.get(f"{TODAY}/").text.count("/players/boris/") == 1
    person("ana").follows.create(followed=person("boris"))
    assert ana.get(f"{TODAY}/").text.count("/players/boris/") == 2
    blocking.block(person("boris"), person("ana"))
    assert "See their line" not in ana.get(f"{TODAY}/1/").text
    time.passes(days=1)
    work()
    assert "🟥🟨⬜⬜⬜⬜\n8.3%, rank 2 of 2" in ana.get(f"{TODAY}/").text
    assert "/players/ana/" in ana.get("/daily/ladder/").text
    assert "/daily/ladder/2027-02/" in ana.get("/players/ana/").text


@pytest.mark.django_db(transaction=True)
def test_several_workers_and_devices_do_each_thing_once(time):
    ana = person("ana")
    tables = at_once(*[lambda: entering.play(ana, board())] * 3)
    assert len({table.match.pk for table in tables}) == 1
    at_once(*[lambda: house.enter(board(), "plain", call)] * 2)
    time.passes(days=2)
    at_once(work, work, work)
    assert (Day.objects.count(), Board.objects.count(), Attempt.objects.count()) == (3, 18, 2)
    assert sum(days.find(date(2027, 2, 1)).boards.get(number=1).tally) == 2
    assert MonthlyStanding.objects.get().days == 1
    assert verify.differences() == []


@pytest.mark.django_db(transaction=True)
def test_the_demo_has_past_days_even_where_the_house_has_played(time):
    house.enter(board(), "plain", call)
    call_command("demo", matches=1, days=1, verbosity=0)
    assert [boards for *_, boards in table_of("/daily/2027-01-31")] == [6] * 7
    assert MonthlyStanding.objects.count() == 4
    call_command("verify", verbosity=0)


def test_a_guest_is_led_to_sign_up_and_never_to_what_a_guest_cannot_do(day):
    closed = ("/daily/", day.get_absolute_url(), reverse("ranked"), reverse("friends"))
    for onward in (*closed, "", "/play/", "/daily/2027-01-31/"):
        page = Visitor().get("/accounts/login/", {"next": onward}).text
        assert ("Play as a guest" in page) == (onward not in closed), onward
    User.objects.filter(pk=person("eva").pk).update(is_guest=True)
    assert 'gold" href="/accounts/signup/?next=%2Fdaily%2F"' in Visitor("eva").get("/daily/").text


def test_a_board_is_named_wherever_its_result_is(day):
    match, ana = finish("ana").match, Visitor("ana")
    resign("boris")
    work()
    [reason] = ana.api("get", f"/matches/{match.pk}/result").json()["reasons"]
    profile = ana.get("/players/ana/").text
    assert reason.startswith("Daily board 1")
    assert reason in profile
    assert "Done: 1 of 6" in profile
    for name, is_best in (("ana", True), ("boris", False)):
        assert (
            "Nobody did better" in Visitor(name).get(board().get_absolute_url()).text
        ) == is_best


def test_after_a_long_outage_the_house_plays_only_today_and_the_day_that_was_entered(
    time, settings
):
    settings.HOUSE_ENTRANTS = True
    entered = days.current()
    entering.play(person("ana"), board())
    time.passes_with_the_site_down(days=90)
    now = days.current()
    house.play_next(call)
    assert set(Day.objects.filter(house_due=True)) == {entered, now}
    while days.close_due():
        pass
    assert set(Day.objects.filter(closed_at=None)) == {entered, now}
