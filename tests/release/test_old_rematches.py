"""Rematches that earlier releases stored, opened by today's code."""

import pytest

from tests.release.releases import source_of
from tests.server import MANAGE, Server

pytestmark = [pytest.mark.slow, pytest.mark.postgres]


@pytest.mark.parametrize("release", ["60bd6dc", "3760992"])
def test_a_chain_of_rematches_becomes_a_series(release, tmp_path):
    server = Server(tmp_path)
    server.manage_py = source_of(release, tmp_path) / "manage.py"
    with server:
        ana, boris = server.players("ana", "boris")
        chain = [ana.post("/matches", game="president", seats=2, private=True)["id"]]
        boris.post(f"/matches/{chain[0]}/join")
        for loser in (ana, boris, boris):
            loser.post(f"/matches/{chain[-1]}/resign")
            ana.post(f"/matches/{chain[-1]}/rematch")
            chain.append(boris.post(f"/matches/{chain[-1]}/rematch")["id"])

    server.manage_py = MANAGE
    with server:
        seen = [ana.get(f"/matches/{match}/series") for match in chain]
        assert [each["number"] for each in seen] == [1, 2, 3, 4]
        assert {(each["url"], each["current"]) for each in seen} == {(seen[0]["url"], chain[-1])}
        assert [(row["name"], row["wins"]) for row in seen[0]["standings"]] == [
            ("ana", 2),
            ("boris", 1),
        ]
        assert "Everything agrees" in server.manage("verify")
