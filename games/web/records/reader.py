"""Uploads are read in another process: a big one would hold the GIL for a second at a time."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import TypeVar

from games.models.upload import Upload
from games.records import packing
from games.refusals import UnavailableError
from games.rules.phrase import Phrase, gettext_noop
from games.worker.child_process import ChildProcess, NoAnswerError

T = TypeVar("T")

_child = ChildProcess(niceness=5, seconds=45)


def read_and_pack(source: bytes | str) -> packing.Packed | Phrase:
    return _ask(partial(packing.read_and_pack, source))


def unpack(upload: Upload) -> packing.Unpacked:
    return _unpack(bytes(upload.packed), len(upload.players))


@lru_cache(maxsize=2)
def _unpack(data: bytes, seats: int) -> packing.Unpacked:
    return _ask(partial(packing.unpack, data, seats))


def _ask(work: Callable[[], T]) -> T:
    try:
        return _child.ask(work)
    except NoAnswerError as error:
        raise UnavailableError(gettext_noop("the site is busy: try again in a moment")) from error
