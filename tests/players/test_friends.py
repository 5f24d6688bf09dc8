import pytest
from django.utils import timezone

from accounts.models import Follow, User
from games.matches import store
from games.matches.models import Match, Seat
from games.players import blocking, export
from games.players.deletion import delete_account
from games.players.models import Presence
from tests.mailbox import DAY
from tests.play import person, start_match
from tests.visitor import Visitor


@pytest.fixture
def ana(time):
    return Visitor("ana")


def follow(visitor, *names):
    return [visitor.api("put", f"/me/following/{person(name)}").status_code for name in names]


def test_a_search_gives_recent_opponents_then_those_followed_then_the_rest(ana):
    for name in ("Amaro", "marta", "Тамара"):
        person(name)
    User.objects.create_user("mar_guest", is_guest=True)
    follow(ana, "tomar")
    start_match(people=[person("ana"), person("zumar")])
    assert ana.api("get", "/players", q="MAR").json()["names"] == [
        "zumar",
        "tomar",
        "marta",
        "Amaro",
    ]
    assert ana.api("get", "/players", q="там").json()["names"] == ["Тамара"]
    assert ana.api("get", "/players").json()["names"] == ["zumar", "tomar"]


def test_those_followed_show_as_online_or_playing_unless_they_hide_it(ana, time):
    follow(ana, "boris", "carmen", "dasha", "eva", "fedor")
    public = start_match(people=[person("boris"), person("eva")])
    start_match(people=[person("carmen")], bots=["easy"], private=True)
    Presence.objects.renew(person(name).pk for name in ("boris", "carmen", "eva", "fedor"))
    Seat.objects.update(watching_until=timezone.now().replace(year=2030))
    User.objects.named("eva").update(hide_presence=True)
    shown = ana.api("get", "/me/following").json()["following"]
    assert [tuple(each.values()) for each in shown] == [
        ("boris", True, True, public.match.pk),
        ("carmen", True, True, None),
        ("fedor", True, False, None),
        ("dasha", False, False, None),
        ("eva", False, False, None),
    ]


def test_a_block_or_a_deletion_ends_following_and_an_export_has_it(ana):
    follow(ana, "boris", "carmen")
    assert sorted(export.account_of(person("ana"))["following"]) == ["boris", "carmen"]
    blocking.block(person("boris"), person("ana"))
    delete_account(person("carmen"))
    assert follow(ana, "boris", "ana") == [403, 400]
    assert not Follow.objects.exists()


@pytest.mark.parametrize(
    ("choice", "statuses"),
    [("anyone", [201, 201]), ("followed", [201, 403]), ("nobody", [403, 403])],
)
def test_a_player_chooses_who_may_invite_them(ana, choice, statuses):
    ana.post("/settings/", {"language": "en", "invitable_by": choice})
    follow(ana, "boris")
    plan = {"game": "drunkard", "seats": 2, "invite": ["ana"]}
    senders = [Visitor(name) for name in ("boris", "carmen")]
    assert [each.api("post", "/matches", **plan).status_code for each in senders] == statuses


def test_a_challenge_sent_twice_makes_one_table_with_the_last_settings(ana):
    start_match(private=True, turn_seconds=DAY, options={"revolution": True})
    form = {"invite": ["boris", person("carmen").username], "key": "one"}
    first, second = (ana.post("/friends/challenge/", form).url for _ in range(2))
    match = store.read(first.split("/")[2]).match
    assert (first, Match.objects.count()) == (second, 2)
    assert (match.size, match.turn_seconds, match.house_rules) == (3, DAY, {"revolution": True})
    assert match.invitations.count() == 2


def test_other_settings_lead_to_the_new_table_form_with_the_same_guests(ana):
    form = {"invite": person("boris").username, "change": ""}
    address = ana.post("/friends/challenge/", form).url
    assert "You are inviting: boris." in ana.get(address).text
    ana.post(address, {"seats": 2, "bots": 0})
    assert Match.objects.get().invitations.get().guest == person("boris")


def test_the_home_page_names_who_is_about_and_those_followed_first(ana):
    follow(ana, "zoe")
    Presence.objects.renew(person(name).pk for name in ("ana", "boris", "carmen", "dasha", "zoe"))
    User.objects.named("carmen").update(hide_presence=True)
    blocking.block(person("ana"), person("dasha"))
    home = ana.get("/").context
    assert ([each.user.username for each in home["about"]], home["online"]) == (["zoe", "boris"], 5)
