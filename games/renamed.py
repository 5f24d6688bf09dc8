"""The names of past releases, so that a program which imports one of them keeps working.

Nothing in the project uses them. Add a line here whenever a released name moves, and put in
`games.retired` whatever the site itself no longer needs.
"""

import sys
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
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
    "games.web.cards": "games.cards",
    "games.worker.thinker": "games.worker.child_process",
    "games.worker.thinking": "games.worker.bot_moves",
    "games.ws.database": "games.matches.reader",
    "games.ws.reading": "games.ws.messages",
    "games.ws.roll_call": "games.ws.heartbeat",
    "games.ws.socket": "games.ws.match",
}

# By the module that had it, under that module's name today: where each old name now leads.
NAMES = {
    "accounts.adapter": {"logger": "accounts.letters:logger"},
    "games.bots.president.fast_rules": {"Sketch": "games.bots.president.fast_rules:FastHand"},
    "games.bots.president.hard": {
        "MOST_WORLDS": "games.bots.president.hard:WORLDS",
        **{name: f"games.retired:{name}" for name in ("CLEAR", "EFFORT", "ROUND")},
    },
    "games.bots.president.hidden_cards": {
        "Belief": "games.bots.president.hidden_cards:HiddenCards"
    },
    "games.bots.president.history": {
        "Sighting": "games.bots.president.history:SeenTurn",
        "sightings": "games.bots.president.history:turns_seen",
    },
    "games.bots.president.match_value": {"outlook": "games.bots.president.match_value:match_value"},
    "games.bots.president.simulation": {"Trial": "games.bots.president.simulation:Simulation"},
    "games.bots.president.trained_player": {
        "Instinct": "games.bots.president.trained_player:TrainedPlayer"
    },
    "games.loadtest.programs": {"TrialError": "games.loadtest.programs:LoadTestError"},
    "games.lobby.queue_tables": {
        "PRESENT_FOR": "games.lobby.matchmaking:PRESENT_FOR",
        "TABLES_PER_STEP": "games.lobby.matchmaking:TABLES_PER_STEP",
        "Terms": "games.lobby.pool:Terms",
        "table_size": "games.lobby.pool:table_size",
    },
    "games.management.commands.serve": {"PULSE": "games.retired:PULSE"},
    "games.matches.after_command": {"settle": "games.matches.after_command:after_command"},
    "games.membership.deletion": {"OMISSION": "games.membership.mentions:OMISSION"},
    "games.notifications.wording": {"headline": "games.retired:headline"},
    "games.rules.events": {"MOVES_WITH_CARDS": "games.retired:MOVES_WITH_CARDS"},
    "games.web.lobby.listings": {"turns_of": "games.retired:turns_of"},
    "games.worker.bot_moves": {
        "MATCHES_AHEAD": "games.worker.turns:BOTS_AHEAD",
        "think_ahead": "games.retired:think_ahead",
    },
    "games.worker.child_process": {"Thinker": "games.worker.child_process:ChildProcess"},
    "games.ws.match": {
        name: f"games.ws.base:{name}"
        for name in ("MOST_WAITING_PUSHES", "RECHECK", "REFUSED", "TRY_AGAIN_LATER", "logger")
    },
    "games.ws.presence": {"PRESENT_FOR": "games.clocks:PRESENT_FOR"},
}


def install() -> None:
    # First, or the modules of a renamed package would be loaded a second time.
    sys.meta_path.insert(0, _OldNames())


def _new_name(name: str) -> str | None:
    package, _, module = name.rpartition(".")
    return f"{MODULES[package]}.{module}" if package in MODULES else MODULES.get(name)


def _old_name(module: str, name: str) -> object:
    if name not in NAMES[module]:
        raise AttributeError(f"module {module!r} has no attribute {name!r}")
    return resolve_name(NAMES[module][name])


class _WithOldNames(SourceFileLoader):
    """An old name is looked up only when it is asked for, so it adds no import."""

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__getattr__"] = partial(_old_name, module.__name__)
        super().exec_module(module)


class _OldNames(MetaPathFinder, Loader):
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if new_name := _new_name(name):
            return ModuleSpec(name, self, origin=new_name)
        if name in NAMES and (spec := PathFinder.find_spec(name, path)):
            spec.loader = _WithOldNames(name, str(spec.origin))
            return spec
        return None

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(str(_new_name(module.__name__)))
