"""The staff's page of evidence, and what they can do from it."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from games.coach.models import Review
from games.fair_play.models import Finding
from games.ladders import jobs, rebuild
from games.ladders.models import Result, Section
from games.lobby import queue
from games.lobby.models import Pace, Ticket
from games.moderation import reports, voiding
from games.moderation.models import Report
from games.notifications import kinds
from games.notifications.models import Kind
from games.players.export import account_of
from tests.fair_play.cheats import flagged, soft_matches
from tests.ladders.results import finish, standing
from tests.moderation.test_admin import address, do
from tests.play import person, play_until, start_match
from tests.visitor import Visitor

pytestmark = pytest.mark.usefixtures("time")
PAGE = "/admin/games/finding/"


@pytest.fixture
def staff():
    User.objects.create_user("mod", is_staff=True)
    return Visitor("mod")


@pytest.fixture
def finding():
    soft_matches()
    flagged()
    return Finding.objects.get()


def told(name, kind=Kind.STAFF):
    return [kinds.title(notice) for notice in person(name).notices.filter(kind=kind)]


def test_the_page_a_report_and_a_players_page_show_the_same_evidence(staff, finding):
    reports.report_player(person("carmen"), person("ana"), "She never loses")
    first = finding.moves[0]
    link = f"/m/{first['match']}/replay/?at={first['seqs'][0]}&amp;as={first['seat']}"
    for page in (PAGE, *map(address, (finding, Report.objects.get(), person("boris")))):
        text = staff.get(page).text
        assert "boris passed on the cards of ana" in text, page
        assert link in text, page
    assert "1 finding on fair play waits" in staff.get("/").text
    assert "passed on the cards" not in staff.get(address(person("carmen"))).text


def test_no_player_sees_it_nor_one_of_the_staff_whom_it_is_about(staff, finding):
    assert Visitor("carmen").get(PAGE).status_code == 302
    User.objects.filter(username="ana").update(is_staff=True)
    ana = Visitor("ana")
    for page in (PAGE, address(person("boris")), "/"):
        assert "passed on the cards" not in ana.get(page).text
    assert "fair play waits" not in ana.get("/").text
    do(ana, "dismiss", finding)
    assert flagged()
    do(staff, "dismiss", finding)
    assert "Dismiss the finding" not in ana.get(address(person("ana"))).text


def test_the_page_reads_no_match(staff, finding):
    with CaptureQueriesContext(connection) as queries:
        staff.get(PAGE)
    read = " ".join(query["sql"] for query in queries)
    assert "games_finding" in read
    assert not [
        table for table in ("match", "conduct", "loggedevent") if f'"games_{table}"' in read
    ]


def test_a_dismissed_finding_comes_back_only_on_new_matches(staff, finding, time):
    do(staff, "dismiss", finding)
    time.passes(hours=1)
    soft_matches(2)
    assert flagged() == []
    soft_matches(1)
    assert flagged() == [("soft_play", "boris", "ana")]
    assert Finding.objects.open().get().figures["shared"] == 3


def test_a_warning_reaches_only_the_one_warned(staff, finding):
    do(staff, "warn_helper", finding)
    assert "everyone must play to win" in told("boris")[0]
    assert (told("ana"), flagged()) == ([], [])
    assert "Warn the one who helps" in staff.get(address(person("boris"))).text


def test_a_barred_player_leaves_rated_play_and_the_ladder_until_it_is_lifted(staff, finding):
    queue.enter(person("ana"), "drunkard", Pace.LIVE)
    assert "Yes, go ahead" in do(staff, "bar_gainer", finding)
    do(staff, "bar_gainer", finding, confirmed=1)
    jobs.tidy_ladders()
    assert (standing("ana").section, Ticket.objects.count()) == (Section.HIDDEN, 0)
    ana, plan = Visitor("ana"), {"game": "drunkard", "seats": 2, "turn_seconds": 60}
    assert "barred" in ana.api("post", "/queue", game="drunkard").json()["error"]["message"]
    assert ana.api("post", "/matches", **plan, rated=True).status_code == 403
    assert ana.api("post", "/matches", **plan).status_code == 201
    do(staff, "lift_bar", person("ana"))
    jobs.tidy_ladders()
    assert standing("ana").section == Section.PROVISIONAL
    assert len(told("ana")) == 2


def test_a_shared_browser_alone_can_only_be_dismissed(staff, finding):
    Finding.objects.update(sign="same_device", figures={"shared": 3, "times": 3})
    assert 'value="bar_gainer"' not in staff.get(address(finding)).text
    assert "no ground" in do(staff, "bar_gainer", finding, confirmed=1)
    assert not person("ana").is_barred
    assert "fair play waits" not in staff.get("/").text


def test_voiding_all_tells_each_opponent_what_came_back_and_leaves_later_play_out(staff):
    finish("boris", "carmen", "dasha")
    honest = {name: standing(name).rating for name in ("boris", "carmen")}
    for cheat in ("ana", "alt"):
        finish(cheat, "boris", "carmen")
    finish("ana", "mod")
    lost = honest["carmen"] - standing("carmen").rating
    for cheat in ("ana", "alt"):
        do(staff, "void_all", person(cheat), confirmed=1)
    finish("carmen", "eva", "fedor")
    assert not voiding.tell_of_refunds()
    jobs.count_voids()
    voiding.tell_of_refunds()
    assert told("carmen", Kind.REFUND) == [
        "The staff voided 2 rated matches of yours in President, because of an opponent. "
        f"Rating that you got back: +{lost}"
    ]
    assert (standing("boris").rating, told("dasha", Kind.REFUND)) == (honest["boris"], [])
    assert Result.objects.filter(voided_at=None, game="drunkard").exists()
    assert "you played in these matches" in do(staff, "void_all", person("ana"), confirmed=1)
    assert rebuild.differences() == []


@pytest.mark.parametrize("action", ["vouch", "void_all", "bar", "lift_bar"])
def test_nobody_judges_their_own_account(staff, action):
    assert "your own account" in do(staff, action, person("mod"), confirmed=1)


def test_vouching_from_a_players_page(staff):
    finish("ana", "boris")
    do(staff, "vouch", person("ana"))
    jobs.count_voids()
    assert standing("ana", "drunkard").established
    do(staff, "withdraw_vouch", person("ana"), confirmed=1)
    jobs.count_voids()
    assert not standing("ana", "drunkard").established


def test_the_staff_review_any_seat_of_a_rated_match_and_its_player_cannot_tell(staff):
    [match] = soft_matches(1)
    seat = match.seats.get(user__username="boris")
    route = f"/matches/{match.pk}/review"
    assert Visitor("ana").api("post", f"{route}?seat={seat.number}").status_code == 403
    assert staff.api("post", f"{route}?seat=9").status_code == 403
    assert staff.api("post", f"{route}?seat={seat.number}").json()["status"] == "working"
    assert Review.objects.get().seat == seat
    Review.objects.update(status="done")
    assert account_of(person("boris"))["reviews"] == []
    assert Visitor("boris").api("get", route).json()["status"] == "unasked"
    assert Visitor("boris").api("post", route).json()["status"] == "working"
    unrated = play_until(start_match()).match
    assert staff.api("post", f"/matches/{unrated.pk}/review?seat=0").status_code == 403
