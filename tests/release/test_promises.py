"""What each frozen release offered is still on offer. See docs/programmers/compatibility.md."""

import gzip
import json

import httpx
import pytest

from games.records import replay_text
from tests.release.releases import HERE, every_release, frozen, socket_messages, surface_of
from tests.server import RemotePlayer, Server, move

FRESHEN_UPLOADS = "Upload.objects.update(created_at=timezone.now())"  # they last only a week
# Defaults that were changed on purpose.
LIFTED = (
    # With two-factor on, a public site's players could not change their address.
    "/TAPETE_SITE_URL/MFA_ALLOW_UNVERIFIED_EMAIL ",
    # HSTS bound every name under the site's, and asked to be built into browsers.
    "/TAPETE_SITE_URL/SECURE_HSTS_INCLUDE_SUBDOMAINS ",
    "/TAPETE_SITE_URL/SECURE_HSTS_PRELOAD ",
    "/TAPETE_SITE_URL/SILENCED_SYSTEM_CHECKS ",
    "/TAPETE_HSTS_PRELOAD/",
    # It is what makes the shipped weights.
    "train_bot/--hands/default ",
)


def losses(old, new, where=""):
    """Where `new` lacks or changes something of `old`. It may have more keys."""
    if isinstance(old, dict) and isinstance(new, dict):
        gone = [f"{where}/{key} is gone" for key in old.keys() - new.keys()]
        pairs = [(old[key], new[key], f"{where}/{key}") for key in old.keys() & new.keys()]
        return gone + [loss for pair in pairs for loss in losses(*pair)]
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [loss for pair in zip(old, new, strict=True) for loss in losses(*pair, where)]
    return [] if old == new else [f"{where} was {old!r}, and is {new!r}"]


@pytest.fixture(scope="module")
def today():
    return surface_of(HERE.parents[1])


@pytest.mark.slow
@every_release
def test_its_commands_take_the_same_arguments(release, today):
    for name, old in frozen(release, "commands").items():
        new = today["commands"][name]
        assert not [flag for flag in new.keys() - old.keys() if new[flag]["required"]], name
        for flag, was in old.items():
            choices = set(was.pop("choices"))  # an argument that lists none now takes more
            assert choices <= set(new[flag]["choices"] or choices), (name, flag)
        assert [each for each in losses(old, new, name) if not each.startswith(LIFTED)] == []


@pytest.mark.slow
@every_release
def test_its_variables_have_the_same_defaults_and_effects(release, today):
    old = frozen(release, "settings")
    for effects in old.values():  # a logger is named after its module
        if level := effects.pop("LOGGING/loggers/games.web.monitoring/level", None):
            effects["LOGGING/loggers/games.hosting.middleware/level"] = level
    assert all(old.values())
    assert [each for each in losses(old, today["settings"]) if not each.startswith(LIFTED)] == []


@pytest.fixture(scope="module")
def heard_today(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("socket")) as server:
        return socket_messages(server)


@pytest.mark.slow
@every_release
def test_its_socket_messages_keep_their_fields(release, heard_today):
    for step, fields in frozen(release, "socket").items():
        assert set(fields) - set(heard_today[step]) == set(), step


@every_release
def test_its_records_replay_without_a_warning(release):
    stored = frozen(release, "backup")
    [record] = [answer for path, answer in stored["answers"].items() if path.endswith("/record")]
    replay = replay_text(json.dumps(record))
    assert (replay.progress.seq, replay.warnings) == (len(record["events"]), [])


@pytest.mark.slow
@pytest.mark.postgres
@every_release
def test_its_backup_restores_whole_and_plays_on(release, tmp_path):
    stored, server = frozen(release, "backup"), Server(tmp_path)
    (backup := tmp_path / "backup").write_bytes(
        gzip.decompress((release / "backup.gz").read_bytes())
    )
    server.manage("restore", backup)
    server.manage("shell", "-c", f"from django.utils import timezone; {FRESHEN_UPLOADS}")
    with server:
        players = {name: RemotePlayer(server, name, key) for name, key in stored["tokens"].items()}
        answers = {path: players["ana"].get(path) for path in stored["answers"]}
        assert losses(stored["answers"], answers) == []
        for page, record in stored["uploads"].items():
            assert httpx.get(server.url + page).status_code == 200
            assert httpx.get(f"{server.url}{page}record/").json() == record
        assert max(move(player, stored["playing"])["seq"] for player in players.values()) > 1
        assert "Everything agrees" in server.manage("verify")


def test_the_checks_tell_a_loss_from_growth():
    assert losses({"a": [{"b": 1}]}, {"a": [{"b": 1, "c": 2}], "d": 3}) == []
    assert losses({"a": [{"b": 1}]}, {"a": [{}]}) == ["/a/b is gone"]
    assert losses({"a": 1}, {"a": 2}) == ["/a was 1, and is 2"]
