"""A site that release 1.0 stored must open in every later one. Never make its file again.

It holds accounts, rated matches of both games, a closed season, a President match stopped in an
exchange (`exchange`), and a rated Drunkard match by correspondence (`byPost`).
"""

import gzip
from pathlib import Path

import pytest

from tests.server import RemotePlayer, Server, move, wait_until

pytestmark = pytest.mark.slow
STORED = gzip.decompress(Path(__file__).with_name("first-site.sqlite3.gz").read_bytes())


@pytest.fixture(scope="module", params=["upgraded in place", "restored from its backup"])
def site(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("first-site")
    if request.param == "upgraded in place":
        (folder / "tapete.sqlite3").write_bytes(STORED)
        server = Server(folder, DATABASE_URL="")
    else:
        (folder / "backup").write_bytes(STORED)
        server = Server(folder)
        server.manage("restore", folder / "backup")
    with server:
        yield server


def test_the_first_site_opens_whole_and_plays_on(site):
    ana = RemotePlayer(site, "ana", "tapete_first_release")
    players = {each.name: each for each in [ana, *site.players("boris", "carmen", "Даша")]}
    assert "Matches checked: 33. Everything agrees" in site.manage("verify")
    closed = ana.get("/ladders/president?season=2026-Q3")["players"]
    assert [player["matches"] for player in closed] == [5, 5, 5, 5]
    assert ana.get("/players/demo-ace")["ratings"]["president"]["rating"] == 1506

    view = ana.get("/matches/exchange")
    giver = players[view["players"][view["to_act"][0]]["name"]]
    assert giver.get("/matches/exchange")["legal"][0]["type"] == "give"
    assert move(giver, "exchange")["to_act"] == [view["posts"][-1]]

    for name in ("ana", "boris"):
        players[name].http.put("/matches/byPost/orders", json={"flip": "end"}).raise_for_status()
    wait_until(lambda: ana.get("/matches/byPost")["status"] == "finished")
    assert not any(event.get("timeout") for event in ana.get("/matches/byPost/record")["events"])
    assert ana.get("/players/ana")["ratings"]["drunkard"]["matches"] == 1
    assert "Everything agrees" in site.manage("verify")
