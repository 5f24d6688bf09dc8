"""A finished rated match is for anyone to see, but its chat, club and tournament are not."""

import pytest

from accounts.models import User
from games.chat import lines
from games.clubs.models import Club, Member, Role
from games.matches.models import Match
from games.tournaments.models import Tournament
from tests.ladders.results import resign, start_rated
from tests.play import fresh, person
from tests.visitor import Visitor

pytestmark = pytest.mark.usefixtures("time")


@pytest.fixture
def club():
    club = Club.objects.create(name="Secret society")
    for name in ("ana", "boris", "carmen"):
        Member.objects.create(club=club, user=person(name), role=Role.MEMBER)
    return club


def pages_of(match):
    api = (f"/api/v1/matches/{match.pk}{route}" for route in ("", "/record", "/chat", "/result"))
    return [f"/m/{match.pk}/", f"/m/{match.pk}/replay/", *api]


def test_a_clubs_rated_match_opens_at_its_end_without_its_chat_or_its_club(club):
    table, stranger = start_rated("ana", "boris", private=True, club=club), Visitor("eva")
    lines.say(table, person("ana"), "between us")
    assert {stranger.get(page).status_code for page in pages_of(table.match)} == {404}
    resign(table, "boris")
    assert table.match.pk in stranger.get("/players/ana/").text
    assert table.match.pk not in stranger.get("/archive/").text
    for page in pages_of(table.match):
        answer = stranger.get(page)
        assert answer.status_code == 200
        for secret in ("between us", club.pk, club.name, "Only for a club"):
            assert secret not in answer.text, page
    assert "Only for a club" in Visitor("carmen").get(f"/m/{table.match.pk}/").text


def test_the_way_to_a_private_tournament_is_only_for_those_in_it():
    cup = Tournament.objects.create(
        name="Cup", organiser=person("eva"), private=True, turn_seconds=60
    )
    match = resign(start_rated("ana", "boris", private=True), "boris").match
    Match.objects.update(tournament=cup)
    assert not [page for page in pages_of(match) if cup.pk in Visitor().get(page).text]
    assert cup.pk in Visitor("eva").get(f"/m/{match.pk}/").text
    assert Visitor("ana").api("get", f"/matches/{match.pk}").json()["tournament"] == cup.pk


def test_one_that_began_as_private_under_the_old_terms_opens_only_to_the_staff(club):
    table = start_rated("ana", "boris", private=True, club=club, stays_private=True)
    replay = f"/m/{table.match.pk}/replay/"
    User.objects.create_user("mod", is_staff=True)
    assert Visitor("mod").get(replay).status_code == 404
    resign(fresh(table), "boris")
    profile = Visitor("eva").get("/players/ana/").text
    assert table.match.pk not in profile
    assert "matches are private" in profile
    assert [Visitor(name).get(replay).status_code for name in ("eva", "mod")] == [404, 200]
