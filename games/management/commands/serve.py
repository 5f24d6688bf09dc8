from argparse import ArgumentParser
from io import StringIO
from typing import Any

import qrcode
from django.conf import settings
from django.core.management.base import CommandError

from games.hosting import own_backups, services, startup
from games.jobs import all_jobs
from games.one_room import network

LOOPBACK = "127.0.0.1"


class Command(startup.StartingCommand):
    help = "Migrates the database, then serves the site, with the worker in the same process."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default=LOOPBACK)
        parser.add_argument("--lan", action="store_true", help="for the phones on your own network")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--no-worker", action="store_true", help="when `worker` runs apart")

    def handle(self, *, host: str, port: int, no_worker: bool, lan: bool, **options: Any) -> None:
        if port not in range(1, 2**16):
            raise CommandError("A port is a number from 1 to 65535.")
        self._lan = _on_the_network(host) if lan else []
        host = "0.0.0.0" if lan and host == LOOPBACK else host
        startup.prepare()
        self._warn_of_oddities(host, no_worker)
        settings.LOCAL_URL = f"http://{_reachable(self._lan[0] if lan else host)}:{port}"

        # Importing Daphne's server installs Twisted's reactor, which no other command wants.
        from games.hosting.server import SiteServer

        jobs = [own_backups.JOB, *([] if no_worker else all_jobs())]
        with services.running(SiteServer.loop, jobs) as running:
            server = SiteServer(host, port, running, on_ready=self._announce)
            server.run()
        startup.close_database()
        if server.abort_start:
            raise CommandError(f"Could not listen on {host}:{port}. Is the port in use?")
        server.exit_soon()

    def _announce(self) -> None:
        public = f", serving {settings.SITE_URL}/" if settings.SITE_URL else ""
        self.stdout.write(f"Tapete is at {settings.LOCAL_URL}/{public}")
        if self._lan:
            self._invite_phones()
        self.stdout.flush()

    def _invite_phones(self) -> None:
        code, drawn = qrcode.QRCode(border=2), StringIO()
        code.add_data(f"{settings.LOCAL_URL}/")
        code.print_ascii(drawn, invert=True)
        self.stdout.write(drawn.getvalue())
        self.stdout.write(
            f"Phones on this network can scan that. A TV opens {settings.LOCAL_URL}/tv/"
        )
        if others := self._lan[1:]:
            self.stdout.write(
                f"If they cannot reach it, add --host with one of: {', '.join(others)}"
            )
        self.stdout.write(
            "Traffic is not encrypted, passwords included. Use it only on a network you trust."
        )

    def _warn_of_oddities(self, host: str, no_worker: bool) -> None:
        if no_worker and not settings.REDIS_URL:  # people can still play each other
            self.stderr.write(
                "There is no worker, and a separate `worker` needs REDIS_URL. People can play each "
                "other, but bots will not move, a deadline will fall only when someone at that "
                "table acts, and the queue will pair nobody. Tournaments, the daily deals, reviews "
                "and seasons will stand still, and no reminder or other notice will go by mail or "
                "push, nor any link to verify an address or reset a password. "
                "Leave out --no-worker, or set REDIS_URL."
            )
        on_loopback = host in ("127.0.0.1", "::1", "localhost")
        if not (on_loopback or settings.SITE_URL or settings.PRIVATE_NETWORK):
            self.stderr.write(
                "Other machines will be refused. Set TAPETE_SITE_URL for a public site, "
                "or use --lan for your own network."
            )


def _on_the_network(host: str) -> list[str]:
    if settings.SITE_URL or not settings.PRIVATE_NETWORK:
        raise CommandError("--lan is for a site with no TAPETE_SITE_URL, and is written in full.")
    if host not in (LOOPBACK, "0.0.0.0"):
        return [host]
    if not (addresses := network.local_addresses()):
        raise CommandError("This machine is on no network. Join one, or start a hotspot.")
    return addresses


def _reachable(host: str) -> str:
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"[{host}]" if ":" in host else host
