"""The forms in which people type what a record holds. Only what has one meaning is accepted."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from difflib import get_close_matches
from functools import lru_cache

from games.records.errors import RecordError
from games.rules.errors import quoted
from games.rules.events import Card, Json
from games.rules.phrase import gettext_noop

_LONGEST_WORD = 64  # anything longer is none of ours, so it is not worth folding
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"))
_CYRILLIC_TWINS = str.maketrans("аекос", "aekoc")
_SPACE_BEFORE_SUIT = re.compile(r"\s+(?=[a-z]$)")


def word(given: str) -> str:
    """Folds a word's letter case, and drops the spaces round it."""
    given = given.strip()
    return _folded(given) if len(given) <= _LONGEST_WORD else given


@lru_cache(maxsize=1024)
def _folded(given: str) -> str:
    return unicodedata.normalize("NFKC", given).translate(_INVISIBLE).strip().casefold()


def scalar(given: object) -> object:
    """Folds a word, and reads "4", 4.0 or "true" as the value that it spells."""
    if isinstance(given, float) and given.is_integer():
        return int(given)
    if not isinstance(given, str):
        return given
    text = word(given)
    if re.fullmatch(r"[0-9]{1,9}", text):
        return int(text)
    return {"true": True, "false": False}.get(text, text)


def fields(given: Json) -> Json:
    """Gives the same object with its keys folded."""
    folded: Json = {}
    for key, value in given.items():
        if word(key) in folded:
            raise RecordError(gettext_noop("%(field)s is given twice"), field=quoted(word(key)))
        folded[word(key)] = value
    return folded


def refuse_misspelling(unknown: str, known: Collection[str]) -> None:
    """Unknown fields and events are skipped, so a slip of the hand would change the match."""
    if meant := len(unknown) <= _LONGEST_WORD and _closest(unknown, frozenset(known)):
        template = gettext_noop("%(given)s is not known: did you mean %(meant)s?")
        raise RecordError(template, given=quoted(unknown), meant=quoted(meant))


@lru_cache(maxsize=1024)
def _closest(unknown: str, known: frozenset[str]) -> str | None:
    return next(iter(get_close_matches(unknown, known, n=1, cutoff=0.75)), None)


class CardSpelling:
    """Reads card codes against one pack. What is not in it is left for the rules to refuse."""

    def __init__(self, pack: Iterable[Card]) -> None:
        self._codes = {word(card): card for card in pack}

    def read(self, given: object) -> object:
        """Reads a card's code, or lists of them."""
        if isinstance(given, list):
            return [self.read(each) for each in given]
        if not isinstance(given, str) or len(given) > _LONGEST_WORD:
            return given
        typed = _SPACE_BEFORE_SUIT.sub("", word(given).translate(_CYRILLIC_TWINS))
        return self._codes.get(typed, given)
