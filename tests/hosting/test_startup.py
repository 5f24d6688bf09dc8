import resource

import pytest
from django.core.management import CommandError, call_command

from games.hosting import startup

PUBLIC = {"PUBLIC_SITE": True, "ALLOWED_HOSTS": ["cards.example.org"], "EMAIL_URL": "smtp://mail"}
CLUB = {"PRIVATE_NETWORK": True, "ALLOWED_HOSTS": ["*"]}


@pytest.fixture
def faults(settings):
    def with_settings(**changes):
        for name, value in {"ALLOWED_HOSTS": settings.LOOPBACK_HOSTS, **changes}.items():
            setattr(settings, name, value)
        return list(startup.faults(as_worker=False))

    return with_settings


@pytest.mark.parametrize("changes", [{}, PUBLIC, CLUB])
def test_a_laptop_a_public_site_and_a_club_can_all_start(faults, changes):
    assert faults(**changes) == []


@pytest.mark.parametrize(
    ("changes", "hint"),
    [
        (PUBLIC | {"EMAIL_URL": ""}, "Set EMAIL_URL"),
        (PUBLIC | {"DEBUG": True}, "TAPETE_DEBUG"),
        (PUBLIC | {"SECRET_KEY": "short"}, "TAPETE_SECRET_KEY"),
        ({"ALLOWED_HOSTS": ["cards.lan"]}, "TAPETE_PRIVATE_NETWORK=on"),
        (CLUB | {"EMAIL_URL": "smtp://mail"}, "Set TAPETE_SITE_URL"),
    ],
)
def test_settings_that_cannot_work_are_refused_with_the_remedy(faults, changes, hint):
    [fault] = faults(**changes)
    assert hint in fault


def test_a_separate_worker_will_not_start_without_redis(settings):
    settings.REDIS_URL = ""
    with pytest.raises(CommandError, match="Set REDIS_URL"):
        call_command("worker")


@pytest.mark.parametrize(("most", "wanted"), [(524288, 524288), (resource.RLIM_INFINITY, 10240)])
def test_the_limit_on_open_files_is_raised_but_never_to_infinity(monkeypatch, most, wanted):
    asked = []
    monkeypatch.setattr(resource, "getrlimit", lambda kind: (256, most))
    monkeypatch.setattr(resource, "setrlimit", lambda kind, limits: asked.append(limits))
    startup.allow_many_open_files()
    assert asked == [(wanted, most)]
