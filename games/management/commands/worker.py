import signal
import threading
from typing import Any

from games.hosting import startup
from games.jobs import all_jobs
from games.site.broadcast import Hub
from games.site.changes import Changes
from games.site.worker import Worker


class Command(startup.StartingCommand):
    help = "Runs deadlines, bot turns, pairing and mail, beside `serve --no-worker`."

    def handle(self, **options: Any) -> None:
        startup.prepare(as_worker=True)
        stop = threading.Event()
        for each in (signal.SIGINT, signal.SIGTERM):
            signal.signal(each, lambda *_: stop.set())
        with Hub() as hub, Changes(hub) as changes, Worker(all_jobs(), changes):
            self.stdout.write("The worker is running.")
            self.stdout.flush()
            stop.wait()
        startup.close_database()
