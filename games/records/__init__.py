"""Records: matches as files. Pure, so that reading one needs no site and no database.

Start at `replay`. Whatever a file holds, the outcome is a `Replay` or a `RecordError`.
"""

from games.records.errors import RecordError
from games.records.proof import Proof
from games.records.replay import FORMAT, Record, Replay, replay_file, replay_lines, replay_text
from games.records.schema import record_schema
from games.records.writing import as_line, as_page, record_json

__all__ = [
    "FORMAT",
    "Proof",
    "Record",
    "RecordError",
    "Replay",
    "as_line",
    "as_page",
    "record_json",
    "record_schema",
    "replay_file",
    "replay_lines",
    "replay_text",
]
