"""Child processes for slow, pure work, which would otherwise hold the GIL against players."""

import multiprocessing
import os
import signal
import threading
import time
import traceback
from collections.abc import Callable
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from queue import LifoQueue
from typing import TypeVar, cast

T = TypeVar("T")

START_SECONDS = 10  # allowed on top of the first answer's time limit
KEPT_SECONDS = 600  # without a question; then a process ends, and gives its memory back


class NoAnswerError(Exception):
    """The work failed, or ran out of time."""


class ChildProcess:
    """Starts its process when asked, and ends it after trouble or long disuse."""

    def __init__(self, *, niceness: int, seconds: float) -> None:
        self.niceness, self.seconds = niceness, seconds
        self._lock = threading.Lock()
        self._child: tuple[BaseProcess, Connection] | None = None
        self._last_used = 0.0

    def ask(self, work: Callable[[], T]) -> T:
        """`work` and its result must be fit to pickle."""
        if not self._lock.acquire(timeout=self.seconds):
            raise NoAnswerError("too many others are waiting")
        try:
            succeeded, outcome = self._exchange(work)
        except (OSError, EOFError) as error:
            self.stop()
            raise NoAnswerError(repr(error)) from error
        finally:
            self._last_used = time.monotonic()
            self._lock.release()
        if not succeeded:
            raise NoAnswerError(outcome)
        return cast(T, outcome)

    def stop(self) -> None:
        if self._child:
            (process, pipe), self._child = self._child, None
            process.kill()
            process.join()
            pipe.close()

    def _exchange(self, work: Callable[[], object]) -> tuple[bool, object]:
        seconds = self.seconds
        if self._child is None or not self._child[0].is_alive():
            self.stop()
            self._child = self._start()
            seconds += START_SECONDS
        _, pipe = self._child
        pipe.send(work)
        if not pipe.poll(seconds):
            raise TimeoutError(f"no answer in {seconds} seconds")
        return cast(tuple[bool, object], pipe.recv())

    def _start(self) -> tuple[BaseProcess, Connection]:
        # A fork would inherit the server's sockets, and the locks that its threads hold.
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe()
        process = context.Process(target=_serve, args=[theirs, self.niceness], daemon=True)
        process.start()
        theirs.close()
        threading.Thread(target=self._end_when_unused, args=[process], daemon=True).start()
        return process, ours

    def _end_when_unused(self, process: BaseProcess) -> None:
        left: float = KEPT_SECONDS
        while not wait([process.sentinel], left):
            with self._lock:
                left = self._last_used + KEPT_SECONDS - time.monotonic()
                if left <= 0 and self._child and self._child[0] is process:
                    self.stop()


class ChildPool:
    """Each question goes to the child that was last free, so a quiet site starts only one."""

    def __init__(self, size: int, *, niceness: int, seconds: float) -> None:
        self.seconds = seconds
        self._free: LifoQueue[ChildProcess] = LifoQueue()
        self._children = [ChildProcess(niceness=niceness, seconds=seconds) for _ in range(size)]
        for child in self._children:
            self._free.put(child)

    def stop(self) -> None:
        for child in self._children:
            child.stop()

    def ask(self, work: Callable[[], T]) -> T:
        """The time limit starts once a child is free."""
        child = self._free.get()
        try:
            child.seconds = self.seconds
            return child.ask(work)
        finally:
            self._free.put(child)


def _serve(pipe: Connection, niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to act on
    if hasattr(os, "nice"):
        os.nice(niceness)
    threading.Thread(target=_die_with_parent, daemon=True).start()
    try:
        while True:
            pipe.send(_attempt(pipe.recv()))
    except (EOFError, ConnectionError):
        return


def _attempt(work: Callable[[], object]) -> tuple[bool, object]:
    try:
        return True, work()
    except Exception:
        return False, traceback.format_exc()


def _die_with_parent() -> None:
    """Ends this process even in mid-thought, and even if the parent was killed outright."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
