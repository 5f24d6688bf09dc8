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
    "games.bots.president.belief": "games.bots.president.hidden_cards",
    "games.bots.president.instinct": "games.bots.president.trained_player",
    "games.bots.president.outlook": "games.bots.president.match_value",
    "games.bots.president.reading": "games.bots.president.history",
    "games.bots.president.sketch": "games.bots.president.fast_rules",
    "games.bots.president.trial": "games.bots.president.simulation",
    "games.ladders.career": "games.membership.career",
    "games.ladders.shelves": "games.ladders.listing",
    "games.matches.settling": "games.matches.after_command",
    "games.matches.sight": "games.matches.visibility",
    "games.notifications.outbox": "games.notifications.notices",
    "games.records.account": "games.records.report",
    "games.records.playing": "games.records.replay",
    "games.records.reading": "games.records.replay",
    "games.records.text": "games.records.parsing",
    "games.rules.drunkard.sight": "games.rules.drunkard.visibility",
    "games.rules.drunkard.story": "games.rules.drunkard.narration",
    "games.rules.president.sight": "games.rules.president.visibility",
    "games.rules.president.story": "games.rules.president.narration",
    "games.rules.story": "games.rules.narration",
    "games.trials": "games.loadtest",
    "games.worker.thinker": "games.worker.child_process",
    "games.worker.thinking": "games.worker.bot_moves",
    "games.ws.database": "games.matches.reader",
    "games.ws.reading": "games.ws.messages",
    "games.ws.roll_call": "games.ws.heartbeat",
    "games.ws.socket": "games.ws.match",
}

# What those modules held that is now called something else, or lives elsewhere.
NAMES = {
    "games.bots.president.belief": {"Belief": "games.bots.president.hidden_cards:HiddenCards"},
    "games.bots.president.instinct": {
        "Instinct": "games.bots.president.trained_player:TrainedPlayer"
    },
    "games.bots.president.outlook": {"outlook": "games.bots.president.match_value:match_value"},
    "games.bots.president.reading": {
        "Sighting": "games.bots.president.history:SeenTurn",
        "sightings": "games.bots.president.history:turns_seen",
    },
    "games.bots.president.sketch": {"Sketch": "games.bots.president.fast_rules:FastHand"},
    "games.bots.president.trial": {"Trial": "games.bots.president.simulation:Simulation"},
    "games.matches.settling": {"settle": "games.matches.after_command:after_command"},
    "games.trials.programs": {"TrialError": "games.loadtest.programs:LoadTestError"},
    "games.ws.socket": {
        name: f"games.ws.base:{name}"
        for name in ("MOST_WAITING_PUSHES", "RECHECK", "REFUSED", "TRY_AGAIN_LATER")
    },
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
