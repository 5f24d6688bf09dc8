"""Signing in with the club's own provider."""

import re
import runpy
from datetime import timedelta

import httpx
import pytest
from allauth.account.models import EmailAddress
from allauth.mfa.totp.internal.auth import TOTP, generate_totp_secret
from allauth.socialaccount.models import SocialAccount
from django.contrib.auth import get_user
from django.test import Client
from django.utils import timezone

from accounts import guests
from accounts.models import SignUpLink, User
from config import provider_settings
from games.players.export import account_of
from tests.browser.pages import PASSWORD
from tests.provider import CLIENT, SECRET, Provider

LOGIN, SIGN_UP = "/accounts/oidc/club/login/", "/accounts/3rdparty/signup/"
ADDRESS, SENSITIVE = "ana@example.org", "/settings/data/delete/"


@pytest.fixture
def set_up(db, settings, monkeypatch, request):
    def start():
        provider = Provider()
        request.addfinalizer(provider.stop)
        given = {"URL": provider.url, "CLIENT_ID": CLIENT, "SECRET": SECRET, "NAME": "Our <club>"}
        for name, value in given.items():
            monkeypatch.setenv(f"TAPETE_OIDC_{name}", value)
        for name, value in runpy.run_path(provider_settings.__file__).items():
            if name.isupper():
                setattr(settings, name, value)
        return provider

    return start


@pytest.fixture
def provider(set_up):
    return set_up()


def go(client, **fields):
    there = client.post(LOGIN, fields)["Location"]
    return client.get(httpx.get(there, trust_env=False).headers["Location"], follow=True)


def join(client, name="ana", email=ADDRESS, **fields):
    go(client, **fields)
    return client.post(SIGN_UP, {"username": name, "email": email}, follow=True)


@pytest.mark.parametrize("verified", [True, False])
def test_a_guest_keeps_their_row_and_needs_a_letter_only_for_an_unverified_address(
    client, provider, public, mailoutbox, verified
):
    provider.person |= {"email": ADDRESS, "email_verified": verified}
    client.force_login(guest := guests.create("Sota", ""))
    assert "Continue with Our &lt;club&gt;" in client.get("/accounts/login/").text
    page = join(client, next="/play/")
    guest.refresh_from_db()
    assert (guest.username, guest.is_guest, len(mailoutbox)) == ("ana", not verified, not verified)
    assert (page.request["PATH_INFO"] == "/play/") == verified
    assert "García" not in str(list(SocialAccount.objects.values()))
    assert len(account_of(guest)["connected_sign_ins"]) == 1
    go(later := Client())
    assert (get_user(later) == guest) == verified


@pytest.mark.parametrize("verified", [True, False])
def test_an_address_opens_no_account_but_its_owner_can_connect_the_provider(
    client, ana, provider, public, give_password, mailoutbox, verified
):
    EmailAddress.objects.create(user=ana, email=ADDRESS, verified=True, primary=True)
    provider.person |= {"email": ADDRESS, "email_verified": verified}
    page = join(stranger := Client(), "other")
    assert ("has an account already" in page.text) == verified
    assert (get_user(stranger).is_anonymous, User.objects.count()) == (True, 1)

    assert go(client, process="connect").request["PATH_INFO"] == "/accounts/reauthenticate/"
    assert not SocialAccount.objects.exists()
    give_password()
    assert "Disconnect" in client.get("/accounts/3rdparty/").text
    assert "Our <club> has been connected" in mailoutbox[-1].body
    go(later := Client())
    assert get_user(later) == ana


def test_a_site_by_invitation_needs_a_link_and_spends_it(client, provider, settings):
    settings.SIGN_UP = "invitation"
    join(client)
    assert not User.objects.exists()
    link = SignUpLink.objects.create(expires_at=timezone.now() + timedelta(days=1))
    client.get(link.get_absolute_url())
    join(client)
    assert not SignUpLink.objects.usable().exists()
    go(later := Client())
    assert get_user(later).username == "ana"


def test_a_second_factor_and_a_suspension_hold(client, provider):
    join(client)
    TOTP.activate(get_user(client), generate_totp_secret())
    assert go(later := Client()).request["PATH_INFO"] == "/accounts/2fa/authenticate/"
    assert get_user(later).is_anonymous
    User.objects.update(is_active=False)
    assert go(Client()).request["PATH_INFO"] == "/accounts/inactive/"


def test_with_no_password_a_sensitive_change_needs_a_fresh_sign_in(client, provider, time):
    join(client)
    time.passes(hours=1)
    session = client.session.session_key
    assert client.get(SENSITIVE)["Location"].startswith(LOGIN)
    assert go(client, next=SENSITIVE).request["PATH_INFO"] == SENSITIVE
    assert client.get("/accounts/2fa/totp/activate/").status_code == 200
    assert client.session.session_key == session  # and with it this browser's pushes


def test_a_sign_in_that_the_provider_only_remembered_is_not_fresh(client, provider, time):
    join(client)
    time.passes(days=3)
    go(later := Client())
    assert get_user(later).is_authenticated
    assert later.get(SENSITIVE)["Location"].startswith(LOGIN)


def test_the_providers_answer_counts_and_not_what_it_was_asked(client, provider, time):
    join(client)
    time.passes(days=3)
    there = httpx.URL(client.post(f"{LOGIN}?auth_params=max_age%3D999999")["Location"])
    assert there.params["max_age"] == "0"
    back = httpx.get(there.copy_remove_param("max_age"), trust_env=False).headers["Location"]
    assert "did not confirm" in client.get(back).text
    provider.claims = {"auth_time": None}
    assert "did not confirm" in go(client).text
    assert client.get(SENSITIVE)["Location"].startswith(LOGIN)


@pytest.mark.parametrize("process", ["connect", "redirect"])
def test_someone_elses_fresh_sign_in_proves_nothing(client, provider, time, process):
    join(client)
    time.passes(hours=1)
    provider.person = {"sub": "8"}
    go(client, process=process)
    assert client.get(SENSITIVE)["Location"].startswith(LOGIN)


def test_the_log_says_what_is_wrong_with_a_token(client, provider, caplog):
    provider.claims = {"iss": "https://elsewhere.example"}
    assert "did not go through" in go(client).text
    assert "Invalid issuer" in caplog.text


def test_a_guest_has_nothing_to_be_asked_for_before_leaving(client, db):
    client.force_login(guests.create("Sota", ""))
    assert client.get("/settings/data/delete/").status_code == 200


def test_winning_an_account_back_by_mail_disconnects_the_provider(client, provider, mailoutbox):
    join(Client())
    client.post("/accounts/password/reset/", {"email": ADDRESS})
    form = client.get(re.search(r"/accounts/password/reset/key/\S+", mailoutbox[-1].body)[0])
    client.post(form["Location"], {"password1": PASSWORD, "password2": PASSWORD})
    assert go(Client()).request["PATH_INFO"] == SIGN_UP


def test_another_providers_namesake_is_a_stranger_and_one_that_is_down_is_no_error(client, set_up):
    set_up()
    join(client)
    other = set_up()
    assert go(Client()).request["PATH_INFO"] == SIGN_UP
    back = httpx.get(client.post(LOGIN)["Location"], trust_env=False).headers["Location"]
    other.stop()
    for page in (client.get(back), client.post(LOGIN)):
        assert "did not go through" in page.text
