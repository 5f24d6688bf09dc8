"""The drill at its shortest, and the load's scenarios at a size that only shows that they run."""

import subprocess

import pytest

from games.loadtest.busy import CROWDS
from games.loadtest.crowds import FAILED
from games.loadtest.site import TAPETE

pytestmark = pytest.mark.heavy


def tapete(command):
    done = subprocess.run([*TAPETE, *command.split()], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize("database", ["sqlite", "postgres"])
def test_no_fault_loses_a_move_or_a_turn(program, database):
    program("initdb"), program("redis-server")
    assert "passed" in tapete(f"drill --on {database} --tables 3 --rounds 1")


@pytest.mark.parametrize(
    "scenario",
    [
        "latency --size 2 --seconds 2",
        "stored --size 400",
        "start --size 1",
        "quiet --size 1 --seconds 2",
    ],
)
def test_a_load_scenario_ends_with_its_figure_beside_its_target(scenario):
    assert "the target of" in tapete(f"load {scenario}").splitlines()[-1]


def test_a_restore_is_timed_on_both_databases(program):
    program("initdb"), program("redis-server")
    *_, postgres, sqlite = tapete("load restore --size 1000").splitlines()
    assert "PostgreSQL" in postgres
    assert "the target of" in sqlite


def test_every_crowd_is_served_beside_live_tables(program):
    program("initdb"), program("redis-server")
    report = tapete("load busy --size 3")
    assert report.count(" turns lost;") == len(CROWDS)
    for wanted in (
        "1 signed in,",
        "eleventh got 429",
        "5 got 200",
        "8 seated,",
        "0 of 1 deadlocked",
    ):
        assert wanted in report
    assert FAILED not in report
