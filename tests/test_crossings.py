"""Where features meet: one player who is in everything, and what can then befall them."""

from io import StringIO

import pytest
from django.core.management import call_command

from accounts.models import User
from games.daily.models import today
from games.matches.jobs import visit_due_matches
from games.matches.models import Seat
from games.moderation import suspension
from games.players import blocking, deletion, friends, vacation
from tests.cups import Cup, work
from tests.daily import boards
from tests.play import fresh, person, play_until
from tests.visitor import Visitor

pytestmark = pytest.mark.usefixtures("time")


@pytest.fixture(autouse=True)
def _no_house_entrants(settings):
    """Their play is tested elsewhere, and would take most of the time here."""
    settings.HOUSE_ENTRANTS = False


def run(*arguments):
    call_command(*arguments, stdout=StringIO())


class Community:
    """Ana and Boris share a club, a tournament under way and today's first board."""

    def __init__(self):
        self.ana, boris = Visitor("ana"), Visitor("boris")
        self.boris = person("boris")
        self.club = self.ana.api("post", "/clubs", name="Club", entry="open").json()["id"]
        boris.api("post", f"/clubs/{self.club}/join")
        self.cup = Cup(8, rounds=2).started()
        boards.finish("ana"), boards.finish("boris")
        self.board = boards.begin("boris", 2)
        friends.follow(person("ana"), self.boris)
        boris.api("post", "/matches", game="drunkard", seats=2, invite=["ana"])

    def where_ana_sees_boris(self):
        routes = {
            "club": f"/clubs/{self.club}/members",
            "tournament": f"/tournaments/{self.cup.id}",
            "daily": f"/daily/{today()}/boards/1",
            "friends": "/me/following",
            "invitations": "/me/invitations",
        }
        pages = [f"/clubs/{self.club}/", self.cup.address, "/daily/", "/friends/", "/inbox/", "/"]
        assert {self.ana.get(page).status_code for page in pages} == {200}
        return {name for name, at in routes.items() if "boris" in self.ana.api("get", at).text}

    def is_paired_again(self):
        self.cup.play_round()
        return any(self.boris in table.users for table in self.cup.tables())


def suspend(user):
    suspension.suspend(user, User.objects.create_superuser("admin"))


FATES = {
    "nothing": (lambda user: None, "club tournament daily friends invitations", True),
    "vacation": (
        lambda user: vacation.start(user, 3),
        "club tournament daily friends invitations",
        True,
    ),
    "a block": (lambda user: blocking.block(person("ana"), user), "club tournament daily", True),
    "suspension": (suspend, "club tournament daily", False),
    "deletion": (deletion.delete_account, "", False),
}


@pytest.mark.parametrize("fate", FATES)
def test_results_stay_and_ties_go_whatever_befalls_a_player(fate):
    befall, seen_in, plays_on = FATES[fate]
    community = Community()
    befall(community.boris)
    assert community.where_ana_sees_boris() == set(seen_in.split())
    assert (fresh(community.board).match.status == "playing") == plays_on
    assert community.is_paired_again() == plays_on
    community.cup.play_out()
    boards.work()
    assert community.cup.seen["status"] == "finished"
    run("verify")


def test_a_vacation_holds_a_tournaments_clock_and_not_the_days(time):
    community = Community()
    vacation.start(community.boris, 5)
    for _ in range(3):
        time.passes(days=1, minutes=1)
        visit_due_matches()
    boards.work()
    assert Seat.objects.get(user=community.boris, match__tournament=community.cup.id).misses == 0
    assert fresh(community.board).match.status == "finished"


def test_a_guest_has_an_inbox_and_a_club_and_is_told_what_needs_an_account():
    community, guest = Community(), Visitor()
    guest.post("/play/president/")
    name = guest.api("get", "/me").json()["name"]
    community.ana.api("post", "/matches", game="drunkard", seats=2, invite=[name])
    assert [each["kind"] for each in guest.api("get", "/me/inbox").json()["items"]] == [
        "invitation"
    ]
    assert guest.api("post", f"/clubs/{community.club}/join").json()["role"] == "member"
    for method, route in [
        ("post", "/daily/boards/1"),
        ("put", "/me/following/ana"),
    ]:
        answer = guest.api(method, route)
        assert (answer.status_code, "sign up" in answer.text) == (403, True), route


@pytest.mark.django_db(transaction=True)
def test_a_backup_taken_in_mid_round_is_restored_and_the_round_is_counted_once(tmp_path):
    community = Community()
    cup = community.cup
    play_until(cup.tables()[0])  # its ending is stored, and has not been passed on
    run("backup", tmp_path / "backup")
    cup.play_out()
    run("restore", tmp_path / "backup", "--replace")
    work()
    assert (len(cup.seen["rounds"]), len(cup.tables())) == (1, 1)
    assert sum(cup.column("points").values()) == pytest.approx(2000, abs=0.1)
    cup.play_out()
    assert sum(cup.column("points").values()) == pytest.approx(8000, abs=0.1)
    run("verify")
