"""From a file's bytes to text, in any Unicode encoding and with any line ends."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from json import detect_encoding
from typing import IO

from games.records.limits import MOST_CHARACTERS

UNDECODABLE = "\N{REPLACEMENT CHARACTER}"
# Spaces that JSON does not count as such, invisible marks, and what old editors end a file with.
ODD_SPACE = r"[^\S \t\r\n]|[\u200b-\u200f\u2060\ufeff\x00\x1a]"
FENCE = r"(?m:^```[A-Za-z]*+)"  # round a record that was copied from a message

_BLANK = re.compile(rf"(?:[ \t\r\n]++|{ODD_SPACE}|{FENCE})*+")


def is_blank(text: str) -> bool:
    return bool(_BLANK.fullmatch(text))


def whole(file: IO[bytes]) -> str:
    """Stops one character beyond the limit, which is enough to refuse the text."""
    with _decoded(file) as text:
        return text.read(MOST_CHARACTERS + 1)


def lines(file: IO[bytes]) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, with their numbers, each cut off as `whole` cuts a file."""
    with _decoded(file) as text:
        for number, line in enumerate(iter(lambda: text.readline(MOST_CHARACTERS + 1), ""), 1):
            rest = line
            while rest and not rest.endswith("\n"):
                rest = text.readline(MOST_CHARACTERS)
            if len(line) > MOST_CHARACTERS or not is_blank(line):
                yield number, line.removesuffix("\n")


@contextmanager
def _decoded(file: IO[bytes]) -> Iterator[io.TextIOWrapper]:
    # Peeking, unlike seeking, also works on a pipe.
    buffer = io.BufferedReader(file)  # type: ignore[type-var]
    text = io.TextIOWrapper(buffer, detect_encoding(buffer.peek(4)[:4]), errors="replace")
    try:
        yield text
    finally:
        if not file.closed:
            text.detach().detach()  # the file is the caller's to close
