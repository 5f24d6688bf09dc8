"""From a link to a seat with no account, and from there to an account."""

import re
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.contrib.auth import get_user
from django.core.exceptions import ValidationError
from django.db import OperationalError
from hypothesis import given
from hypothesis import strategies as st

from accounts import names
from accounts.models import User
from games.matches import leaving
from games.notifications.models import Kind, Notice
from games.players import guests
from games.site import limits
from tests.accounts.test_entrance import link_in
from tests.browser.pages import PASSWORD
from tests.mailbox import DAY
from tests.play import act, fresh, person, start_match
from tests.players.test_my_data import chunks_of
from tests.visitor import Visitor

pytestmark = pytest.mark.usefixtures("time")


def open_one(**plan):
    return start_match(people=1, **{"seats": 2, "private": True} | plan)


def seated_guest(table, name="Lola", query=""):
    guest = Visitor()
    guest.post(f"/m/{table.match.pk}/guest/{query}", {"name": name})
    guest.api("post", f"/matches/{table.match.pk}/join")
    return guest


def key_of(guest):
    return re.search(r"/guest/return/#([\w-]+)", guest.get("/settings/guest/").text)[1]


def returning(key):
    device = Visitor()
    device.post("/guest/return/", {"key": key})
    return device


@pytest.mark.parametrize(
    ("typed", "name"),
    [("José  Luis!", "José_Luis"), ("ANA", "ANA2"), ("Paco Иванов", "Paco"), ("x" * 40, "x" * 24)],
)
def test_a_typed_name_is_made_to_fit_and_shown(typed, name):
    table, guest = open_one(), Visitor()
    assert f"You play as {name}." in guest.press(f"/m/{table.match.pk}/guest/", name=typed)
    assert guest.api("get", "/me").json() == {"name": name, "guest": True, "program": False}


@given(st.text())
def test_whatever_is_typed_fits_or_gives_way_to_a_suggestion(typed):
    for validate in names.validators:
        try:
            validate(names.fitted(typed) or "Sota10")
        except ValidationError:
            pytest.fail(repr(typed))


def test_a_guest_is_marked_and_not_rated_and_invites_nobody():
    table = open_one(seats=3)
    guest, match = seated_guest(table), f"/matches/{table.match.pk}"
    assert [each["guest"] for each in guest.api("get", match).json()["players"]] == [False, True]
    rated = open_one(game="drunkard", rated=True, turn_seconds=DAY)
    assert guest.api("post", f"/matches/{rated.match.pk}/join").status_code == 403
    assert guest.api("post", "/queue", game="drunkard").status_code == 403
    assert (
        guest.api("post", f"{match}/invitations", name=person("boris").username).status_code == 403
    )
    assert guest.get("/settings/tokens/").url.startswith("/accounts/signup/")
    assert guest.get("/accounts/email/").url.startswith("/accounts/login/")


def test_a_guests_rematch_is_offered_without_mail():
    table = open_one()
    guest = seated_guest(table)
    act(fresh(table), 0, leaving.resign)
    assert guest.api("post", f"/matches/{table.match.pk}/rematch").status_code == 200
    assert Notice.objects.get(kind=Kind.INVITED).due_at is None


def test_the_private_link_brings_the_seat_back_until_it_is_replaced():
    guest = seated_guest(open_one())
    key = key_of(guest)
    other = returning(key)
    assert get_user(other).username == "Lola"
    for wrong in ("", "x", key[:-1], f"{person('ana').pk}-{key.partition('-')[2]}", "9" * 30):
        assert not get_user(returning(wrong)).is_authenticated
    guest.post("/settings/guest/")
    assert [get_user(each).is_authenticated for each in (guest, other, returning(key))] == [
        True,
        False,
        False,
    ]


def test_signing_up_keeps_the_name_and_the_seat_and_ends_the_link(sign_up):
    table = open_one()
    guest = seated_guest(table)
    key = key_of(guest)
    assert 'value="Lola"' in guest.get("/accounts/signup/").text
    sign_up("Lola", by=guest, email="lola@example.org")
    assert guest.api("get", "/me").json() == {"name": "Lola", "guest": False, "program": False}
    assert get_user(guest) in fresh(table).users
    assert not get_user(returning(key)).is_authenticated


def test_on_a_public_site_a_guest_plays_on_until_the_address_is_verified(
    public, sign_up, mailoutbox
):
    guest = seated_guest(open_one())
    sign_up("Lola", by=guest, email="lola@example.org")
    assert guest.api("get", "/me").json()["guest"]
    guest.post(link_in(mailoutbox[0]))
    assert guest.api("get", "/me").json() == {"name": "Lola", "guest": False, "program": False}


def test_signing_in_brings_matches_along_and_gives_a_link_to_any_that_the_two_share():
    boris = User.objects.create_user("boris", password=PASSWORD)
    free, shared = open_one(turn_seconds=DAY), start_match(seats=3)
    guest = seated_guest(free)
    guest.api("post", f"/matches/{shared.match.pk}/join")
    assert "will move to your account" in guest.get("/accounts/login/").text
    page = guest.press("/accounts/login/", login="boris", password=PASSWORD)
    assert "Lola keeps a place: its link is in My matches" in page
    assert "What you played as Lola is now in this account." not in page
    assert boris in fresh(free).users
    [key] = kept_keys("boris")
    assert get_user(returning(key)) in fresh(shared).users


def kept_keys(name):
    return re.findall(r"return/#([\w-]+)", Visitor(name).get("/matches/mine/").text)


@pytest.fixture
def shared():
    """Lola has signed in as Boris, who sits at the same table."""
    User.objects.create_user("boris", password=PASSWORD)
    table = start_match(seats=3)
    seated_guest(table).press("/accounts/login/", login="boris", password=PASSWORD)
    return table


def test_a_kept_places_link_reaches_only_that_account_and_no_export(shared):
    [key] = kept_keys("boris")
    assert kept_keys("ana") == kept_keys("Lola") == []
    for name in ("ana", "boris", "Lola"):
        download = Visitor(name).get("/settings/data/everything.zip")
        archive = ZipFile(BytesIO(b"".join(chunks_of(download))))
        texts = "".join(archive.read(each).decode() for each in archive.namelist())
        assert key not in texts
        assert "merged_into" not in texts


@pytest.mark.parametrize("ending", ["resigns", "replaces the link", "signs up"])
def test_a_kept_places_link_is_shown_only_while_that_guest_plays_by_it(shared, sign_up, ending):
    lola = returning(*kept_keys("boris"))
    if ending == "resigns":
        lola.api("post", f"/matches/{shared.match.pk}/resign")
    elif ending == "signs up":
        sign_up("Lola", by=lola, email="lola@example.org")
    else:
        lola.post("/settings/guest/")
    assert kept_keys("boris") == []


def test_a_guest_who_shares_nothing_is_told_that_all_has_moved():
    User.objects.create_user("boris", password=PASSWORD)
    page = seated_guest(open_one()).press("/accounts/login/", login="boris", password=PASSWORD)
    assert "What you played as Lola is now in this account." in page
    assert kept_keys("boris") == []


def test_a_merge_that_the_database_fails_leaves_the_guest_whole_and_gives_the_link(monkeypatch):
    def fail(*arguments):
        raise OperationalError("database is locked")

    User.objects.create_user("boris", password=PASSWORD)
    guest = seated_guest(table := open_one())
    monkeypatch.setattr("games.players.models.VacationManager.end", fail)
    page = guest.press("/accounts/login/", login="boris", password=PASSWORD)
    assert get_user(returning(re.search(r"return/#([\w-]+)", page)[1])) in fresh(table).users


def test_the_whole_link_can_be_pasted_and_a_wrong_one_is_kept_to_mend():
    link = f"http://testserver/guest/return/#{key_of(seated_guest(open_one()))}"
    assert "/guest/return/" in Visitor().get("/accounts/login/").text
    assert get_user(returning(f" {link}\n")).username == "Lola"
    assert f'value="{link[:-1]}"' in Visitor().press("/guest/return/", key=link[:-1])


def test_a_guest_who_opens_their_older_link_brings_the_newer_matches_along():
    first, second = open_one(), open_one()
    key, device = key_of(seated_guest(first)), seated_guest(second, "Pepa")
    device.post("/guest/return/", {"key": key})
    assert {seat.match_id for seat in get_user(device).seats.all()} == {
        table.match.pk for table in (first, second)
    }


def test_a_guest_who_keeps_coming_stays_signed_in(time, settings):
    guest = seated_guest(open_one())
    for _ in range(4):
        time.passes(days=50)
        cookie = guest.get("/").cookies[settings.SESSION_COOKIE_NAME]
        assert cookie["max-age"] == settings.SESSION_COOKIE_AGE
        assert settings.SESSION_COOKIE_NAME not in guest.get("/").cookies
    assert guest.api("get", "/me").json()["name"] == "Lola"


def test_a_visitor_plays_friends_with_only_a_name(settings):
    visitor = Visitor()
    assert "/guest/friends/" in visitor.get("/").text
    onward = visitor.get("/guest/friends/").context["new_table"]
    page = visitor.post("/guest/", {"name": "Lola", "next": onward}, follow=True)
    assert page.context["form"].initial["private"]
    assert get_user(visitor).username == "Lola"
    settings.GUESTS = False
    assert "/login/" in Visitor().get("/guest/friends/", follow=True).redirect_chain[-1][0]


def test_guests_can_be_turned_off(settings):
    settings.GUESTS = False
    table, visitor = open_one(), Visitor()
    assert "Sign up and take a seat" in visitor.get(table.match.get_absolute_url()).text
    for address in ("/guest/", f"/m/{table.match.pk}/guest/"):
        assert visitor.post(address).status_code == 403
    assert visitor.post("/play/president/").url.startswith("/accounts/signup/")
    assert not User.objects.filter(is_guest=True).exists()


def test_a_site_by_invitation_has_guests_only_by_a_members_link(settings):
    settings.SIGN_UP = "invitation"
    listed = open_one(private=False)
    assert Visitor().post("/guest/").status_code == 403
    assert not get_user(seated_guest(listed)).is_authenticated
    link = Visitor("ana").get(listed.match.get_absolute_url()).context["invitation"]
    assert get_user(seated_guest(listed, query=link[link.index("?") :])).is_guest
    assert get_user(seated_guest(open_one())).is_guest


def test_guests_from_one_address_share_their_limits(settings, monkeypatch):
    settings.RATE_LIMITS = True
    monkeypatch.setitem(limits.RATES, "guest", limits.Rate(12, 60))
    monkeypatch.setitem(limits.RATES, "table", limits.Rate(1, 60))
    family = [Visitor() for _ in range(13)]
    assert [each.post("/guest/").status_code for each in family] == [302] * 12 + [429]
    opened = [each.api("post", "/matches", game="drunkard", seats=2) for each in family[:12]]
    assert [each.status_code for each in opened] == [201] * 10 + [429] * 2


def test_an_idle_guest_is_cleared_and_the_match_still_replays(time):
    table = open_one()
    seated_guest(table)
    time.passes(days=59)
    assert not guests.clear_an_idle_one()
    time.passes(days=2)
    assert [guests.clear_an_idle_one() for _ in range(2)] == [True, False]
    assert not User.objects.named("Lola").exists()
    assert Visitor().get(f"/m/{table.match.pk}/replay/").status_code == 200
