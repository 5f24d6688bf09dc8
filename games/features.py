"""The site's features. Each is a folder here, and the site finds its parts by their file names.

`docs/programmers/extending.md` says what each file of a feature may define.
"""

from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import Any

FEATURES = [
    "site",
    "matches",
    "lobby",
    "series",
    "one_room",
    "house_rules",
    "chat",
    "ladders",
    "daily",
    "tournaments",
    "clubs",
    "replays",
    "puzzles",
    "coach",
    "sharing",
    "players",
    "notifications",
    "moderation",
    "fair_play",
    "hosting",
]


def paths(file: str) -> dict[str, str]:
    """Gives the dotted path of this file, such as "urls", for each feature that has one."""
    possible = {feature: f"games.{feature}.{file}" for feature in FEATURES}
    return {feature: path for feature, path in possible.items() if find_spec(path)}


def load(file: str) -> list[ModuleType]:
    """Imports this file from each feature that has one."""
    return [import_module(path) for path in paths(file).values()]


def collect(file: str, name: str) -> list[Any]:
    """Joins the lists that the features define under this name in this file."""
    return [each for module in load(file) for each in getattr(module, name, [])]
