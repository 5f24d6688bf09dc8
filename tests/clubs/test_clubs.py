from functools import partial

import pytest
from django.utils import timezone

from accounts.models import User
from games.clubs import members, running
from games.clubs.models import Club
from games.daily.models import Day, Entrant, today
from games.matches.models import Match
from games.moderation import suspension
from games.moderation.models import Report
from games.notifications import news
from games.notifications.models import Notice
from games.players import deletion, export
from games.players.models import Presence
from games.tournaments import entering
from tests.cups import Cup, inbox_of
from tests.play import NAMES, at_once, person, play_until, start_match
from tests.test_every_route import routes, text_of, visits
from tests.visitor import Visitor

pytestmark = pytest.mark.usefixtures("time")

NAME = "Hidden Hand"


def club_of(*names, entry="link"):
    made = Visitor("olga").api("post", "/clubs", name=NAME, entry=entry)
    club = Club.objects.get(pk=made.json()["id"])
    for name in names:
        assert ask(name, "post", club, "/join", code=club.code).json()["role"] == "member"
    return club


def ask(who, method, club, route="", **body):
    return Visitor(who).api(method, f"/clubs/{club.pk}{route}", **body)


def roles(club):
    return dict(club.members.values_list("user__username", "role"))


@pytest.mark.parametrize(
    ("entry", "role"), [("open", "member"), ("request", "asking"), ("link", None)]
)
def test_who_gets_in_without_the_link(entry, role):
    club = club_of(entry=entry)
    Visitor("ana").press(f"/clubs/{club.pk}/join/")
    assert roles(club).get("ana") == role
    Visitor("ana").press(f"/clubs/{club.pk}/join/?code={club.code}")
    assert roles(club)["ana"] == "member"


def test_a_request_is_answered_and_a_replaced_link_is_dead():
    club = club_of(entry="request")
    ask("olga", "post", club, "/link")
    assert ask("ana", "post", club, "/join", code=club.code).json()["role"] == "asking"
    assert ask("ana", "get", club, "/members").status_code == 403
    assert "ana asks to join" in inbox_of("olga")
    Visitor("olga").press(f"/clubs/{club.pk}/role/", name="ana", role="member")
    assert "You were admitted" in inbox_of("ana")


def test_admins_manage_members_and_only_the_owner_manages_admins():
    club = club_of("ana", "boris", "carmen")
    assert ask("ana", "delete", club, "/members/boris").status_code == 403
    ask("olga", "put", club, "/members/ana", role="admin")
    assert ask("ana", "put", club, "/members/boris", role="admin").status_code == 403
    assert ask("ana", "put", club, "/members/olga", role="banned").status_code == 403
    assert ask("ana", "delete", club).status_code == 403
    ask("ana", "put", club, "/members/boris", role="banned")
    ask("ana", "delete", club, "/members/carmen")
    ask("olga", "put", club, "/members/ana", role="owner")
    assert ask("boris", "post", club, "/join", code=club.code).status_code == 403
    assert roles(club) == {"olga": "admin", "ana": "owner", "boris": "banned"}


def test_tables_and_tournaments_are_for_members_for_as_long_as_they_are():
    club = club_of("ana", "boris", entry="open")
    cup, table = Cup(2, club=club.pk), start_match(people=2, seats=4, club=club.pk)
    join = partial(Visitor("zoe").api, "post")
    assert join(f"/matches/{table.match.pk}/join").status_code == 403
    assert join("/matches", game="president", seats=4, club=club.pk).status_code == 403
    assert cup.ask("zoe", "join").status_code == 404
    home = Visitor("boris").get(club.get_absolute_url()).text
    assert table.match.pk in home
    assert cup.id in home
    ask("olga", "delete", club, "/members/boris")
    assert list(cup.column("rank")) == [seat.name for seat in table.match.seats.all()] == ["ana"]


@pytest.mark.parametrize("outsider", [None, "zoe"])
@pytest.mark.sweep
def test_a_private_club_shows_nothing_to_an_outsider_on_any_route(outsider, settings):
    settings.RATE_LIMITS = False
    club = club_of(*NAMES[:4])
    cup = Cup(4, name=NAME, club=club.pk, rounds=1, rated=True).started().play_out()
    ask("olga", "post", club, "/announcements", text=NAME)
    match_id, winner = Match.objects.get().pk, cup.seen["standings"][0]["name"]
    assert NAME in Visitor("boris").get(f"/players/{winner}/").text
    visitor, ids = Visitor(outsider), (club.pk, cup.id, match_id)
    known = {"game": "president", "name": winner, "season": "2027-Q1"}
    addresses = {
        "/" + text % {name: known.get(name, each if name.endswith("id") else 1) for name in names}
        for text, names in routes()
        for each in ids
    }
    for address in sorted(each for each in addresses if not each.startswith("/admin/")):
        named = [each for each in ids if each in address]
        for method, response in visits(visitor, address, {}):
            text, where = text_of(response), f"{method} {address}"
            # The match was rated, so it is on record, but it leads to neither of the others.
            assert (300 if set(named) - {match_id} else 200) <= response.status_code < 500, where
            secrets = (NAME, club.code, club.pk, cup.id)
            assert not [each for each in secrets if each in text and each not in named], where


def test_announcements_reach_the_inbox_and_go_when_taken_back():
    club = club_of("ana")
    assert ask("ana", "post", club, "/announcements", text="Mine").status_code == 403
    Visitor("olga").press(f"/clubs/{club.pk}/announce/", text="Friday at eight")
    assert f"{NAME}: Friday at eight" in inbox_of("ana")
    [said] = ask("ana", "get", club, "/announcements").json()["announcements"]
    ask("olga", "delete", club, f"/announcements/{said['id']}")
    assert "Friday" not in inbox_of("ana")


def test_ladders_daily_standings_and_who_is_online_are_cut_down_to_members():
    club = club_of("ana", "boris")
    play_until(start_match(people=4, rated=True, turn_seconds=30))
    day = Day.objects.create(date=today())
    for percent, name in enumerate(NAMES[:4]):
        Entrant.objects.create(day=day, user=person(name), percent=percent, boards=6)
        Presence.objects.create(user=person(name), seen_at=timezone.now())
    Visitor("ana").api("post", "/matches", game="president", seats=4, club=club.pk)
    for route in ("/ladders/president", f"/daily/{today()}"):
        rows = ask("olga", "get", club, route).json()["standings"]
        assert {each["name"] for each in rows} == {"ana", "boris"}
        assert [each["rank"] for each in rows] == [1, 2]
    for page in ("", "ladders/", "ladders/?season", "daily/", "members/"):
        text = Visitor("olga").get(club.get_absolute_url() + page).text
        assert "/players/boris/" in text
        assert "carmen" not in text


def test_a_clubs_rules_are_offered_to_its_members_and_carried_to_the_table():
    club, rules = club_of("ana"), {"save_as": "Ours", "option_twos": "low"}
    Visitor("ana").press(f"/clubs/{club.pk}/rules/", **rules)
    assert not club.rule_sets.exists()
    Visitor("olga").press(f"/clubs/{club.pk}/rules/", **rules)
    chosen = f"saved-{club.rule_sets.get().pk}"
    assert chosen in Visitor("ana").get("/tournaments/new/").text
    assert chosen not in Visitor("zoe").get("/play/").text
    Visitor("ana").press("/play/", seats=4, bots=0, rules=chosen, club=club.pk)
    assert list(club.matches.values_list("house_rules", "private")) == [({"twos": "low"}, True)]


def test_a_club_outlives_its_owners():
    club = club_of("ana", "boris")
    ask("olga", "put", club, "/members/boris", role="admin")
    ask("olga", "post", club, "/announcements", text="Goodbye")
    assert export.account_of(person("olga"))["announcements"][0]["text"] == "Goodbye"
    deletion.delete_account(person("olga"))
    assert roles(club) == {"ana": "member", "boris": "owner"}
    assert "Goodbye" not in inbox_of("ana")
    suspension.suspend(person("boris"), by=person("staff"))
    assert roles(club) == {"ana": "owner", "boris": "member"}
    ask("ana", "post", club, "/leave")
    assert ask("zoe", "post", club, "/join", code=club.code).json()["role"] == "owner"


def test_an_owner_who_is_reinstated_gets_back_a_club_that_nobody_took_over():
    club = club_of()
    suspension.suspend(person("olga"), by=person("staff"))
    suspension.reinstate(person("olga"), by=person("staff"))
    assert roles(club) == {"olga": "owner"}


def test_a_deleted_name_leaves_the_titles_that_inboxes_hold():
    club = club_of("ana", "boris")
    ask("olga", "put", club, name="Friends of ana", entry="link")
    ask("olga", "post", club, "/announcements", text="On Friday")
    assert "Friends of ana: On Friday" in inbox_of("boris")
    deletion.delete_account(person("ana"))
    assert "Friends of …: On Friday" in inbox_of("boris")


def test_a_closed_club_is_gone_with_all_that_had_not_begun():
    club = club_of("ana", "boris", entry="open")
    cup, table = Cup(2, club=club.pk), start_match(people=2, seats=4, club=club.pk)
    assert ask("olga", "delete", club).status_code == 204
    assert ask("ana", "get", club).status_code == 404
    assert cup.row.status == Match.objects.get(pk=table.match.pk).status == "cancelled"


@pytest.mark.parametrize("about", ["club", "tournament", "announcement"])
def test_the_staff_remove_a_reported_text_from_every_page(about):
    club = club_of("ana")
    cup = Cup(1, name="Rude cup", club=club.pk)
    ask("olga", "post", club, "/announcements", text="Rude words")
    address, text = {
        "club": (f"/clubs/{club.pk}/report/", NAME),
        "tournament": (f"{cup.address}report/", "Rude cup"),
        "announcement": (
            f"/clubs/{club.pk}/report/?announcement={club.announcements.get().pk}",
            "Rude words",
        ),
    }[about]
    Visitor("ana").press(address, reason="Offensive")
    report = Report.objects.get(reported=person("olga"), quote__contains=text)
    User.objects.create_user("staff", is_staff=True)
    staff = Visitor("staff")
    staff.press("/admin/games/report/", action="remove_text", _selected_action=report.pk)
    assert text not in Visitor("ana").get(club.get_absolute_url()).text + inbox_of("ana")
    for row in (f"club/{club.pk}", f"tournament/{cup.id}"):
        assert staff.get(f"/admin/games/{row}/change/").status_code == 200


@pytest.mark.django_db(transaction=True)
def test_two_who_join_an_ownerless_club_at_once_give_it_one_owner():
    club = club_of(entry="open")
    ask("olga", "post", club, "/leave")
    joins = [partial(members.join, Club.objects.get(), person(name)) for name in NAMES[:2]]
    at_once(*joins)
    assert sorted(roles(club).values()) == ["member", "owner"]


def test_a_banned_entrant_is_ranked_last_and_cannot_be_admitted():
    club = club_of(*NAMES[:4])
    cup = Cup(4, club=club.pk, rounds=2).started()
    cup.play_round()
    leader = cup.seen["standings"][0]["name"]
    ask("olga", "put", club, f"/members/{leader}", role="banned")
    assert cup.ask("olga", "admit", name=leader).status_code == 403
    last = cup.play_out().seen["standings"][-1]
    assert (last["name"], last["state"], last["trophy"]) == (leader, "removed", False)
    assert Visitor(leader).get(cup.address).status_code == 404


def test_the_admins_run_a_tournament_whose_organiser_they_have_banned():
    club = club_of(*NAMES[:4])
    cup = Cup(4, club=club.pk).started()
    assert cup.ask("ana", "announcements", text="Not yet").status_code == 403
    ask("olga", "put", club, "/members/ana", role="owner")
    ask("ana", "put", club, "/members/olga", role="banned")
    assert cup.ask("olga", "cancel").status_code == 404
    assert Visitor("ana").get(cup.address + "manage/").status_code == 200
    assert cup.ask("ana", "cancel").json()["status"] == "cancelled"


def test_a_closed_clubs_tournaments_stay_with_those_who_played_them():
    club = club_of(*NAMES[:4], "zoe")
    cup = Cup(4, club=club.pk, rounds=1).started().play_out()
    ask("olga", "delete", club)
    page = Visitor("ana").get(cup.address)
    assert page.status_code == 200
    assert club.get_absolute_url() not in page.text
    assert Visitor("zoe").get(cup.address).status_code == 404


@pytest.mark.parametrize("answer", [{"method": "delete"}, {"method": "put", "role": "banned"}])
def test_a_refused_request_is_told_and_leaves_the_admins_inbox(answer):
    club = club_of(entry="request")
    for _ in range(3):
        ask("ana", "post", club, "/leave")
        ask("ana", "post", club, "/join")
    assert inbox_of("olga").count("ana asks to join") == 1
    ask("olga", club=club, route="/members/ana", **answer)
    assert "was not granted" in inbox_of("ana")
    assert "asks to join" not in inbox_of("olga")


def test_a_suspension_removes_the_reported_name_and_no_report_blames_the_heir():
    club = club_of("ana", "boris")
    assert NAME in Visitor("boris").get(f"/clubs/{club.pk}/report/").text
    Visitor("boris").press(f"/clubs/{club.pk}/report/", reason="Offensive")
    User.objects.create_user("staff", is_staff=True)
    staff, report = Visitor("staff"), Report.objects.get()
    assert f"/admin/games/club/{club.pk}/change/" in staff.get("/admin/games/report/").text
    staff.press("/admin/games/report/", action="suspend", _selected_action=report.pk, confirmed=1)
    assert (roles(club)["ana"], Club.objects.get().name) == ("owner", club.pk)
    Visitor("boris").press(f"/clubs/{club.pk}/report/", reason="Again")
    assert {each.reported.username for each in Report.objects.all()} == {"olga"}


def test_a_refused_announcement_is_still_in_its_form():
    club = club_of()
    assert "x" * 501 in Visitor("olga").press(f"/clubs/{club.pk}/announce/", text="x" * 501)


@pytest.mark.django_db(transaction=True)
def test_a_join_that_races_a_ban_does_not_stay_entered():
    club = club_of(*NAMES)
    cup = Cup(0, club=club.pk)
    for user in map(person, NAMES):
        ban = partial(members.set_role, Club.objects.get(), person("olga"), user, "banned")
        at_once(ban, partial(entering.join, cup.row, user))
    assert cup.seen["standings"] == []


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("end", ["deletion", "suspension"])
def test_a_club_that_is_handed_to_a_vanishing_account_keeps_an_owner(end):
    club, staff = club_of(*NAMES[:6]), person("staff")
    shut = deletion.delete_account if end == "deletion" else partial(suspension.suspend, by=staff)
    for name in NAMES[:6]:
        hand = partial(members.set_role, Club.objects.get(), person("olga"), person(name), "owner")
        at_once(hand, partial(shut, person(name)))
        assert roles(club)["olga"] == "owner"


def test_each_author_answers_for_their_own_part_of_a_clubs_words():
    club = club_of("ana", "boris")
    ask("olga", "put", club, "/members/ana", role="admin")
    ask("ana", "put", club, name=NAME, description="On Fridays", entry="link")
    Visitor("boris").press(f"/clubs/{club.pk}/report/", reason="Offensive")
    quotes = dict(Report.objects.values_list("reported__username", "quote"))
    assert quotes == {"olga": NAME, "ana": "On Fridays"}
    User.objects.create_user("staff", is_staff=True)
    chosen = {"_selected_action": Report.objects.get(quote=NAME).pk, "confirmed": 1}
    Visitor("staff").press("/admin/games/report/", action="suspend", **chosen)
    assert Club.objects.values_list("name", "description").get() == (club.pk, "On Fridays")


def test_a_large_club_is_told_a_few_members_at_a_time(time, monkeypatch):
    monkeypatch.setattr(news, "READERS_PER_STEP", 2)
    club = running.create(person("olga"), name="Casino", description="", entry="open")
    for name in "abcde":
        members.join(club, person(f"member-{name}"))
    told = Notice.objects.filter(announcement__isnull=False)
    running.announce(club, person("olga"), "Friday at eight")
    assert told.count() == 2
    while news.tell_more():
        pass
    assert sorted(told.values_list("user__username", flat=True)) == [f"member-{c}" for c in "abcde"]

    running.announce(club, person("olga"), "A mistake")
    running.retract(club, person("olga"), club.announcements.first().pk)
    assert not news.tell_more()
    assert told.count() == 5
