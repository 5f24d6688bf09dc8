"""Tells whoever sleeps that something has been written to the database, by any process.

The database itself is asked, so no feature can forget to wake the worker, and no call can be lost.
"""

import threading
from datetime import datetime
from typing import Self

from django.db import Error, connection
from django.utils import timezone

from games.site.broadcast import Hub, Payload

BETWEEN_LOOKS = 0.5  # seconds
TOPIC = "changes"  # a broadcast on it wakes the sleepers now, for work that cannot wait so long

# Each answer differs after another connection's commit, and reads no table.
_QUESTIONS = {"sqlite": "PRAGMA data_version", "postgresql": "SELECT pg_current_snapshot()::text"}


class Changes:
    """Note the `count`, do the work, and then `wait` with that count: nothing falls between."""

    def __init__(self, hub: Hub) -> None:
        self.count = 0
        self.answered_at: datetime = timezone.now()  # when the database last did
        self._changed = threading.Condition()
        self._stopped = threading.Event()
        self._thread = threading.Thread(target=self._watch, name="changes", daemon=True)
        hub.listen(TOPIC, self.announce)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *error: object) -> None:
        self._stopped.set()
        self._thread.join(BETWEEN_LOOKS)

    def wait(self, count: int, seconds: float) -> bool:
        """Sleeps for that long at most, and says whether there has been a change since `count`."""
        with self._changed:
            return self._changed.wait_for(lambda: self.count != count, seconds)

    def announce(self, payload: Payload | None = None) -> None:
        with self._changed:
            self.count += 1
            self._changed.notify_all()

    def _watch(self) -> None:
        version = None
        while not self._stopped.is_set():
            before, version = version, self._version()
            if version is None or version != before:
                self.announce()
            self._stopped.wait(BETWEEN_LOOKS)
        connection.close()

    def _version(self) -> object:
        try:
            with connection.cursor() as cursor:
                cursor.execute(_QUESTIONS[connection.vendor])
                version = cursor.fetchone()
        except Error:  # whoever wakes will meet it too, and log it
            connection.close()
            return None
        self.answered_at = timezone.now()
        return version
