"""The trial letter, through real mail servers that want TLS and a password."""

import os
import ssl
import subprocess
import sys
from urllib.parse import quote

import pytest
from aiosmtpd.smtp import AuthResult

from tests.mailbox import Mailbox
from tests.public_site import make_certificate
from tests.server import MANAGE

pytestmark = [
    pytest.mark.slow,
    pytest.mark.filterwarnings("ignore:Session.login_data", "ignore:Requiring AUTH"),
]
CYRILLIC = "пароль/ñ@"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    make_certificate(folder := tmp_path_factory.mktemp("mail"))
    return folder


@pytest.fixture
def mail_server(folder, request):
    def start(scheme, password, **options):
        tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        tls.load_cert_chain(folder / "fullchain.pem", folder / "privkey.pem")
        if scheme == "smtp+ssl":  # aiosmtpd sees no TLS unless it began it
            options |= {"ssl_context": tls, "auth_require_tls": False}
        else:
            options |= {"tls_context": tls, "require_starttls": True}

        def check(server, session, envelope, mechanism, given):
            return AuthResult(success=given.password.decode() == password, handled=False)

        box = Mailbox(authenticator=check, auth_required=True, **options)
        box.start()
        request.addfinalizer(box.stop)
        return box

    return start


def trial(folder, box, scheme, password, **variables):
    env = {
        "PATH": os.environ["PATH"],
        "TAPETE_DATA_DIR": str(folder),
        "SSL_CERT_FILE": str(folder / "fullchain.pem"),
        "EMAIL_URL": f"{scheme}://ana:{quote(password, safe='')}@localhost:{box.port}",
    }
    command = [sys.executable, MANAGE, "trial_letter", "boris@example.org"]
    return subprocess.run(command, env=env | variables, capture_output=True, text=True)


@pytest.mark.parametrize(
    ("scheme", "password", "withheld", "name"),
    [
        ("smtp+tls", "hunter2", [], "Cards, Madrid"),
        ("smtp+tls", CYRILLIC, [], 'Клуб "Туз", Москва'),
        ("smtp+ssl", CYRILLIC, ["PLAIN"], "St. Mary's (cards)"),
    ],
)
def test_a_letter_goes_encrypted_from_one_sender(
    folder, mail_server, scheme, password, withheld, name
):
    box = mail_server(scheme, password, auth_exclude_mechanism=withheld)
    box.verdict = "250 Queued as 7"
    done = trial(folder, box, scheme, password, TAPETE_MAIL_FROM=f"{name} <club@example.org>")
    assert "The letter: 250 Queued as 7" in done.stdout, done.stderr
    [sender] = box.letters[0]["From"].addresses
    assert (sender.display_name, sender.addr_spec) == (name, "club@example.org")


@pytest.mark.parametrize(
    ("password", "variables", "said"),
    [
        (CYRILLIC, {}, "refused: 535"),
        ("hunter2", {}, "refused: 554 Looks like spam"),
        ("hunter2", {"SSL_CERT_FILE": os.devnull}, "certificate verify failed"),
    ],
)
def test_a_failure_is_told_in_the_servers_words(folder, mail_server, password, variables, said):
    box = mail_server("smtp+tls", "hunter2")
    box.verdict = "554 Looks like spam"
    done = trial(folder, box, "smtp+tls", password, **variables)
    assert done.returncode == 1
    assert said in done.stderr
    assert "Traceback" not in done.stderr


def test_a_password_is_withheld_from_a_server_that_offers_no_tls(folder, request):
    heard = []
    box = Mailbox(authenticator=lambda *given: heard.append(given), auth_require_tls=False)
    box.start()
    request.addfinalizer(box.stop)
    # A way to write loopback that the settings do not know, and so treat as another machine.
    done = trial(folder, box, "", "", EMAIL_URL=f"smtp://ana:hunter2@127.1:{box.port}")
    assert (done.returncode, heard) == (1, [])
    assert "STARTTLS" in done.stderr
