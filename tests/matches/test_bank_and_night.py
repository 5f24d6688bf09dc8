from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.db import transaction
from django.utils import timezone
from hypothesis import given, settings
from hypothesis import strategies as st

from accounts.models import User
from games.lobby import length, tables
from games.lobby.tables import TablePlan
from games.matches import uptime, visibility
from games.matches.clocks import Clock, Night
from games.matches.jobs import adjust_clocks, visit_due_matches
from games.matches.models import Match, Pulse
from games.players import vacation
from tests.play import fresh, logged, person, play_until, send, start_match
from tests.visitor import Visitor

HOUR, DAY = 3600, 86400
STEP = timedelta(minutes=15)
ZONES = st.sampled_from(
    ["Europe/Madrid", "America/Santiago", "Australia/Lord_Howe", "Asia/Kathmandu"]
)
# A little before one of those zones changes its clocks.
EVES = [datetime(2027, *day, tzinfo=UTC) for day in [(3, 27), (10, 30), (4, 3), (9, 4), (10, 2)]]
MOMENTS = st.builds(
    lambda eve, steps: eve + steps * STEP, st.sampled_from(EVES), st.integers(0, 150)
)


def is_night(moment, zone, starts):
    return (moment.astimezone(ZoneInfo(zone)).hour - starts) % 24 < 8


def sweep(table):
    adjust_clocks()
    visit_due_matches()
    return fresh(table)


def to_act(table):
    return table.seats[min(table.progress.turns)]


def hours_left(table):
    return (to_act(fresh(table)).deadline - timezone.now()) / timedelta(hours=1)


def round_the_table(table):
    """Both play at once, so that it is the same player's turn again."""
    number = to_act(table).number
    table = send(table, number, table.match.rules.plain_move(table.position.view(number)))
    return play_until(table, lambda table: list(table.progress.turns) == [number])


@given(
    ZONES,
    st.integers(0, 23),
    MOMENTS,
    st.integers(1, 200),
    st.integers(0, 200),
    st.integers(0, 200),
)
def test_a_clock_that_is_held_keeps_exactly_its_time(zone, starts, start, steps, used, held):
    clock = Clock.start(start, (steps * STEP).total_seconds(), Night(ZoneInfo(zone), starts))
    assert clock.left(start) == steps * STEP
    now = start + used * STEP
    later = clock.held_until(now + held * STEP, now)
    assert later.left(now) == clock.left(now)
    assert (later.deadline > later.runs_from) == (clock.deadline > now)


@settings(max_examples=25)
@given(
    zone=ZONES,
    # Nights with no end in an hour that is skipped or repeated.
    starts=st.sampled_from([20, 22, 5]),
    start=MOMENTS,
    clock=st.sampled_from(
        [
            {"turn_seconds": 4 * HOUR, "night_pause": True},
            {"turn_seconds": HOUR, "bank_seconds": DAY},
            {"turn_seconds": HOUR, "bank_seconds": 12 * HOUR, "night_pause": True},
        ]
    ),
    story=st.lists(
        st.tuples(st.sampled_from(["up", "down", "away", "moves"]), st.integers(1, 40)), max_size=5
    ),
)
def test_the_deadline_shown_is_the_one_that_falls(time, zone, starts, start, clock, story):
    """Against a count, by quarter hours, of when the site was up and the player there and awake."""
    with transaction.atomic():
        time.machine.move_to(start, tick=False)
        Pulse.objects.update(at=start)
        people = [person("ana"), person("boris")]
        User.objects.update(time_zone=zone, night_starts=starts)
        for each in people:
            each.refresh_from_db()
        table = start_match(people=people, **clock)
        cap = timedelta(seconds=clock.get("bank_seconds", clock["turn_seconds"]))
        left, user = cap, to_act(table).user

        def counts(moment):
            return not (clock.get("night_pause") and is_night(moment, zone, starts))

        for what, steps in story:
            seconds = (steps * STEP).total_seconds()
            if what == "up":
                used = STEP * sum(counts(timezone.now() + n * STEP) for n in range(steps))
                if used < left:
                    left -= used
                    time.passes(seconds=seconds)
            elif what == "down":
                time.passes_with_the_site_down(seconds=seconds)
                uptime.beat(timezone.now())
            elif what == "away":
                vacation.start(user, 1)
                time.passes(seconds=seconds)
                vacation.end(user)
            else:
                table = round_the_table(fresh(table))
                left = min(cap, left + timedelta(seconds=clock["turn_seconds"]))
        due = timezone.now()
        while left:
            left -= STEP * counts(due)
            due += STEP
        table = sweep(table)
        assert datetime.fromisoformat(visibility.view_for(table, None)["deadline"]) == due
        time.passes(seconds=(due - timezone.now()).total_seconds() - 1)
        assert sweep(table).match.seq == table.match.seq
        time.passes(seconds=1)
        assert sweep(table).seats[to_act(table).number].misses == 1
        transaction.set_rollback(True)


def test_a_bank_starts_full_and_grows_by_a_turn_up_to_its_cap(time):
    table = start_match(turn_seconds=DAY, bank_seconds=3 * DAY)
    assert hours_left(table) == 72
    time.passes(hours=60)
    for expected in (36, 60, 72):
        table = round_the_table(sweep(table))
        assert hours_left(table) == expected
    assert not any(seat.misses for seat in table.seats)


@pytest.mark.parametrize("recorded", [True, False])
def test_a_move_just_after_an_outage_banks_the_time_of_the_outage(time, recorded):
    table = start_match(turn_seconds=HOUR, bank_seconds=DAY)
    time.passes(hours=10)
    time.passes_with_the_site_down(hours=5)
    if recorded:
        uptime.beat(timezone.now())
    assert hours_left(round_the_table(table)) == 15


def test_after_a_missed_turn_the_bank_holds_one_turn(time):
    table = start_match(turn_seconds=HOUR, bank_seconds=DAY)
    number = to_act(table).number
    time.passes(hours=25)
    table = play_until(sweep(table), lambda table: list(table.progress.turns) == [number])
    assert any(event.get("timeout") for event in logged(table, "play"))
    assert hours_left(table) == 1


def test_each_has_their_own_night_and_cannot_move_it_once_the_match_has_started(time):
    Visitor("ana").api("put", "/me/night", starts=13)  # it is 12:00
    table = start_match(turn_seconds=2 * HOUR, night_pause=True)
    Visitor("boris").press("/settings/correspondence/night/", night_starts=13)
    User.objects.filter(username="ana").update(time_zone="Asia/Tokyo")
    assert person("boris").night_starts == 13
    for name, hours in (("boris", 2), ("ana", 10), ("boris", 2)):
        table = play_until(table, lambda table, name=name: to_act(table).name == name)
        assert hours_left(table) == hours


@pytest.mark.parametrize(
    "clock",
    [
        {"bank_seconds": DAY},
        {"turn_seconds": 60, "bank_seconds": DAY},
        {"turn_seconds": DAY, "bank_seconds": DAY},
        {"turn_seconds": DAY, "bank_seconds": 15 * DAY},
        {"turn_seconds": 60, "night_pause": True},
        {"turn_seconds": DAY, "night_pause": True},
    ],
)
def test_a_clock_that_makes_no_sense_is_refused(db, clock):
    answer = Visitor("ana").api("post", "/matches", game="president", seats=2, **clock)
    assert answer.status_code == 400


def test_a_rematch_and_a_challenge_keep_the_clock(time):
    clock = {"turn_seconds": HOUR, "bank_seconds": DAY, "night_pause": True}
    table = play_until(start_match(private=True, options={"hands": 1}, **clock))
    assert vars(tables.last_plan(person("ana"), 1)).items() >= clock.items()
    again = Visitor("ana").api("post", f"/matches/{table.match.pk}/rematch").json()
    assert again.items() >= clock.items()


@pytest.mark.parametrize(
    ("choice", "words"),
    [("7200-night", "2 hours a turn, paused at night"), ("86400-bank", "a bank of 3 days")],
)
def test_the_form_opens_one_hand_with_any_rules_and_the_new_clocks(db, choice, words):
    form = {"seats": 4, "bots": 0, "turn_seconds": choice, "rules": "skips", "short": "on"}
    assert words in Visitor("ana").press("/play/", **form)
    assert Match.objects.get().house_rules == {"equal": "skips", "hands": 1}


def test_the_estimate_follows_the_clock_the_hands_and_the_bots():
    def days(**plan):
        usual = {"game": "president", "seats": 4, "turn_seconds": DAY}
        return length.of_match(TablePlan(**usual | plan)) / timedelta(days=1)

    assert 5 < days() < 15
    assert days(options={"hands": 1}) < days() / 2
    assert days(bots=["easy"] * 3) < days() / 3
    assert days(turn_seconds=HOUR) < days(turn_seconds=HOUR, night_pause=True) < 1


def test_the_form_says_how_long_the_choice_would_take(db):
    ana, form = Visitor("ana"), {"seats": 4, "bots": 0, "turn_seconds": DAY, "rules": "usual"}
    assert "minutes." in ana.get("/play/?" + "invite=boris&" * 12).text
    for choice, words in (({}, "1\xa0week"), ({"short": "on"}, "3\xa0days")):
        answer = ana.post("/play/", form | choice, headers={"HX-Request": "true"})
        assert f"Estimated length: {words}" in answer.text


@pytest.mark.parametrize(("hours", "overnight"), [(1, False), (12, True)])
def test_the_view_says_whether_a_night_lengthens_the_turn(time, hours, overnight):
    table = start_match("drunkard", turn_seconds=hours * HOUR, night_pause=True)
    players = visibility.view_for(table, None)["players"]
    assert [player["overnight"] for player in players] == [overnight, False]


@pytest.mark.parametrize(("clock", "moment"), [(None, "2027-02-01T12:10:00.000Z"), (DAY, None)])
def test_the_view_says_from_when_an_idle_player_can_be_replaced(time, clock, moment):
    players = visibility.view_for(start_match("drunkard", turn_seconds=clock), None)["players"]
    assert [player["replaceable_from"] for player in players] == [moment, None]
