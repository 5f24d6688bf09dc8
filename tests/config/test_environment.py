"""Settings are read once, as a process starts, so each of these starts one."""

import json
import os
import subprocess
import sys

import pytest

from tests.config.test_settings import ROOT, VARIABLES
from tests.records.samples import typed

pytestmark = pytest.mark.slow
PUBLIC = {"TAPETE_SITE_URL": "https://Cards.example.org:443/"}


@pytest.fixture
def python(tmp_path):
    def run(*arguments, **variables):
        env = {"PATH": os.environ["PATH"], "TAPETE_DATA_DIR": str(tmp_path), **variables}
        command = [sys.executable, *arguments]
        return subprocess.run(command, env=env, cwd=ROOT, capture_output=True, text=True)

    return run


@pytest.fixture
def settings_with(python):
    code = "import json, config.settings as s; print(json.dumps(vars(s), default=str))"
    return lambda **variables: json.loads(python("-c", code, **variables).stdout)


def test_a_public_site_passes_the_deployment_checks(python):
    done = python("manage.py", "check", "--deploy", "--fail-level", "WARNING", **PUBLIC)
    assert done.returncode == 0, done.stderr


def test_a_public_site_knows_its_host_its_proxy_and_its_mail_server(settings_with):
    found = settings_with(**PUBLIC, EMAIL_URL="smtp+tls://a%40b:p%2Fw@mail.example.org")
    assert found["ALLOWED_HOSTS"] == ["cards.example.org"]
    assert found["CSRF_TRUSTED_ORIGINS"] == ["https://cards.example.org"]
    assert (found["PROXY_COUNT"], found["ACCOUNT_EMAIL_VERIFICATION"]) == (1, "mandatory")
    mail = [found[f"EMAIL_{name}"] for name in ("HOST_USER", "HOST_PASSWORD", "PORT", "USE_TLS")]
    assert mail == ["a@b", "p/w", 587, True]


def test_addresses_are_taken_as_people_write_them(settings_with):
    found = settings_with(
        TAPETE_SITE_URL="https://Straße.Карты.example:8443",
        EMAIL_URL="smtps://ana:secret@mail.example.org:465",
        TAPETE_PUSH_ORIGINS="https://Push.example.org:443/, http://[::1]:8080",
    )
    assert found["SITE_URL"] == "https://xn--strae-oqa.xn--80atti9b.example:8443"
    assert found["ALLOWED_HOSTS"] == ["xn--strae-oqa.xn--80atti9b.example"]
    assert (found["EMAIL_USE_SSL"], found["EMAIL_USE_TLS"]) == (True, False)
    assert found["PUSH_ORIGINS"] == ["https://push.example.org", "http://[::1]:8080"]


@pytest.mark.parametrize(
    ("variables", "subdomains", "preload"),
    [
        ({}, False, False),
        ({"TAPETE_HSTS_SUBDOMAINS": "ON"}, True, False),
        ({"TAPETE_HSTS_PRELOAD": "on"}, True, True),
    ],
)
def test_hsts_binds_other_names_only_if_asked(settings_with, variables, subdomains, preload):
    found = settings_with(**PUBLIC, **variables)
    assert found["SECURE_HSTS_INCLUDE_SUBDOMAINS"] is subdomains
    assert found["SECURE_HSTS_PRELOAD"] is preload


def test_a_sqlite_site_needs_no_postgresql_library(python, tmp_path):
    without = {"PSYCOPG_IMPL": "none"}
    assert "ImportError" in python("-c", "import psycopg", **without).stderr
    code = f"""if True:
        import config.asgi, games.hosting.server
        from django.core.management import call_command, get_commands, load_command_class
        from games.hosting import startup
        for name, app in get_commands().items():
            load_command_class(app, name)
        startup.prepare()
        call_command("backup", {str(tmp_path / "backup")!r})
    """
    done = python("-c", code, **without)
    assert done.returncode == 0, done.stderr


def test_one_setting_opens_a_clubs_site_to_its_network_with_no_mail(settings_with):
    found = settings_with(TAPETE_PRIVATE_NETWORK="on")
    assert (found["ALLOWED_HOSTS"], found["ACCOUNT_EMAIL_VERIFICATION"]) == (["*"], "none")
    assert "SESSION_COOKIE_SECURE" not in found


def test_a_secret_that_begins_with_a_dollar_is_taken_as_it_is(settings_with):
    found = settings_with(TAPETE_SECRET_KEY="$ecret", TAPETE_METRICS_TOKEN="$token")
    assert (found["SECRET_KEY"], found["METRICS_TOKEN"]) == ("$ecret", "$token")


def test_an_uncaught_error_is_logged_with_its_secrets_hidden(python):
    done = python("manage.py", "shell", "-c", "raise ValueError('0f' * 32)")
    assert done.returncode == 1
    assert done.stderr.endswith("ValueError: [hidden]\n")


def test_a_setting_left_empty_has_its_default(python):
    done = python("manage.py", "check", **dict.fromkeys(VARIABLES - {"TAPETE_DATA_DIR"}, ""))
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("TAPETE_SITE_URL", "cards.example.org"),
        ("DATABASE_URL", "mysql://ana:hunter2@127.0.0.1/tapete"),
        ("TAPETE_SITE_URL", "https://ana:hunter2@cards.example.org"),
        ("TAPETE_SITE_URL", "https://our_club.example.org"),
        ("DATABASE_URL", "postgres://ana:hunter2/x@127.0.0.1/tapete"),
        ("DATABASE_URL", "postgres://ana:12/hunter2@127.0.0.1/tapete"),
        ("DATABASE_URL", "//ana:hunter2@127.0.0.1/tapete"),
        ("REDIS_URL", "127.0.0.1:6379"),
        ("REDIS_URL", "redis://ana:hunter2/x@127.0.0.1"),
        ("REDIS_URL", "redis://ana:hunter2#x@127.0.0.1"),
        ("TAPETE_MAIL_FROM", "The Club club@example.org"),
        ("EMAIL_URL", "imap://ana:hunter2@mail.example.org"),
        ("TAPETE_OIDC_URL", "http://id.example.org"),
        ("TAPETE_OIDC_URL", "https://login.microsoftonline.com/common/v2.0"),
        ("TAPETE_PROXY_COUNT", "one"),
        ("TAPETE_PROXY_COUNT", "0.5"),
        ("TAPETE_BOT_PACE", "inf"),
        ("TAPETE_RATE_LIMITS", "enabled"),
        ("TAPETE_LOG_LEVEL", "loud"),
    ],
)
def test_a_setting_that_makes_no_sense_is_named_with_no_traceback(python, name, value):
    done = python("manage.py", "check", TAPETE_OIDC_CLIENT_ID="cards", **{name: value})
    [line] = done.stderr.splitlines()
    assert done.returncode == 1
    assert name in line
    assert "hunter2" not in line


def test_replay_needs_no_data_folder(python, tmp_path):
    record = tmp_path / "record.json"
    record.write_text(json.dumps(typed()))
    impossible = str(record / "data")
    done = python("manage.py", "replay", record, "--json", TAPETE_DATA_DIR=impossible)
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout)["to_act"] == [0]
