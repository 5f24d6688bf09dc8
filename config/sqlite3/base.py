"""SQLite makes a waiting writer sleep and try again, so one busy thread can shut the others out.

Here the threads of a process queue for their transactions, and each wakes as the last one ends.
"""

import threading

from django.db import OperationalError
from django.db.backends.sqlite3 import base

_writing = threading.Lock()
_next_in_line = threading.Lock()  # so that whoever has just written cannot push in again


class DatabaseWrapper(base.DatabaseWrapper):
    _has_turn = False

    def _start_transaction_under_autocommit(self) -> None:
        self._wait_for_turn()
        try:
            super()._start_transaction_under_autocommit()  # type: ignore[misc]
        except BaseException:
            self._end_turn()
            raise

    def _commit(self) -> None:
        super()._commit()  # type: ignore[misc]
        self._end_turn()  # if the commit fails, Django rolls back or closes

    def _rollback(self) -> None:
        super()._rollback()  # type: ignore[misc]
        self._end_turn()

    def _close(self) -> None:
        try:
            super()._close()  # type: ignore[misc]
        finally:
            self._end_turn()

    def _wait_for_turn(self) -> None:
        seconds = self.settings_dict["OPTIONS"]["timeout"]
        if _next_in_line.acquire(timeout=seconds):
            self._has_turn = _writing.acquire(timeout=seconds)
            _next_in_line.release()
        if not self._has_turn:
            raise OperationalError("database is locked")

    def _end_turn(self) -> None:
        if self._has_turn:
            self._has_turn = False
            _writing.release()
