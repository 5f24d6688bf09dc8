"""All that belongs to a person. A guest's merge, an export and a deletion each walk this list.

A feature adds to it in its own `people.py`. A test fails on any foreign key to `User` that is
missing.
"""

from importlib import import_module

from accounts.belongings import Belonging
from games import features

# These go first, in the order in which locks are taken. Chat follows its seat.
_FIRST = ["clubs", "tournaments", "series", "lobby", "chat", "notifications", "ladders", "players"]
_PATHS = features.paths("people")

BELONGINGS: list[Belonging] = [
    belonging
    for feature in dict.fromkeys([*_FIRST, *_PATHS])
    for belonging in import_module(_PATHS[feature]).BELONGINGS
]
