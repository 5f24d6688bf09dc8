"""Freezes what a release promises in a new folder here. The tests then hold every later one to it.

python -m tests.release.freeze VERSION
"""

import gzip
import json
import re
from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx

from tests.release.releases import HERE, reviewed, socket_messages, surface_of
from tests.server import ROOT, Server, move, seated, wait_until


def freeze(folder):
    files, page = surface_of(ROOT), ROOT / "docs/hosts/settings.md"
    documented = re.findall(r"^\| `([A-Z_]+)` \|", page.read_text(), re.M)
    if missing := set(documented) - files["settings"].keys():
        raise SystemExit(f"Add to VARIABLES in surface.py: {', '.join(sorted(missing))}")
    with TemporaryDirectory() as data:
        server = Server(data, DATABASE_URL="")
        server.env["TAPETE_HOOK_ORIGINS"] = server.url  # so that no post leaves this machine
        with server:
            files["socket"] = socket_messages(server)
            files["backup"] = _fill(server)
            files["openapi"] = httpx.get(f"{server.url}/api/v1/openapi.json").json()
            server.manage("backup", backup := Path(data, "backup"))
        folder.mkdir()
        (folder / "backup.gz").write_bytes(gzip.compress(backup.read_bytes(), mtime=0))
    for name, content in files.items():
        text = json.dumps(content, indent=1, ensure_ascii=False, sort_keys=True)
        (folder / f"{name}.json").write_text(text + "\n")


def _fill(server):
    """One of each thing that a site stores, and what the site answers about them."""
    players = ana, _ = server.players("ana", "Даша")
    over, playing = (seated(players, "president", options={"hands": 2})[0] for _ in range(2))
    while ana.get(f"/matches/{over}")["status"] != "finished":
        for player in players:
            move(player, over)
    ana.post(f"/matches/{playing}/chat", text="Удачи")
    paths = [f"/matches/{over}/record", f"/matches/{playing}/events", f"/matches/{playing}/chat"]
    paths += [*_fill_community(server, ana), *_fill_series(server, ana), *_fill_coaching(ana, over)]
    answers = {path: ana.get(path) for path in [*paths, f"/matches/{over}", "/players/ana"]}
    for answer in answers.values():
        answer.pop("url", None)  # it has this server's port
    with httpx.Client(base_url=server.url) as browser:
        token = browser.get("/records/").cookies["csrftoken"]
        form = {"text": json.dumps(answers[paths[0]]), "csrfmiddlewaretoken": token}
        upload = browser.post("/records/", data=form).headers["Location"]
        uploaded = browser.get(f"{upload}record/").json()
    tokens = {player.name: player.token for player in players}
    return {"tokens": tokens, "answers": answers, "playing": playing, "uploads": {upload: uploaded}}


def _fill_community(server, ana):
    club = ana.post("/clubs", name="Peña", entry="open")["id"]
    ana.http.post(f"/clubs/{club}/announcements", json={"text": "В пятницу"}).raise_for_status()
    ana.post("/me/rule-sets", game="president", name="Ours", options={"revolution": True})
    plan = {"name": "Copa", "game": "drunkard", "format": "knockout", "turn_seconds": 86400}
    cup = "/tournaments/" + ana.post("/tournaments", **plan)["id"]
    for player in server.players("boris", "carmen", "dasha"):
        player.post(f"{cup}/join")
    ana.post(f"{cup}/start")
    ana.post("/daily/boards/1")
    return [f"/clubs/{club}/announcements", "/me/rule-sets", cup]


def _fill_series(server, ana):
    """A named series with a companion and a chat, whose second match has a stand-in."""
    luis, eva = server.players("luis", "eva")
    plan = {"game": "drunkard", "seats": 3, "private": True, "turn_seconds": 86400}
    first = "/matches/" + ana.post("/matches", **plan)["id"]
    ana.post(f"{first}/companions", name="Mía")
    luis.post(f"{first}/join")
    luis.post(f"{first}/resign")
    ana.post(f"{first}/resign")
    ana.http.put(f"{first}/series", json={"name": "Los domingos"}).raise_for_status()
    ana.post(f"{first}/rematch")
    view = luis.post(f"{first}/rematch")
    second = f"/matches/{view['id']}"
    eva.post(f"{second}/claims", seat=view["seat"])
    luis.post(f"{second}/claims/eva", agree=True)
    ana.post(f"{second}/pause", agree=True)
    eva.post(f"{second}/pause", agree=True)
    ana.http.put(f"{second}/hook", json={"url": f"{server.url}/no-chat/"}).raise_for_status()
    wait_until(lambda: ana.get(f"{second}/series")["hook"]["status"] == "refused", "the test post")
    return [f"{second}/series", f"{second}/claims"]


def _fill_coaching(ana, over):
    review, _ = reviewed(ana)
    position = ana.post(f"/matches/{over}/positions", at=3, caption="¿Y ahora?")["id"]
    puzzle = "/puzzles/" + ana.get("/puzzles")["puzzles"][0]["id"]
    ana.post(f"{puzzle}/solution")
    return [review, f"/positions/{position}", puzzle]


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("version")
    given = parser.parse_args()
    if not re.fullmatch(r"\d+(\.\d+)+", given.version) or (HERE / given.version).exists():
        parser.error("give a version such as 2.1 that is not frozen yet")
    freeze(HERE / given.version)
