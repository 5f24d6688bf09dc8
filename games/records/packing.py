"""An uploaded record into storage and out again. Pure, so that another process can do the work."""

import gzip
import json
from io import BytesIO
from typing import NamedTuple

from games.records.errors import RecordError
from games.records.pieces import Pieces
from games.records.replay import Replay, replay_file, replay_text
from games.records.writing import as_line, record_json
from games.rules import game_named
from games.rules.events import Json
from games.rules.game import Position
from games.rules.phrase import Phrase
from games.rules.progress import Progress


class Packed(NamedTuple):
    players: list[str]  # apart, so that one can be renamed
    data: bytes
    warnings: list[Phrase]


class Unpacked(NamedTuple):
    fields: Json  # of the record, but for its players and events
    events: Pieces
    last: Position
    left_because: dict[int, str]


def pack(replay: Replay) -> Packed:
    """Gives the log that the rules gave, so that nothing unchecked is ever served again."""
    given = replay.record
    claim = {"id": given.match_id} if given.match_id else {}
    record = record_json(given.game, [], replay.log, replay.progress.position, given.proof, **claim)
    data = gzip.compress(as_line(record).encode(), compresslevel=6)
    return Packed(list(given.players), data, replay.warnings)


def read_and_pack(source: bytes | str) -> Packed | Phrase:
    """Packs a file or a pasted text, or else gives a phrase that says what is wrong with it."""
    try:
        return pack(
            replay_text(source) if isinstance(source, str) else replay_file(BytesIO(source))
        )
    except RecordError as error:
        return error.phrase


def unpack(data: bytes, seats: int) -> Unpacked:
    fields = json.loads(gzip.decompress(data))
    events = fields.pop("events")
    start = game_named(fields["game"], fields["rules"]).start(seats, fields["options"])
    leaves = {each["seat"]: each.get("reason", "") for each in events if each["type"] == "leave"}
    return Unpacked(fields, Pieces.of(events), Progress(start).after_all(events).position, leaves)
