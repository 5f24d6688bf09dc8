import multiprocessing
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from games.site import child_process
from games.site.child_process import ChildPool, ChildProcess, NoAnswerError
from tests.server import PATIENCE, wait_until


@pytest.fixture
def child():
    child = ChildProcess(niceness=1, seconds=PATIENCE)
    yield child
    child.stop()


def test_work_is_done_in_one_other_process_of_lower_priority(child):
    assert child.ask(os.getpid) == child.ask(os.getpid) != os.getpid()
    assert child.ask(partial(os.nice, 0)) == min(os.nice(0) + 1, 19)


def test_work_that_overruns_is_killed_and_the_next_gets_a_new_process(child):
    first = child.ask(os.getpid)
    child.seconds = 0.01
    with pytest.raises(NoAnswerError, match="no answer in"):
        child.ask(partial(time.sleep, PATIENCE))
    child.seconds = PATIENCE
    assert child.ask(os.getpid) != first
    with pytest.raises(ProcessLookupError):
        os.kill(first, 0)


@pytest.mark.parametrize(
    ("work", "cause"), [(partial(int, "x"), "ValueError"), (partial(os._exit, 1), "EOFError")]
)
def test_an_error_or_a_crash_is_reported_and_spoils_nothing(child, work, cause):
    with pytest.raises(NoAnswerError, match=cause):
        child.ask(work)
    assert child.ask(partial(int, "7")) == 7


def test_a_process_ends_when_long_unused_and_the_next_question_starts_another(child, monkeypatch):
    monkeypatch.setattr(child_process, "KEPT_SECONDS", 0.05)
    first = child.ask(os.getpid)
    wait_until(lambda: first not in [each.pid for each in multiprocessing.active_children()])
    assert child.ask(os.getpid) != first


def test_a_pool_grows_only_when_busy_and_outlives_a_killed_child():
    pool = ChildPool(2, niceness=1, seconds=PATIENCE)
    assert (first := pool.ask(os.getpid)) == pool.ask(os.getpid)
    slow = partial(eval, "__import__('time').sleep(0.1) or __import__('os').getpid()")
    with ThreadPoolExecutor(4) as threads:
        children = set(threads.map(pool.ask, [slow] * 4))
    assert len(children - {first}) == 1
    for child in children:
        os.kill(child, signal.SIGKILL)
        os.waitid(os.P_PID, child, os.WEXITED | os.WNOWAIT)
    assert pool.ask(os.getpid) not in children


PARENT = """
from functools import partial
from games.site.child_process import ChildProcess
busy = "import time\\nprint('busy', flush=True)\\nwhile time.process_time() < 120: pass"
ChildProcess(niceness=0, seconds=600).ask(partial(exec, busy, {}))
"""


def test_a_busy_child_dies_with_a_parent_that_is_killed():
    parent = subprocess.Popen([sys.executable, "-c", PARENT], stdout=subprocess.PIPE, text=True)
    assert parent.stdout.readline() == "busy\n"
    parent.kill()
    # The child shares this pipe, so it ends only when the child has gone too.
    assert parent.communicate(timeout=PATIENCE)[0] == ""
