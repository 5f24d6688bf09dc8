"""The names of past releases, so that a program which imports one of them keeps working.

Nothing in the project uses them. Add a line here whenever a released name moves.
"""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from pkgutil import resolve_name
from types import ModuleType

# A package brings its modules along.
MODULES = {
    "games.ladders.shelves": "games.ladders.listing",
    "games.matches.settling": "games.matches.after_command",
    "games.matches.sight": "games.matches.visibility",
    "games.trials": "games.loadtest",
    "games.worker.thinker": "games.worker.child_process",
    "games.worker.thinking": "games.worker.bot_moves",
    "games.ws.reading": "games.ws.messages",
    "games.ws.roll_call": "games.ws.heartbeat",
}

# What those modules held that is now called something else, or lives elsewhere.
NAMES = {
    "games.matches.settling": {"settle": "games.matches.after_command:after_command"},
    "games.trials.programs": {"TrialError": "games.loadtest.programs:LoadTestError"},
    "games.worker.thinker": {"Thinker": "games.worker.child_process:ChildProcess"},
}


def install() -> None:
    # First, or the modules of a renamed package would be loaded a second time.
    sys.meta_path.insert(0, _OldNames())


def _new_name(name: str) -> str | None:
    package, _, module = name.rpartition(".")
    return f"{MODULES[package]}.{module}" if package in MODULES else MODULES.get(name)


class _OldNames(MetaPathFinder, Loader):
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        new_name = _new_name(name)
        return ModuleSpec(name, self, origin=new_name) if new_name else None

    def exec_module(self, module: ModuleType) -> None:
        old_name = module.__name__
        current = sys.modules[old_name] = import_module(str(_new_name(old_name)))
        for name, place in NAMES.get(old_name, {}).items():
            setattr(current, name, resolve_name(place))
