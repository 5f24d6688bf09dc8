"""SQLite makes a waiting writer sleep and try again, so one busy thread can shut the others out.

Here the threads of a process queue for their writes, and each wakes as the last one ends.

SQLite up to 3.51.2 can also lose writes, if a checkpoint starts just as another connection begins
the WAL file anew. Only a writer can do that, so here checkpoints run under the write lock.
"""

import sqlite3
import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from django.db import DEFAULT_DB_ALIAS, OperationalError
from django.db.backends.sqlite3 import base

from games.hosting import long_writes

LONGEST_WAL = 4 * 2**20  # bytes; about where SQLite would make a checkpoint by itself

_writing = threading.Lock()
_next_in_line = threading.Lock()  # so that whoever has just written cannot push in again


class DatabaseWrapper(base.DatabaseWrapper):
    _has_turn = False

    def __init__(self, settings_dict: dict[str, Any], alias: str = DEFAULT_DB_ALIAS) -> None:
        super().__init__(settings_dict, alias)
        self.execute_wrappers.append(self._queue_a_lone_write)

    def get_new_connection(self, conn_params: dict[str, Any]) -> sqlite3.Connection:
        connection: sqlite3.Connection = super().get_new_connection(conn_params)
        connection.execute("PRAGMA wal_autocheckpoint = 0")
        # The file is cut back when it is begun anew, so its size says when a checkpoint is due.
        connection.execute(f"PRAGMA journal_size_limit = {LONGEST_WAL}")
        self._file = connection.execute("PRAGMA database_list").fetchone()[2]
        return connection

    def _start_transaction_under_autocommit(self) -> None:
        self._wait_for_turn()
        try:
            with suppress(FileNotFoundError, sqlite3.OperationalError):  # the next one tries again
                self._checkpoint_if_due()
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

    def _queue_a_lone_write(self, execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        if self._has_turn or not sql.startswith(("INSERT", "UPDATE", "DELETE")):
            return execute(sql, *rest)
        self._wait_for_turn()
        try:
            return execute(sql, *rest)
        finally:
            self._end_turn()

    def _checkpoint_if_due(self) -> None:
        if Path(f"{self._file}-wal").stat().st_size > LONGEST_WAL:
            # SQLite's stricter modes take the lock too, but make moves wait for every reader.
            with closing(sqlite3.connect(self._file, timeout=1, isolation_level=None)) as holder:
                holder.execute("BEGIN IMMEDIATE")
                self.connection.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()

    def _wait_for_turn(self) -> None:
        seconds = self.settings_dict["OPTIONS"]["timeout"]
        if _next_in_line.acquire(timeout=seconds):
            self._has_turn = _writing.acquire(timeout=seconds)
            _next_in_line.release()
        if not self._has_turn:
            raise OperationalError("database is locked")
        self._turn_began = time.monotonic()

    def _end_turn(self) -> None:
        if self._has_turn:
            self._has_turn = False
            _writing.release()
            long_writes.note(time.monotonic() - self._turn_began)
