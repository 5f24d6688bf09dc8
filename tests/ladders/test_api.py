import pytest
from django.utils import timezone

from accounts.models import User
from tests.ladders.results import FOUR, crowd, finish
from tests.play import person
from tests.visitor import Visitor

pytestmark = pytest.mark.django_db


def get(path, **query):
    return Visitor().api("get", path, **query)


def test_anyone_reads_a_players_ratings_for_every_game():
    finish(*FOUR)
    lacks = {"provisional": True, "established": False}
    needs = "A rank takes {} more rated matches.".format
    assert get("/players/ANA").json() == {
        "name": "ana",
        "program": False,
        "ratings": {
            "president": {"rating": 1525, "matches": 1, "needs": needs(4), **lacks},
            "drunkard": {"rating": 1500, "matches": 0, "needs": needs(5), **lacks},
        },
    }


def test_a_ladder_comes_in_pages_until_next_is_null():
    crowd([(2000 - number, 5) for number in range(100)])
    pages = [get("/ladders/president", page=page).json() for page in (1, 2, 3, 10**30)]
    assert [(len(page["players"]), page["next"]) for page in pages] == [
        (50, 2),
        (50, None),
        (0, None),
        (0, None),
    ]
    first = {"rank": 51, "name": "p050", "rating": 1950, "matches": 5}
    assert first.items() <= pages[1]["players"][0].items()


def test_provisional_players_and_seasons_are_asked_for_by_name(time):
    assert get("/ladders/president").json() == {"players": [], "total": 0, "next": None}
    finish(*FOUR)
    assert get("/ladders/president").json()["players"] == []
    players = get("/ladders/president", season="2027-Q1", provisional="true").json()["players"]
    assert [(each["name"], each["points"]) for each in players[:2]] == [
        ("ana", 545),
        ("boris", 515),
    ]


def test_a_match_tells_what_it_did_to_each_seats_rating():
    match = finish("ana", "boris")
    assert get(f"/matches/{match.pk}/ratings").json()["changes"] == [
        {
            "seat": seat.number,
            "before": 1500,
            "after": 1501 if seat.place == 1 else 1499,
            "withheld": "",
        }
        for seat in match.seats.order_by("number")
    ]
    unrated = finish("ana", "boris", rated=False)
    assert get(f"/matches/{unrated.pk}/ratings").json() == {"changes": []}


@pytest.mark.parametrize(
    ("address", "code"),
    [
        ("/players/nobody", "not_found"),
        ("/players/ana", "not_found"),
        ("/ladders/chess", "not_found"),
        ("/matches/nothing/ratings", "not_found"),
        ("/ladders/president?page=0", "malformed"),
        ("/ladders/president?page=two", "malformed"),
        ("/ladders/president?season=spring", "malformed"),
    ],
)
def test_a_bad_address_gets_a_clear_error(address, code):
    User.objects.filter(pk=person("ana").pk).update(deleted_at=timezone.now())
    assert Visitor().get(f"/api/v1{address}").json()["error"]["code"] == code
