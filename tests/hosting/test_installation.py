"""Tapete installed into an empty environment, and run from another folder."""

import os
import re
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import httpx
import pytest

from games.loadtest.programs import Program, free_port
from tests.server import PATIENCE, RemotePlayer, move, wait_until

pytestmark = pytest.mark.heavy
ROOT = Path(__file__).parents[2]


def run(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


def wheel(folder):
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", folder, ROOT)
    return next(folder.glob("tapete-*.whl"))


def git_url(folder):
    return f"git+{ROOT.as_uri()}"


@pytest.fixture(scope="module", params=[wheel, git_url])
def site(request, tmp_path_factory):
    folder, port = tmp_path_factory.mktemp("installed"), free_port()
    run(sys.executable, "-m", "venv", folder / "env")
    pinned = ["--no-compile", "--constraint", ROOT / "requirements/run.txt"]
    run(folder / "env/bin/pip", "install", *pinned, request.param(folder))
    tapete = folder / "env/bin/tapete"
    env = {"PATH": os.defpath, "TAPETE_DATA_DIR": str(folder / "data"), "TAPETE_BOT_PACE": "0.01"}
    with Program([tapete, "serve", "--port", str(port)], folder / "server.log", port, env):
        token = run(tapete, "token", "ana", "--create", env=env, cwd=folder).strip()
        yield SimpleNamespace(url=f"http://127.0.0.1:{port}", token=token)


def test_a_match_is_played_to_its_replay_page_with_every_style_and_script(site):
    ana = RemotePlayer(site, "ana", site.token)
    plan = {"game": "president", "seats": 3, "bots": ["easy", "hard"], "options": {"hands": 1}}
    match_id = ana.post("/matches", **plan)["id"]
    wait_until(lambda: move(ana, match_id)["status"] == "finished", "the end of the match")
    with httpx.Client(base_url=site.url, timeout=PATIENCE, follow_redirects=True) as http:
        paths = ["/", f"/m/{match_id}/", f"/m/{match_id}/replay/", "/api/v1/docs"]
        pages = "".join(http.get(path).raise_for_status().text for path in paths)
        files = set(re.findall(r'"(/static/[^"#]+\.\w+)', pages))
        assert {Path(file).suffix for file in files} >= {".css", ".js", ".svg"}
        assert [file for file in files if http.get(file).status_code != 200] == []


@pytest.mark.parametrize("path", ["/rules/president/", "/i18n/catalog.js"])
def test_the_translations_are_installed(site, path):
    text = httpx.get(site.url + path, headers={"Accept-Language": "ru"}, timeout=PATIENCE).text
    assert re.search(r"карт|\\u043a\\u0430\\u0440\\u0442", text)
