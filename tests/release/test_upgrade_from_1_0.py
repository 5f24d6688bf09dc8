"""Release 1.0 itself, taken from git, runs a site. Today's code then takes over in mid-play."""

import json

import pytest

from tests.mailbox import Mailbox
from tests.release.releases import (
    assert_is_a_series,
    chain_of_rematches,
    play_with_its_example_bot,
    reviewed,
    source_of,
)
from tests.release.schema import schema
from tests.release.test_promises import losses
from tests.server import MANAGE, Server, move, seated, wait_until

pytestmark = [pytest.mark.slow, pytest.mark.postgres]

FIRST_RELEASE = "60bd6dc"
DAY = 86400
PRINT_SCHEMA = "from tests.release.schema import schema; print(schema())"
VERIFY_ADDRESSES = """
from accounts.models import User
for user in User.objects.all():
    user.email = f"{user.username}@example.org"
    user.save()
    user.emailaddress_set.create(email=user.email, verified=True, primary=True)
"""
# Each failure doubles a letter's wait, so on a slow machine it would outlast the test's patience.
RETRY_LETTERS_NOW = """
from django.db.models import Q
from django.utils import timezone
Notice.objects.filter(Q(attempts__gt=0) | Q(claimed=True)).update(due_at=timezone.now())
"""


@pytest.fixture
def first_release(tmp_path):
    return source_of(FIRST_RELEASE, tmp_path)


def test_a_running_site_is_upgraded_with_nothing_lost(first_release, tmp_path, db):
    mailbox = Mailbox()  # down until the upgrade, so that letters wait
    server = Server(tmp_path, EMAIL_URL=f"smtp://127.0.0.1:{mailbox.port}")
    server.manage_py = first_release / "manage.py"
    with server:
        ana, boris, carmen, dasha = server.players("ana", "boris", "carmen", "dasha")
        server.manage("shell", "-c", VERIFY_ADDRESSES)
        live, _ = seated([ana, boris], "president", turn_seconds=600, options={"hands": 1})
        slow, seats = seated([ana, boris, carmen], "president", turn_seconds=DAY)
        mover = seats[ana.get(f"/matches/{slow}")["to_act"][0]]
        move(mover, slow)
        orders = {"pass_when_stuck": True, "trick": "pass"}
        mover.http.put(f"/matches/{slow}/orders", json=orders).raise_for_status()
        before = mover.get(f"/matches/{slow}")
        over, _ = seated([ana, dasha])
        dasha.post(f"/matches/{over}/resign")
        (tmp_path / "record.json").write_text(json.dumps(ana.get(f"/matches/{over}/record")))
        review_route, review = reviewed(dasha)
        chain = chain_of_rematches(ana, boris)
        carmen.post("/queue", game="drunkard", pace="correspondence")
        server.manage("backup", tmp_path / "first.tapete")
    server.manage("shell", "-c", RETRY_LETTERS_NOW)

    server.manage_py = MANAGE
    mailbox.start()
    try:
        with server:
            after = mover.get(f"/matches/{slow}")
            kept = ("seq", "hand", "table", "orders", "commitment")
            assert [after[key] for key in kept] == [before[key] for key in kept]
            assert before["orders"]
            wait_until(lambda: any(slow in each.as_string() for each in mailbox.letters), "mail")

            play_with_its_example_bot(first_release, boris, ana, live)
            assert losses(review, dasha.get(review_route)) == []
            assert_is_a_series(chain, ana, boris)

            dasha.post("/queue", game="drunkard", pace="correspondence")
            wait_until(lambda: dasha.get("/me/matches?status=playing")["matches"], "the pairing")
            assert "Matches checked: 9. Everything agrees" in server.manage("verify")
            assert server.manage("shell", "--no-imports", "-c", PRINT_SCHEMA) == f"{schema()}\n"
            server.manage("replay", tmp_path / "record.json")
            server.manage("restore", tmp_path / "first.tapete", "--replace")
            assert ana.get(f"/matches/{live}")["status"] == "playing"
            assert "Matches checked: 8. Everything agrees" in server.manage("verify")
    finally:
        mailbox.stop()
