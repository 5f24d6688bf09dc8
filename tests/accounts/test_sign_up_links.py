from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts.adapter import AccountAdapter
from accounts.models import SignUpLink, User

PAGE = "/settings/sign-up-links/"


@pytest.fixture(autouse=True)
def _by_invitation(settings, time):
    settings.SIGN_UP = "invitation"


@pytest.fixture
def link():
    return SignUpLink.objects.create(note="Ana", expires_at=timezone.now() + timedelta(days=1))


@pytest.fixture
def staff():
    client = Client()
    client.force_login(User.objects.create_user("keeper", is_staff=True))
    return client


def signed_up(name="Ana"):
    return User.objects.named(name).exists()


def test_nobody_signs_up_without_a_link(sign_up, client):
    client.get("/welcome/made-up/")
    assert "By invitation only" in sign_up().text
    assert not signed_up()


def test_a_link_admits_as_many_people_as_staff_said(staff, sign_up):
    staff.post(PAGE, {"note": "Tuesday club", "uses_left": 2, "days": 7})
    address = SignUpLink.objects.get().get_absolute_url()
    assert address in staff.get(PAGE).text
    newcomers = {name: Client() for name in ("Ana", "Boris", "Carmen")}
    for browser in newcomers.values():
        browser.get(address)
    for name, browser in newcomers.items():
        sign_up(name, by=browser, email="")
    assert [signed_up(name) for name in newcomers] == [True, True, False]
    assert address not in staff.get(PAGE).text


def test_the_form_suggests_one_person_and_two_weeks(staff):
    form = staff.get(PAGE).context["form"]
    assert (form["uses_left"].value(), form["days"].value()) == (1, 14)


def test_a_link_can_lead_on_to_a_page(link, client):
    response = client.get(link.get_absolute_url(), {"next": "/play/"})
    assert response.url == "/accounts/signup/?next=%2Fplay%2F"


def test_a_mistake_in_the_form_does_not_use_up_the_link(link, client, sign_up):
    client.get(link.get_absolute_url())
    sign_up(password1="short")
    sign_up()
    assert signed_up()


def test_a_last_use_taken_during_a_sign_up_is_not_shared(link, client, sign_up, monkeypatch):
    client.get(link.get_absolute_url())
    monkeypatch.setattr(
        AccountAdapter, "clean_password", lambda *a, **k: SignUpLink.objects.spend(link.code)
    )
    assert "used up" in sign_up().text
    assert not signed_up()


def test_a_link_expires(link, client, sign_up, time):
    client.get(link.get_absolute_url())
    time.passes(days=1)
    sign_up()
    assert not signed_up()


def test_a_link_can_be_revoked(link, client, sign_up, staff):
    client.get(link.get_absolute_url())
    staff.post(f"{PAGE}{link.pk}/revoke/")
    sign_up()
    assert not signed_up()


def test_only_staff_see_make_or_revoke_links(ana, client, link):
    assert client.get(PAGE).status_code == 403
    assert client.post(PAGE, {"note": "x", "uses_left": 1, "days": 1}).status_code == 403
    assert client.post(f"{PAGE}{link.pk}/revoke/").status_code == 403
    assert SignUpLink.objects.get() == link
