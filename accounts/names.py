"""What a player's name may be, and when two names are the same."""

import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress

from django.core.exceptions import ValidationError
from django.core.validators import RegexValidator
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

LONGEST_NAME = 24
_LOOK_ALIKE_SCRIPTS = {"LATIN", "CYRILLIC", "GREEK", "ARMENIAN", "CHEROKEE", "COPTIC", "LISU"}
# Letters that look Latin, as capitals or as small letters. No two of one language share a twin.
_LATIN_TWINS = {
    **str.maketrans("авеёкмнорстух", "abeëkmhopctyx"),  # Russian
    **str.maketrans("іїјѕԛԝ", "iïjsqw"),  # other Cyrillic
    **str.maketrans("αβεζηικμνορτυχ", "abezhikmnoptyx"),
}


def validate_letters(name: str) -> None:
    """Refuses what could pass for another name: "Ana" with a Cyrillic A, or with a blank letter."""
    letters = [unicodedata.name(letter, "?").split() for letter in name if letter.isalpha()]
    if len({words[0] for words in letters} & _LOOK_ALIKE_SCRIPTS) > 1:
        raise ValidationError(
            _("Keep to one alphabet: do not mix Latin, Cyrillic and Greek letters."), code="mixed"
        )
    if any("FILLER" in words for words in letters):
        raise ValidationError(_("A name cannot have invisible letters."), code="invisible")


# No spaces, so that no account can take a bot's name; no "@", so that none reads as an address.
validators: list[Callable[[str], None]] = [
    RegexValidator(
        rf"^\w[\w.-]{{1,{LONGEST_NAME - 1}}}\Z",
        _("Use 2 to 24 letters, digits, dots, hyphens or underscores, with no spaces."),
    ),
    validate_letters,
]


def fitted(typed: str) -> str:
    """Gives the nearest thing to `typed` that `validators` allow, or "" if too little is left."""
    name = ""
    for character in "_".join(unicodedata.normalize("NFKC", typed).split()):
        with suppress(ValidationError):
            if re.fullmatch(r"\w[\w.-]*", name + character):
                validate_letters(name + character)
                name += character
    name = name[:LONGEST_NAME].strip("_")
    return name if re.fullmatch(r"\w[\w.-]+", name) else ""


def name_key(name: str) -> str:
    """Gives one key to names that differ only by case, or by letters that look alike.

    It goes letter by letter, so that a search can look for one key inside another. Keys are
    stored: a change here needs a migration.
    """
    # By way of capitals, where a dotless i and a plain one are the same.
    return unicodedata.normalize("NFKC", name).upper().casefold().translate(_LATIN_TWINS)


def deleted_name(account_id: int) -> str:
    """Names a deleted account. The space keeps it apart from any name that can be registered."""
    return f"Deleted {account_id}"


def local_name(name: str) -> str:
    """Gives a stored name in the active language. Only a deleted person's differs."""
    deleted = re.fullmatch(r"Deleted ([\d-]+)", name)
    return gettext("Deleted %(number)s") % {"number": deleted[1]} if deleted else name
