"""PostgreSQL and Redis as providers offer them: behind PgBouncer, and with a user's own rights."""

import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from urllib.parse import urlsplit

import psycopg
import pytest
from django.core.management import CommandError
from redis import Redis

from games.hosting import startup
from games.loadtest.programs import Program, free_port, scratch_folder
from tests.server import Server, move, wait_until

pytestmark = pytest.mark.heavy


@pytest.fixture
def bouncer(shared, program):
    """In transaction mode, and with each transaction on another connection than the last."""
    port, behind = free_port(), urlsplit(shared["DATABASE_URL"]).port
    with scratch_folder() as folder:
        folder.chmod(0o755)
        (folder / "bouncer.ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={behind} user=tapete timezone=Asia/Tokyo\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            "auth_type = any\npool_mode = transaction\nserver_round_robin = 1\n"
        )
        running = Program([program("pgbouncer"), "bouncer.ini"], folder / "bouncer.log", port)
        running.user = "nobody" if os.geteuid() == 0 else None
        with running:
            yield f"postgres://tapete@127.0.0.1:{port}/postgres?pgbouncer=true&connection_limit=1"


def test_a_site_migrates_plays_and_backs_up_through_pgbouncer(shared, bouncer, tmp_path):
    pair = [Server(tmp_path, **shared | {"DATABASE_URL": bouncer}) for _ in range(2)]
    with ExitStack() as running:
        with ThreadPoolExecutor() as threads:  # at one moment, on an empty database
            list(threads.map(running.enter_context, pair))
        with psycopg.connect(shared["DATABASE_URL"]) as direct:
            assert not direct.execute("SELECT FROM pg_locks WHERE locktype = 'advisory'").rowcount
        [ana] = pair[0].players("ana")
        plan = {"game": "president", "seats": 3, "bots": ["easy"] * 2, "options": {"hands": 1}}
        match_id = ana.post("/matches", **plan)["id"]
        wait_until(lambda: move(ana, match_id)["status"] == "finished", "the end of the match")
        assert "ERROR" not in pair[0].log.read_text() + pair[1].log.read_text()
        pair[1].manage("backup", tmp_path / "backup")
        pair[1].manage("restore", tmp_path / "backup", "--replace")
        pair[1].manage("verify")


@pytest.mark.parametrize(
    ("rights", "hint"),
    [
        (">right ~tapete:* &tapete:* +@all -@dangerous", None),
        (">right ~* +@all", "channel"),
        (">right &* +@all", "keys"),
        (">right ~* &* +@all -subscribe", "'subscribe'"),
        (">other ~* &* +@all", "password"),
    ],
)
def test_a_redis_user_who_lacks_a_right_stops_the_start(shared, settings, rights, hint):
    with Redis.from_url(shared["REDIS_URL"]) as owner:
        owner.execute_command("ACL", "SETUSER", "club", "reset", "on", *rights.split())
    settings.REDIS_URL = shared["REDIS_URL"].replace("//", "//club:right@").replace("/0", "/3")
    if hint is None:
        startup.try_redis()
    else:
        with pytest.raises(CommandError, match=hint):
            startup.try_redis()
