"""On a public site, root types these commands and the site's user runs them."""

import errno
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command


@pytest.fixture
def closed_file(tmp_path, monkeypatch):
    """A path in someone else's folder. File modes would not stop a test that runs as root."""
    file = tmp_path / "monday.tapete"

    def guarded(method):
        def call(path, *args, **kwargs):
            if path == file:
                raise PermissionError(errno.EACCES, "Permission denied", str(path))
            return method(path, *args, **kwargs)

        return call

    for name in ("exists", "is_file", "open"):
        monkeypatch.setattr(Path, name, guarded(getattr(Path, name)))
    return file


def test_a_backup_into_a_closed_folder_names_the_folder(closed_file):
    with pytest.raises(CommandError, match="may not write") as refusal:
        call_command("backup", closed_file)
    assert str(closed_file.parent) in str(refusal.value)


def test_a_backup_that_may_not_be_read_is_not_called_a_bad_one(closed_file):
    with pytest.raises(CommandError, match="may not read"):
        call_command("restore", closed_file)


@pytest.mark.parametrize("name", ["missing.tapete", "."])
def test_a_restore_needs_a_file(tmp_path, name):
    with pytest.raises(CommandError, match="There is no file"):
        call_command("restore", tmp_path / name)
