"""What people type, made into plain lines."""

import unicodedata

from games.rules.errors import MalformedError
from games.rules.phrase import gettext_noop

_UNSTORABLE = ("Cc", "Cs")  # control characters, and halves of surrogate pairs
_TURNS_TEXT_ROUND = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
_NOTHING_ALONE = ("Zs", "Cf", "Mn", "Me")  # spaces, joiners and the like, and marks on no letter
_BLANK_LETTERS = frozenset("\u115f\u1160\u3164\uffa0\u2800\U0001d159")


def one_line(typed: str, longest: int) -> str:
    """Cleans a line, which is empty if nothing in it can be seen.

    Joiners stay, since emoji need them.
    """
    kept = (
        " " if unicodedata.category(each) in _UNSTORABLE else each
        for each in typed
        if each not in _TURNS_TEXT_ROUND
    )
    line = " ".join("".join(kept).split())
    if len(line) > longest:
        raise MalformedError(gettext_noop("write at most %(most)s characters"), most=longest)
    return line if any(map(_visible, line)) else ""


def many_lines(typed: str, longest: int) -> str:
    if len(typed) > longest:
        raise MalformedError(gettext_noop("write at most %(most)s characters"), most=longest)
    return "\n".join(one_line(line, longest) for line in typed.splitlines()).strip()


def _visible(character: str) -> bool:
    return unicodedata.category(character) not in _NOTHING_ALONE and character not in _BLANK_LETTERS
