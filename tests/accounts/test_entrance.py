import os
import re
import subprocess
import sys
from urllib.parse import urlsplit

import pytest
from allauth.account.models import EmailAddress
from allauth.mfa.totp.internal import auth as totp
from django.contrib.auth import get_user
from django.contrib.messages import get_messages
from django.test import Client

from accounts.models import ApiToken, Letter, User
from games.loadtest.programs import free_port
from games.notifications import mail
from tests.browser.pages import PASSWORD
from tests.play import person, start_match
from tests.server import MANAGE

LIMITS = {"confirm_email": "", "letter": "5/3m/key"}


@pytest.fixture
def table_link(db):
    return start_match(people=[User.objects.create_user("host")], seats=2).match.get_absolute_url()


def link_in(letter):
    link = urlsplit(re.search(r"http://\S+", letter.body)[0])
    return f"{link.path}?{link.query}"


def sign_in(client, login="Ana", password=PASSWORD):
    return client.post("/accounts/login/", {"login": login, "password": password})


def test_a_newcomer_lands_where_they_were_going_with_nothing_in_the_way(sign_up, mailoutbox):
    response = sign_up(next="/play/")
    assert response.url == "/play/"
    assert list(get_messages(response.wsgi_request)) == []
    assert "\nTapete\n" in mailoutbox[0].body


def test_a_newcomer_with_nowhere_to_go_is_told_of_the_letter(sign_up):
    [message] = get_messages(sign_up().wsgi_request)
    assert str(message) == "We have sent a link to ana@example.org."


def test_next_cannot_lead_off_the_site(sign_up, mailoutbox, settings):
    settings.ALLOWED_HOSTS = ["*"]  # as on a private network
    assert sign_up(next="https://elsewhere.example/").url == "/"
    assert "elsewhere" not in mailoutbox[0].body


def test_an_address_is_optional_off_a_public_site(sign_up, client, mailoutbox):
    sign_up(email="")
    assert get_user(client).is_authenticated
    assert mailoutbox == []


@pytest.mark.parametrize("password", ["short", "password123", "1234509876"])
def test_a_weak_password_is_refused(sign_up, password):
    assert "password1" in sign_up(password1=password).context["form"].errors


def test_a_mail_server_that_is_down_does_not_stop_a_sign_up(sign_up, client, settings):
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port()
    sign_up()
    assert get_user(client).is_authenticated
    assert not mail.deliver_next()
    assert Letter.objects.get().attempts == 1


def test_on_a_public_site_the_link_in_the_mail_leads_on_to_the_table(
    public, sign_up, client, mailoutbox, table_link
):
    sign_up(next=table_link)
    assert not get_user(client).is_authenticated
    assert client.post(link_in(mailoutbox[0])).url == table_link
    assert get_user(client).username == "Ana"


def test_opened_in_another_browser_it_asks_for_the_password_and_still_leads_there(
    public, sign_up, mailoutbox, table_link
):
    sign_up(next=table_link)
    other = Client()
    confirmation = other.get(link_in(mailoutbox[0]))
    sign_in_page = other.post(
        confirmation.request["PATH_INFO"], {"next": confirmation.context["redirect_field_value"]}
    ).url
    assert not get_user(other).is_authenticated
    assert other.post(sign_in_page, {"login": "ana", "password": PASSWORD}).url == table_link


def test_an_address_signs_in_too(ana):
    sign_in(other := Client(), "ANA@example.org")
    assert get_user(other) == ana


def test_a_wrong_password_or_a_suspension_keeps_one_out(ana):
    sign_in(other := Client(), password="not the password")
    assert not get_user(other).is_authenticated
    User.objects.update(is_active=False)
    sign_in(other)
    assert not get_user(other).is_authenticated


@pytest.mark.parametrize(("limits", "gets_in"), [({}, False), (False, True)])
def test_guessing_is_limited_across_the_spellings_of_a_name(db, client, settings, limits, gets_in):
    settings.ACCOUNT_RATE_LIMITS = limits
    User.objects.create_user("Ana", password=PASSWORD)
    for spelling in ("ana", "ANA", "Ａna", "aｎa", "anａ"):
        sign_in(client, spelling, "a guess")
    sign_in(client)
    assert get_user(client).is_authenticated == gets_in


def test_guessing_is_limited_across_the_spellings_of_the_host(db, client):
    User.objects.create_user("Ana", password=PASSWORD)
    for host in ("localhost", "LOCALHOST", "localhost.", "localhost:1", "localhost:2"):
        sign_in(Client(headers={"Host": host}), password="a guess")
    sign_in(client)
    assert not get_user(client).is_authenticated


def test_a_reset_by_mail_ends_the_accounts_other_sessions_and_tokens(ana, client, mailoutbox):
    own, anothers = (ApiToken.objects.issue(user, "bot") for user in (ana, person("boris")))
    other, new = Client(), "a night train to Kazan"
    other.post("/accounts/password/reset/", {"email": ana.email})
    other.post(other.get(link_in(mailoutbox[0])).url, {"password1": new, "password2": new})
    assert get_user(other).check_password(new)
    assert get_user(client).is_anonymous
    assert not ApiToken.objects.find(own)
    assert ApiToken.objects.find(anothers)


def test_a_site_without_mail_says_whom_to_ask_for_a_password(db, client, settings):
    assert 'name="email"' in client.get("/accounts/password/reset/").text
    settings.SENDS_MAIL = False
    page = client.get("/accounts/password/reset/").text
    assert "sends no mail" in page
    assert 'name="email"' not in page


def test_a_password_is_changed_by_giving_the_old_one(ana, client):
    new = "a night train to Kazan"
    form = {"oldpassword": PASSWORD, "password1": new, "password2": new}
    client.post("/accounts/password/change/", form)
    assert get_user(client).check_password(new)


def test_a_new_address_replaces_the_old_once_it_is_verified(
    sign_up, client, mailoutbox, give_password
):
    sign_up()
    client.post(link_in(mailoutbox[0]))
    give_password()
    client.post("/accounts/email/", {"email": "new@example.org", "action_add": ""})
    assert get_user(client).email == "ana@example.org"
    assert "Cancel the change" in client.get("/accounts/email/").text
    client.post(link_in(mailoutbox[1]))
    assert [each.email for each in EmailAddress.objects.all()] == ["new@example.org"]


def test_no_code_by_mail_stands_in_for_the_password(ana, client, mailoutbox):
    EmailAddress.objects.create(user=ana, email=ana.email, verified=True, primary=True)
    assert "/code/" not in client.get("/accounts/reauthenticate/").text
    client.post("/accounts/reauthenticate/code/", {"recipient": ana.email})
    assert mailoutbox == []


def test_with_two_factors_the_password_alone_is_not_enough(ana, client, time, give_password):
    def code(secret):
        counter = sorted(totp.yield_hotp_counters_from_time())[1]
        return {"code": totp.format_hotp_value(totp.hotp_value(secret, counter))}

    give_password()
    secret = client.get("/accounts/2fa/totp/activate/").context["form"].secret
    client.post("/accounts/2fa/totp/activate/", code(secret))
    time.passes(minutes=5)
    second_step = sign_in(other := Client()).url
    assert not get_user(other).is_authenticated
    other.post(second_step, code(secret))
    assert get_user(other) == ana


def test_the_admin_has_no_sign_in_of_its_own(db, client):
    assert client.get("/admin/", follow=True).request["PATH_INFO"] == "/accounts/login/"


@pytest.mark.parametrize(
    ("variables", "expected"),
    [
        ({}, f"optional {LIMITS}"),
        ({"TAPETE_SITE_URL": "https://cards.example.org"}, f"mandatory {LIMITS}"),
        ({"TAPETE_PRIVATE_NETWORK": "on", "TAPETE_RATE_LIMITS": "off"}, "none False"),
        ({"TAPETE_SIGN_UP": "closed"}, "Set it to open or invitation."),
    ],
)
def test_the_environment_decides_how_strict_the_entrance_is(variables, expected, settings):
    script = (
        "from config.account_settings import *;"
        "print(ACCOUNT_EMAIL_VERIFICATION, ACCOUNT_RATE_LIMITS)"
    )
    env = {"PATH": os.environ["PATH"], "TAPETE_DATA_DIR": str(settings.DATA_DIR), **variables}
    done = subprocess.run(
        [sys.executable, "-c", script], cwd=MANAGE.parent, env=env, capture_output=True, text=True
    )
    assert (done.stdout + done.stderr).strip().endswith(expected)
