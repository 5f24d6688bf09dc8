"""What the main pages cost the serving process, beside an earlier commit.

    python -m benchmarks.pages COMMIT

The earlier code fills a site with `demo`, and today's code upgrades a copy of it. Both then serve
the same signed-in player, in turn. The figure is the server's processor time for one page.
"""

import argparse
import json
import shutil
import subprocess
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from pathlib import Path
from statistics import median

from games.loadtest.client import call
from games.loadtest.programs import Program, scratch_folder
from games.loadtest.site import Site

ROUNDS, VISITS = 7, 20

# In words that every release knows.
SIGN_IN = """
import json
from django.test import Client
from accounts.models import User

players = list(User.objects.order_by("pk")[:4])
(client := Client()).force_login(players[0])
print(json.dumps([client.cookies["sessionid"].value, [each.username for each in players]]))
"""


def start_matches(site: Site, names: list[str]) -> str:
    """Starts four by correspondence, for the home page to list. Returns the id of one."""
    host, *others = site.manage("token", *names).split()
    plan = {"game": "president", "seats": 4, "turn_seconds": 86400}
    with site.new_server("--no-worker"):
        [port] = site.ports
        for _ in range(4):
            match_id = call(port, host, "POST", "matches", **plan).json()["id"]
            for token in others:
                call(port, token, "POST", f"matches/{match_id}/join")
    return match_id


def cost(server: Program, path: str, session: str) -> float:
    """Gives the milliseconds of processor time that the server spends on one visit."""
    headers = {"Cookie": f"sessionid={session}", "Accept-Encoding": "gzip"}
    with closing(HTTPConnection("127.0.0.1", server.port)) as http:
        began = server.cpu_seconds()
        for _ in range(VISITS):
            http.request("GET", path, headers=headers)
            answer = http.getresponse()
            if not answer.read() or answer.status != 200:
                raise SystemExit(f"{path} answered {answer.status}.")
        return 1000 * (server.cpu_seconds() - began) / VISITS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit")
    commit = parser.parse_args().commit
    with scratch_folder() as folder, ExitStack() as running:
        subprocess.run(["git", "archive", "-o", folder / "source.tar", commit], check=True)
        shutil.unpack_archive(folder / "source.tar", folder / "source")
        (folder / "then").mkdir()
        then = Site(folder / "then", PYTHONPATH=str(folder / "source"))
        then.manage("demo", "--matches", "40")
        session, names = json.loads(then.manage("shell", "--no-imports", "-c", SIGN_IN))
        match_id = start_matches(then, names)
        shutil.copytree(then.folder, folder / "now")
        now = Site(folder / "now", PYTHONPATH=str(Path.cwd()))
        servers = [running.enter_context(site.new_server("--no-worker")) for site in (then, now)]
        pages = {
            "home": "/",
            "table": f"/m/{match_id}/",
            "ladder": "/ladders/president/",
            "profile": f"/players/{names[0]}/",
            "archive": "/archive/",
        }
        for page, path in pages.items():
            rounds = [[cost(server, path, session) for server in servers] for _ in range(ROUNDS)]
            before, after = (median(costs) for costs in zip(*rounds, strict=True))
            print(f"{page:<8}{before:6.1f} ms then,{after:6.1f} ms now: {after / before:.2f}")


if __name__ == "__main__":
    main()
