"""Wrong passwords, lost ones, and letters that go astray or do not go."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier
from time import sleep

import pytest
from allauth.account import adapter as allauth_adapter
from allauth.account.models import EmailAddress
from allauth.core.context import request_context
from allauth.core.internal import ratelimit
from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from allauth.mfa.totp.internal.auth import TOTP
from django.contrib.auth import get_user
from django.contrib.auth.hashers import make_password
from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.test import Client

from accounts.adapter import AccountAdapter
from accounts.models import ApiToken, User
from tests.accounts.test_entrance import link_in, sign_in
from tests.browser.pages import PASSWORD
from tests.mailbox import reader
from tests.server import PATIENCE

VERIFY, RESET, NEW = "/accounts/confirm-email/", "/accounts/password/reset/", "a train to Kazan"


@pytest.mark.parametrize(
    ("names", "right", "answered"),
    [(range(20), True, 20), ([0] * 20, True, 20), ([0] * 20, False, 5)],
)
def test_of_passwords_hashed_at_the_same_time_only_wrong_ones_count(
    rf, monkeypatch, names, right, answered
):
    hashing = Barrier(len(names), timeout=PATIENCE)

    def check(request, **credentials):
        hashing.wait()
        return User() if right else None

    def attempt(name):
        with request_context(request := rf.post("/")):
            try:
                AccountAdapter().authenticate(request, username=str(name), password=PASSWORD)
            except ValidationError:
                return False
            return True

    def count_slowly(*arguments, count=ratelimit.apply_rate, **options):
        sleep(0.005)
        return count(*arguments, **options)

    # As on a loaded machine, where allauth gives up waiting for the lock of a count.
    monkeypatch.setattr(ratelimit, "CACHE_LOCK_WAIT_TIMEOUT", 0)
    monkeypatch.setattr(ratelimit, "apply_rate", count_slowly)
    monkeypatch.setattr(allauth_adapter, "authenticate", check)
    with ThreadPoolExecutor(len(names)) as pool:
        assert sum(pool.map(attempt, names)) == answered


def test_a_reset_forgives_wrong_guesses_and_speaks_the_accounts_language(db, client, mailoutbox):
    ana = reader("ana", language="ru")
    for _ in range(5):
        sign_in(client, password="a guess")
    client.post(RESET, {"email": ana.email.upper(), "next": "/play/"})
    form = client.get(link_in(mailoutbox[0])).url
    assert "revokes your API tokens" in client.get(form).text
    assert client.post(form, {"password1": NEW, "password2": NEW}).url == "/play/"
    assert ["парол" in letter.subject.lower() for letter in mailoutbox] == [True, True]
    sign_in(other := Client(), password=NEW)
    assert get_user(other) == ana


def test_a_reset_keeps_its_destination_through_a_second_factor(db, client, mailoutbox):
    ana = reader("ana", language="ru")
    TOTP.activate(ana, "A" * 32)
    code = RecoveryCodes.activate(ana).get_unused_codes()[0]
    client.post(RESET, {"email": ana.email, "next": "/play/"})
    assert mailoutbox[0].body.startswith("Здравствуйте")
    assert "Tapete!" not in mailoutbox[0].body
    form = client.get(link_in(mailoutbox[0])).url
    asked = client.post(form, {"password1": NEW, "password2": NEW}).url
    assert not get_user(client).is_authenticated
    assert client.post(asked, {"code": code}).url == "/play/"


def test_every_request_for_a_link_sends_one_or_says_that_it_did_not(
    public, sign_up, client, mailoutbox
):
    sign_up()
    client.get(VERIFY)
    pages = [client.post(VERIFY, {"email": "ana@example.org"}, follow=True).text for _ in range(5)]
    assert len(mailoutbox) == 5
    assert ["Nothing was sent" in page for page in pages] == [False] * 4 + [True]
    assert ['class="notice info' in page for page in pages] == [True] * 4 + [False]


def test_only_whoever_gave_the_password_corrects_an_address_and_only_until_it_is_verified(
    public, sign_up, client, mailoutbox
):
    sign_up()
    sign_up("Eva", by=(same_address := Client()))
    for stranger in (Client(), same_address):
        stranger.post(VERIFY, {"email": "eva@example.org"})
    Client().post(link_in(mailoutbox[0]))
    client.post(VERIFY, {"email": "eva@example.org"})
    assert list(EmailAddress.objects.values_list("email", "verified")) == [
        ("ana@example.org", True)
    ]


def test_an_account_made_with_no_address_can_give_one(public, db, client, mailoutbox):
    User.objects.create_superuser("boss", password=PASSWORD)
    assert "needs an e-mail address" in client.get(sign_in(client, "boss").url).text
    client.post(VERIFY, {"email": "boss@example.org"})
    client.post(link_in(mailoutbox[0]))
    assert get_user(client).email == "boss@example.org"


def test_an_address_that_is_only_asked_for_opens_nothing_and_stays_free(
    public, ana, sign_up, mailoutbox
):
    EmailAddress.objects.create(user=ana, email="eva@example.org")
    Client().post(RESET, {"email": "eva@example.org"})
    assert "/reset/key/" not in mailoutbox[0].body
    sign_up("Eva", by=Client(), email="eva@example.org")
    assert User.objects.named("Eva").exists()


def test_the_command_finds_the_name_revokes_tokens_and_tells_the_player(
    db, monkeypatch, mailoutbox
):
    token = ApiToken.objects.issue(reader("ana"), "bot")
    monkeypatch.setattr("getpass.getpass", lambda prompt: NEW)
    call_command("changepassword", "Ana")
    assert User.objects.get().check_password(NEW)
    assert not ApiToken.objects.find(token)
    assert [letter.to for letter in mailoutbox] == [["ana@example.org"]]


def test_renewing_a_hash_revokes_no_token(ana):
    token, weak = ApiToken.objects.issue(ana, "bot"), make_password(PASSWORD, salt="short")
    User.objects.update(password=weak)
    sign_in(Client())
    assert User.objects.get().password != weak
    assert ApiToken.objects.find(token)
