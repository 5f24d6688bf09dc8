import csv
from datetime import timedelta

import pytest
from django.utils import timezone
from icalendar import Calendar

from accounts import guests
from accounts.models import User
from games.matches.models import Match
from games.players import blocking
from games.tournaments import entering
from games.tournaments.models import Tournament
from tests.cups import DAY, Cup, inbox_of, work
from tests.play import person, play_until
from tests.visitor import Visitor

pytestmark = pytest.mark.usefixtures("time")

PLAN = {"name": "Cup", "game": "president", "format": "swiss", "turn_seconds": 30}
FORM = {"name": "Cup", "audience": "link", "format": "league", "turn_seconds": 30, "rules": "usual"}


@pytest.mark.parametrize(
    ("change", "status"),
    [
        ({"name": " \0"}, 400),
        ({"name": "x" * 61}, 400),
        ({"game": "chess"}, 400),
        ({"format": "arena"}, 400),
        ({"turn_seconds": None}, 400),
        ({"turn_seconds": 700}, 400),
        ({"rounds": 0}, 400),
        ({"options": {"twos": "middling"}}, 400),
        ({"starts_at": "2020-01-01T00:00:00Z"}, 400),
        ({"starts_at": "2027-03-01T00:00:00"}, 400),
        ({"rated": True, "options": {"twos": "low"}}, 422),
        ({"club": "no\0such"}, 404),
    ],
)
def test_a_wrong_plan_is_refused(change, status):
    assert Visitor("olga").api("post", "/tournaments", **PLAN | change).status_code == status
    assert not Tournament.objects.exists()


def test_joining_and_withdrawing_are_harmless_when_repeated():
    cup = Cup(2)
    for route, names in (("join", ["ana", "boris", "zoe"]), ("withdraw", ["ana", "boris"])):
        for _ in range(2):
            assert [each["name"] for each in cup.ask("zoe", route).json()["standings"]] == names
    assert cup.ask("olga", "start").status_code == 409


def test_the_full_the_removed_and_the_blocked_cannot_join(monkeypatch):
    cup = Cup(3)
    cup.ask("olga", "remove", name="ana")
    blocking.block(person("olga"), person("zoe"))
    assert cup.ask("ana", "join").json() == cup.ask("zoe", "join").json()
    assert cup.ask("ana", "join").status_code == 403
    assert "removed an entrant: ana" in inbox_of("boris")
    monkeypatch.setattr(entering, "MOST_ENTRANTS", 2)
    assert cup.ask("eva", "join").status_code == 409


def test_only_the_organiser_organises():
    cup = Cup(4).started()
    acts = {"start": {}, "check-in": {}, "cancel": {}, "repeat": {}, "announcements": {"text": "a"}}
    acts |= {"admit": {"name": "ana"}, "remove": {"name": "boris"}}
    acts[f"matches/{Match.objects.get().pk}/end"] = {}
    assert {cup.ask("ana", route, **body).status_code for route, body in acts.items()} == {403}
    assert Visitor("ana").api("put", f"/tournaments/{cup.id}", **PLAN).status_code == 403
    for page in ("manage/", "edit/"):
        assert Visitor("ana").get(cup.address + page).status_code == 404


def test_a_latecomer_asks_and_is_admitted_to_a_swiss_alone():
    cup = Cup(4).started()
    assert cup.ask("zoe", "join").status_code == 409
    assert cup.ask("olga", "admit", name="zoe").status_code == 404
    cup.ask("zoe", "ask")
    assert cup.seen["asking"] == ["zoe"]
    assert "admitted a late entrant: zoe" in cup.olga.post(
        cup.address + "admit/", {"name": "zoe"}, follow=True
    ).text + inbox_of("ana")
    cup.play_round()
    assert person("zoe") in cup.tables()[0].users
    assert Cup(4, format="league").started().ask("zoe", "ask").status_code == 409


def test_an_ended_table_is_a_draw_and_the_next_round_follows():
    cup = Cup(4).started()
    match_id = Match.objects.get().pk
    assert match_id in cup.olga.get(cup.address + "manage/").text
    cup.olga.press(cup.address + "end-table/", match=match_id)
    work()
    assert (set(cup.column("points").values()), cup.row.rounds) == ({500}, 2)
    assert "ended table 1 of round 1" in Visitor().get(cup.address).text


def test_an_organiser_has_no_way_out_of_a_rated_match():
    cup = Cup(3, rated=True)
    cup.ask("olga", "join")
    [table] = cup.started().tables()
    assert cup.ask("olga", f"matches/{table.match.pk}/end").status_code == 403
    assert cup.ask("olga", "remove", name="ana").status_code == 403
    assert cup.ask("olga", "cancel").json()["status"] == "cancelled"
    assert not any(seat.left for seat in cup.tables()[0].seats)


def test_a_cancelled_tournament_ends_its_tables_and_can_be_run_again():
    cup = Cup(4, options={"twos": "low"}).started()
    cup.ask("olga", "cancel")
    work()
    assert list(Match.objects.values_list("status", "house_rules")) == [
        ("cancelled", {"twos": "low"})
    ]
    again = cup.ask("olga", "repeat").json()
    assert (again["options"], again["standings"]) == ({"twos": "low"}, [])
    assert f"/tournaments/{again['id']}/" in inbox_of("ana")


def test_the_form_forecasts_makes_and_edits():
    olga = Visitor("olga")
    preview = olga.post("/tournaments/new/", FORM | {"name": ""}, headers={"HX-Request": "true"})
    assert "Rounds: 4. Estimated length:" in preview.text
    olga.press("/tournaments/new/", **FORM, starts_at="2027-02-03T20:00")
    tournament = Tournament.objects.get()
    address = tournament.get_absolute_url()
    Visitor("ana").press(address + "join/")
    assert 'value="2027-02-03T20:00"' in olga.get(address + "edit/").text
    olga.press(address + "edit/", **FORM | {"turn_seconds": DAY})
    assert "changed the details" in inbox_of("ana")
    assert "A vacation stops your clock" in Visitor().get(address).text
    assert tournament.pk not in Visitor("zoe").get("/tournaments/").text
    assert tournament.pk in Visitor("ana").get("/tournaments/").text


def test_the_calendar_file_has_the_start_and_an_alarm():
    start = timezone.now() + timedelta(days=2)
    cup = Cup(name="Reyes; año, 2027", turn_seconds=30, starts_at=start.isoformat())
    [event] = Calendar.from_ical(Visitor().get(cup.address + "calendar.ics").content).events
    assert (event["summary"], event.start) == ("Reyes; año, 2027", start)
    assert [alarm.name for alarm in event.subcomponents] == ["VALARM"]


def test_names_stay_text_in_the_csv_and_on_the_pages():
    cup = Cup(1, name="<b>Cup")
    for name in ("-1e3", "Даша"):
        cup.ask(name, "join")
    cup.ask("olga", "announcements", text="<i>%(name)s")
    rows = csv.reader(Visitor().get(cup.address + "standings.csv").text.splitlines())
    assert [row[1] for row in rows] == ["name", "ana", "'-1e3", "Даша"]
    for text in (Visitor().get(cup.address + "projector/").text, inbox_of("ana")):
        assert "&lt;b&gt;Cup" in text
        assert "&lt;i&gt;%(name)s" in text


def test_the_page_has_a_bracket_and_answers_cheaply_when_nothing_is_new(django_assert_num_queries):
    cup = Cup(6, format="knockout").started().play_out()
    page = Visitor().get(cup.address).text
    assert "Final table" in page
    assert all(f"/{match.pk}/replay" in page for match in Match.objects.all())
    shown = {"Shown-Revision": str(cup.row.revision)}
    with django_assert_num_queries(1):
        assert Visitor().get(cup.address, headers=shown).status_code == 204


def test_a_knockout_marks_the_losers_of_each_table_as_it_ends():
    def out():
        return {name: round for name, round in cup.column("out_in_round").items() if round}

    cup = Cup(8, format="knockout").started()
    assert out() == {}
    table = play_until(cup.tables()[0])
    work()
    assert out() == {seat.name: 1 for seat in table.seats if seat.place > 2}
    cup.play_out()
    assert list(out().values()) == [1] * 4
    for page in ("", "projector/"):
        assert Visitor().get(cup.address + page).text.count("Out in round 1") == 4


@pytest.mark.parametrize("private", [False, True])
def test_the_first_three_get_a_trophy_that_gives_no_private_link_away(private):
    cup = Cup(4, rounds=1, private=private).started().play_out()
    for name, rank in cup.column("rank").items():
        profile = Visitor().get(f"/players/{name}/").text
        assert (f'class="cup rank-{rank}"' in profile) == (rank <= 3)
        assert (cup.id in profile) == (rank <= 3 and not private)


def test_a_guest_organises_nothing_and_enters_only_what_is_unrated():
    guests.create("zoe", origin="here")
    assert Visitor("zoe").api("post", "/tournaments", **PLAN).status_code == 403
    assert Visitor("zoe").api("post", "/clubs", name="Mine").status_code == 403
    assert Cup(0, rated=True).ask("zoe", "join").status_code == 403
    cup = Cup(0)
    assert cup.ask("zoe", "join").status_code == 200
    assert cup.olga.api("put", f"/tournaments/{cup.id}", **PLAN, rated=True).status_code == 409


def test_a_start_may_have_any_offset_and_the_form_names_its_zone():
    cup = Cup(0, starts_at="2027-02-03T20:00:00+16:00")
    assert cup.row.starts_at.isoformat() == "2027-02-03T04:00:00+00:00"
    User.objects.update(time_zone="Europe/Madrid")
    assert "In the time zone Europe/Madrid" in cup.olga.get(cup.address + "edit/").text
    assert "CET" in cup.olga.get(cup.address).text


def test_manage_shows_who_has_checked_in_and_the_start_says_who_is_left_out():
    cup = Cup(4, turn_seconds=30)
    cup.ask("olga", "check-in")
    cup.ask("ana", "join")
    page = cup.olga.get(cup.address + "manage/").text
    assert ("Checked in: 1." in page, page.count("Not checked in")) == (True, 3)
    assert "and so left out: 3." in cup.olga.get(cup.address).text


@pytest.mark.parametrize(
    ("language", "row"), [("en", "2,{},666.67,"), ("es", "2;{};666,67;"), ("ru", "2;{};666,67;")]
)
def test_the_csv_has_the_separators_that_the_readers_spreadsheet_expects(language, row):
    cup = Cup(4, rounds=1).started().play_out()
    text = Visitor().get(cup.address + "standings.csv", headers={"Accept-Language": language}).text
    assert row.format(cup.seen["standings"][1]["name"]) in text
