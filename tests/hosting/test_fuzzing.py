"""Schemathesis against our own OpenAPI document, on PostgreSQL, which is the stricter database."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.server import Server, seated

pytestmark = pytest.mark.heavy
SCHEMATHESIS = Path(sys.executable).with_name("schemathesis")


@pytest.fixture(scope="module")
def site(shared, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("fuzzed"), **shared) as running:
        yield running


@pytest.mark.parametrize("aimed_at", ["any id", "an open table", "a match in play"])
def test_no_request_gets_a_server_error(site, tmp_path, aimed_at):
    ana, boris = site.players("ana", "boris")
    match_id = {
        "any id": lambda: None,
        "an open table": lambda: ana.post("/matches", game="president", seats=9)["id"],
        "a match in play": lambda: seated([ana, boris], game="president")[0],
    }[aimed_at]()
    options = "--checks not_a_server_error --phases examples,coverage,fuzzing -n 15 --seed 1"
    if match_id:
        (tmp_path / "schemathesis.toml").write_text(f'[parameters]\n"path.id" = "{match_id}"\n')
        # Resigning would leave every later request with nothing but "you have no seat".
        options += " --include-path-regex {id} --exclude-path-regex resign"
    command = [SCHEMATHESIS, "run", f"{site.url}/api/v1/openapi.json", *options.split()]
    command += ["--header", f"Authorization: Bearer {ana.token}"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-8000:] + site.log.read_text()[-4000:]
    assert "Traceback" not in site.log.read_text()
