"""What people type, made into one plain line."""

import unicodedata

from games.rules.errors import MalformedError
from games.rules.phrase import gettext_noop

_UNSTORABLE = ("Cc", "Cs")  # control characters, and halves of surrogate pairs
_TURNS_TEXT_ROUND = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def one_line(typed: str, longest: int) -> str:
    kept = (
        " " if unicodedata.category(each) in _UNSTORABLE else each
        for each in typed
        if each not in _TURNS_TEXT_ROUND
    )
    line = " ".join("".join(kept).split())
    if len(line) > longest:
        raise MalformedError(gettext_noop("write at most %(most)s characters"), most=longest)
    return line
