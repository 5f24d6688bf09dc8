"""Tapete installed into an empty environment, and run from another folder."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import httpx
import pytest
from playwright.sync_api import expect

from games.loadtest.programs import Program, free_port
from tests.browser.players import STILL, take_lesson_step
from tests.server import PATIENCE, RemotePlayer, move, wait_until

pytestmark = pytest.mark.heavy
ROOT = Path(__file__).parents[2]
NAMES = ("ana", "boris", "carmen")


def run(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


def wheel(folder):
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", folder, ROOT)
    return next(folder.glob("tapete-*.whl"))


def git_url(folder):
    return f"git+{ROOT.as_uri()}"


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    """Both ways of installing share an environment, so that the libraries are fetched once."""
    run(sys.executable, "-m", "venv", folder := tmp_path_factory.mktemp("env"))
    return folder / "bin"


@pytest.fixture(scope="module", params=[wheel, git_url])
def site(request, programs, tmp_path_factory):
    folder, port = tmp_path_factory.mktemp("installed"), free_port()
    run(programs / "pip", "uninstall", "--yes", "tapete")
    pinned = ["--no-compile", "--constraint", ROOT / "requirements/run.txt"]
    run(programs / "pip", "install", *pinned, request.param(folder))
    tapete = programs / "tapete"
    env = {"PATH": os.defpath, "TAPETE_DATA_DIR": str(folder / "data"), "TAPETE_BOT_PACE": "0.01"}
    with Program([tapete, "serve", "--port", str(port)], folder / "server.log", port, env):
        tokens = run(tapete, "token", *NAMES, "--create", env=env, cwd=folder).split()
        by_name = dict(zip(NAMES, tokens, strict=True))
        yield SimpleNamespace(url=f"http://127.0.0.1:{port}", tokens=by_name)


def test_a_match_is_played_to_its_replay_page_with_every_style_and_script(site):
    ana = RemotePlayer(site, "ana", site.tokens["ana"])
    plan = {"game": "president", "seats": 3, "bots": ["easy", "hard"], "options": {"hands": 1}}
    match_id = ana.post("/matches", **plan)["id"]
    wait_until(lambda: move(ana, match_id)["status"] == "finished", "the end of the match")
    with httpx.Client(base_url=site.url, timeout=PATIENCE, follow_redirects=True) as http:
        paths = ["/", f"/m/{match_id}/", f"/m/{match_id}/replay/", "/api/v1/docs"]
        pages = "".join(http.get(path).raise_for_status().text for path in paths)
        files = set(re.findall(r'"(/static/[^"#]+\.\w+)', pages))
        assert {Path(file).suffix for file in files} >= {".css", ".js", ".svg"}
        assert [file for file in files if http.get(file).status_code != 200] == []


def test_a_daily_board_and_a_tournament_are_played(site):
    players = [RemotePlayer(site, *each) for each in site.tokens.items()]
    ana = players[0]
    board = ana.post("/daily/boards/1")["id"]
    wait_until(lambda: move(ana, board)["status"] == "finished", "the end of the board")
    assert ana.get("/daily")["boards"][0]["status"] == "finished"

    plan = {"name": "Cup", "game": "drunkard", "format": "knockout", "turn_seconds": 3600}
    cup = "/tournaments/" + ana.post("/tournaments", **plan, options={"max_battles": 10})["id"]
    for player in players:
        player.post(f"{cup}/join")
    ana.post(f"{cup}/start")

    def play_on():
        for player in players:
            for view in player.get("/me/matches?status=playing")["matches"]:
                move(player, view["id"])
        return ana.get(cup)["status"] == "finished"

    wait_until(play_on, "the end of the tournament")
    assert [each["rank"] for each in ana.get(cup)["standings"]] == [1, 2, 3]


def test_the_lesson_plays(site, browser):
    expect.set_options(timeout=PATIENCE * 1000)
    with browser.new_context(**STILL) as context:
        (page := context.new_page()).goto(f"{site.url}/lesson/")
        for step in json.loads(page.locator("#steps").text_content()):
            take_lesson_step(page, step)
            page.keyboard.press("Enter")
        expect(page.get_by_role("button", name="Hint")).to_be_visible()


def test_a_puzzle_and_a_links_picture_are_installed(site):
    ana = RemotePlayer(site, "ana", site.tokens["ana"])
    first = wait_until(lambda: ana.get("/puzzles")["puzzles"], "the puzzles")[0]["id"]
    shown = ana.get(f"/puzzles/{first}")
    seq = shown["events"][-1]["seq"]
    moved = ana.post(f"/puzzles/{first}/moves", seq=seq, **shown["view"]["legal"][0])
    assert moved["events"][-1]["seq"] > seq
    with httpx.Client(base_url=site.url, timeout=PATIENCE) as http:
        picture = re.search(r'og:image" content="([^"]+)', http.get(f"/puzzles/{first}/").text)[1]
        assert http.get(picture).content.startswith(b"\x89PNG")


@pytest.mark.parametrize("path", ["/rules/president/", "/static/i18n/ru.js"])
def test_the_translations_are_installed(site, path):
    text = httpx.get(site.url + path, headers={"Accept-Language": "ru"}, timeout=PATIENCE).text
    assert re.search(r"карт|\\u043a\\u0430\\u0440\\u0442", text)
