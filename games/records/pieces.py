"""A log held as pieces of JSON text, which are small to keep, and quick to share and to send."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, Self

from games.records.writing import as_line
from games.rules.events import Event, Json

PIECE = 500  # events


def as_piece(events: Sequence[Event]) -> str:
    """Writes the events with commas between them, and no brackets."""
    return as_line(events)[1:-1]


@dataclass(frozen=True)
class Pieces(Sequence[Event]):
    """An event is parsed only when it is asked for."""

    texts: Sequence[str]  # each of PIECE events, but for the last
    length: int

    @classmethod
    def of(cls, events: Sequence[Event]) -> Self:
        starts = range(0, len(events), PIECE)
        return cls([as_piece(events[start : start + PIECE]) for start in starts], len(events))

    def __len__(self) -> int:
        return self.length

    def __iter__(self) -> Iterator[Event]:
        for text in self.texts:
            yield from json.loads(f"[{text}]")

    def __getitem__(self, index: int | slice) -> Any:
        if isinstance(index, slice):
            return list(islice(self, *index.indices(self.length)))
        piece, place = divmod(range(self.length)[index], PIECE)
        return json.loads(f"[{self.texts[piece]}]")[place]

    def within(self, fields: Json) -> str:
        """Gives the JSON of an object that has these fields, and then "events"."""
        return "".join([as_line(fields)[:-1], ',"events":[', ",".join(self.texts), "]}"])
