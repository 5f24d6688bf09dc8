"""From a file's bytes to JSON values, within the limits, with a plain word on what is wrong."""

import io
import json
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from games.records import spelling
from games.records.errors import RecordError
from games.rules.errors import quoted
from games.rules.events import Json
from games.rules.phrase import Phrase, gettext_noop

UNDECODABLE = "\N{REPLACEMENT CHARACTER}"
# Spaces that JSON does not count as such, invisible marks, and what old editors end a file with.
ODD_SPACE = r"[^\S \t\r\n]|[\u200b-\u200f\u2060\ufeff\x00\x1a]"
FENCE = r"(?m:^```[A-Za-z]*+)"  # round a record that was copied from a message
_BLANK = re.compile(rf"(?:[ \t\r\n]++|{ODD_SPACE}|{FENCE})*+")

_STRING = r'"(?:[^"\\]++|\\.)*+"?'
_PADDING = re.compile(f"{ODD_SPACE}|{FENCE}")
_STRING_OR_PADDING = re.compile(f"({_STRING})|{_PADDING.pattern}")
_STRING_OR_BRACE = re.compile(rf"({_STRING})(\s*+:)?|[{{}}]")
_STRING_OR_PUNCTUATION = re.compile(rf"({_STRING})({_BLANK.pattern}:)?|[{{}}\[\],]")

_TOO_DEEP = gettext_noop("a record may nest lists and objects at most %(most)s deep")
_CUT_SHORT = gettext_noop("the text stops before the record is complete")
# By the start of the parser's own message.
_CAUSES = {
    "Extra data": gettext_noop(
        "there is more after the end of the record; only “tapete replay” reads several,"
        " from a .jsonl file"
    ),
    "Expecting ','": gettext_noop("a comma or a closing bracket is missing"),
    "Expecting ':'": gettext_noop("a colon is missing"),
    "Unterminated string": gettext_noop("a closing quote is missing"),
    "Invalid control": gettext_noop("a closing quote is missing, or a tab stands within quotes"),
    "Invalid \\": gettext_noop("a backslash within quotes must be doubled"),
}

# `docs/programmers/records.md` compares these limits with the longest possible match.
MOST_CHARACTERS = 32_000_000
MOST_VALUES = 3_000_000  # what bounds memory: "[]," is three characters, and 64 bytes once parsed
MOST_EVENTS = 300_000
DEEPEST_NESTING = 16  # the format itself needs 5
LONGEST_NAME = 100


class _RepeatedKeyError(Exception):
    pass


def is_blank(text: str) -> bool:
    return bool(_BLANK.fullmatch(text))


def whole(file: IO[bytes]) -> str:
    """Stops one character beyond the limit, which is enough to refuse the text."""
    with _decoded(file) as text:
        return text.read(MOST_CHARACTERS + 1)


def lines(file: IO[bytes]) -> Iterator[tuple[int, str]]:
    """Yields the numbered lines that are not blank, each cut off as `whole` cuts a file."""
    with _decoded(file) as text:
        bounded = iter(lambda: text.readline(MOST_CHARACTERS + 1), "")
        for number, line in enumerate(bounded, 1):
            rest = line
            while rest and not rest.endswith("\n"):
                rest = text.readline(MOST_CHARACTERS)
            if len(line) > MOST_CHARACTERS or not is_blank(line):
                yield number, line.removesuffix("\n")


@contextmanager
def _decoded(file: IO[bytes]) -> Iterator[io.TextIOWrapper]:
    # Peeking, unlike seeking, also works on a pipe.
    buffer = io.BufferedReader(file)  # type: ignore[type-var]
    text = io.TextIOWrapper(buffer, json.detect_encoding(buffer.peek(4)[:4]), errors="replace")
    try:
        yield text
    finally:
        if not file.closed:
            text.detach().detach()  # the file is the caller's to close


def parse(source: str, line: int | None = None) -> object:
    """`line` is where the text stands in a file of several records."""
    try:
        _check_size(source)
    except RecordError as error:
        raise error.on_line(line) from None
    try:
        value = _load(source)
        _check_depth(value)
    except json.JSONDecodeError as error:
        raise RecordError(
            gettext_noop("line %(line)s, column %(column)s: %(cause)s"),
            line=line or error.lineno,
            column=error.colno,
            cause=_cause(error),
        ) from None
    except _RepeatedKeyError:
        raise _repeated_key(source, line) from None
    except RecursionError:
        raise RecordError(_TOO_DEEP, most=DEEPEST_NESTING).on_line(line) from None
    except ValueError:  # Python refuses to read thousands of digits
        raise RecordError(gettext_noop("a number has too many digits")).on_line(line) from None
    if UNDECODABLE in source:
        template = gettext_noop("a character is not in a Unicode encoding: save the file as UTF-8")
        raise RecordError(template).on_line(line or _line_at(source, source.index(UNDECODABLE)))
    return value


def line_of(source: str, field: str, item: int | None = None) -> int | None:
    """Finds a top-level field of a text that `parse` took, or an item of its list, from 1."""
    depth, inside, items = 0, False, 0
    for token in _STRING_OR_PUNCTUATION.finditer(source):
        mark = token[0]
        depth += (mark in ("{", "[")) - (mark in ("}", "]"))
        if depth == 1 and token[2]:
            inside = spelling.word(json.loads(token[1])) == field
            if inside and item is None:
                return _line_at(source, token.start())
        elif inside and depth == 2 and mark in ("[", ","):
            items += 1
            if items == item and (blank := _BLANK.match(source, token.end())):
                return _line_at(source, blank.end())
    return None


def _check_size(source: str) -> None:
    if len(source) > MOST_CHARACTERS:
        template = gettext_noop("a record may have at most %(most)s characters")
        raise RecordError(template, most=MOST_CHARACTERS)
    # Every value but the outermost follows one of these.
    if sum(map(source.count, ",[{")) > MOST_VALUES:
        template = gettext_noop("a record may hold at most %(most)s values")
        raise RecordError(template, most=MOST_VALUES)
    if is_blank(source):
        raise RecordError(gettext_noop("there is no record here: the text is empty"))


def _load(source: str) -> object:
    try:
        return json.loads(source, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        if not _PADDING.match(source, error.pos):
            raise
    # One space for one character, so that columns stay true.
    tidy = _STRING_OR_PADDING.sub(lambda found: found[1] or " " * len(found[0]), source)
    return json.loads(tidy, object_pairs_hook=_without_repeats)


def _without_repeats(pairs: list[tuple[str, object]]) -> Json:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        raise _RepeatedKeyError
    return fields


def _repeated_key(source: str, line: int | None) -> RecordError:
    """The parser does not say where it is, so the text is walked again."""
    objects: list[Counter[str]] = []
    for token in _STRING_OR_BRACE.finditer(source):
        if token[0] == "{":
            objects.append(Counter())
        elif token[0] == "}":
            objects.pop()
        elif token[2]:
            key = json.loads(token[1])
            objects[-1][key] += 1
            if objects[-1][key] > 1:
                error = RecordError(gettext_noop("%(field)s is given twice"), field=quoted(key))
                return error.on_line(line or _line_at(source, token.start()))
    return RecordError(gettext_noop("a field is given twice")).on_line(line)


def _check_depth(value: object) -> None:
    level = [value]
    for _ in range(DEEPEST_NESTING):
        level = [
            child
            for parent in level
            if isinstance(parent, list | dict)
            for child in (parent.values() if isinstance(parent, dict) else parent)
        ]
    if any(isinstance(each, list | dict) for each in level):
        raise RecursionError


def _line_at(source: str, index: int) -> int:
    return source.count("\n", 0, index) + 1


def _cause(error: json.JSONDecodeError) -> Phrase:
    before, found = error.doc[: error.pos].rstrip(), error.doc[error.pos :].rstrip()
    known = next((text for start, text in _CAUSES.items() if error.msg.startswith(start)), None)
    if not found:
        return Phrase(_CUT_SHORT)
    if error.msg.startswith("Illegal trailing comma") or (before[-1:] == "," and found[0] in "]}"):
        return Phrase(gettext_noop("remove the comma before the closing bracket"))
    if found.startswith(("//", "/*", "#")):
        return Phrase(gettext_noop("JSON has no comments: remove this one"))
    if found[0] in "'‘’“”„«»":
        return Phrase(gettext_noop('use straight double quotes ("), not %(mark)s'), mark=found[0])
    if known:
        return Phrase(known)
    template = gettext_noop("%(found)s is not JSON; words and card codes go in double quotes")
    return Phrase(template, found=quoted(found.partition("\n")[0]))
