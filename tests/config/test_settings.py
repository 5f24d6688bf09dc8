import re
import runpy
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SOURCE = "".join(path.read_text() for path in (ROOT / "config").glob("*.py"))
VARIABLES = set(re.findall(r'"(TAPETE_[A-Z_]+|[A-Z]+_URL)"', SOURCE))


@pytest.mark.parametrize(
    ("url", "starttls", "tls"),
    [
        ("smtp://ana:secret@mail.example.org:587", True, False),
        ("smtp://ana:secret@mail.example.org:465", False, True),
        ("smtp+ssl://ana:secret@mail.example.org:2465", False, True),
        ("smtp://ana:secret@127.0.0.1.example.org", True, False),
        ("smtp://mail.example.org", False, False),
        ("smtp://ana:secret@localhost:1025", False, False),
        ("smtp://ana:secret@[::1]:1025", False, False),
    ],
)
def test_a_mail_password_leaves_the_machine_only_encrypted(monkeypatch, url, starttls, tls):
    monkeypatch.setenv("EMAIL_URL", url)
    found = runpy.run_path(str(ROOT / "config/mail_settings.py"))
    assert (found["EMAIL_USE_TLS"], found["EMAIL_USE_SSL"]) == (starttls, tls)


def test_the_hosting_page_names_every_setting():
    page = (ROOT / "docs/hosts/settings.md").read_text()
    assert len(VARIABLES) > 10
    assert {name for name in VARIABLES if f"| `{name}`" not in page} == set()
