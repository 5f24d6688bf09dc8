"""Records: matches as files. Pure, so that reading one needs no site and no database.

A file goes through `text`, `parsing`, `reading` and `playing`, in that order. Whatever it holds,
the outcome is a `Replay` or a `RecordError`.
"""

from collections.abc import Iterator
from typing import IO

from games.records import text
from games.records.errors import RecordError
from games.records.parsing import parse
from games.records.playing import Replay, play_through
from games.records.reading import read
from games.rules.phrase import gettext_noop


def replay_text(source: str, line: int | None = None) -> Replay:
    """`line` is where the text stands in a file of several records."""
    value = parse(source, line)
    try:
        return play_through(read(value))
    except RecordError as error:
        raise error.on_line(line) from None


def replay_file(file: IO[bytes]) -> Replay:
    return replay_text(text.whole(file))


def replay_lines(file: IO[bytes]) -> Iterator[Replay | RecordError]:
    """Each record of a JSON Lines file, one at a time. A bad one does not stop the rest."""
    number = None
    for number, source in text.lines(file):
        if source.strip() in ("{", "["):  # every further line would be one more error
            template = gettext_noop("a .jsonl file has each record on one line; name others .json")
            yield RecordError(template).on_line(number)
            return
        try:
            yield replay_text(source, number)
        except RecordError as error:
            yield error
    if number is None:
        yield RecordError(gettext_noop("there is no record here: the text is empty"))
